package signature

import (
	"encoding/binary"
	"math/bits"

	"github.com/mimescope/mimescope/engine/internal/rules"
)

// headSize is how many bytes a head compares.
const headSize = 16

// head is a short row's pattern as two machine words.
type head struct {
	want, mask [2]uint64
	// ends, if set, must hold the byte at offset end.
	ends    *ByteSet
	end     int
	essence string
}

func headOf(row *Row) head {
	words := func(bytes string) [2]uint64 {
		var padded [headSize]byte
		copy(padded[:], bytes)
		return [2]uint64{binary.LittleEndian.Uint64(padded[:]), binary.LittleEndian.Uint64(padded[8:])}
	}
	h := head{want: words(row.Pattern.Bytes), mask: words(row.Pattern.Mask), end: len(row.Pattern.Bytes), essence: row.Type}
	if row.Ends != "" {
		h.ends = NewByteSet(row.Ends)
	}
	return h
}

// From implements rules.Anchored. It leaves to Match the windows that are short or start with a byte to skip.
func (t *Table) From(first byte) rules.Finder {
	general := rules.FinderOf(t)
	var narrow index
	var heads []head
	for i := range t.Rows {
		switch row := &t.Rows[i]; {
		case row.Skip != nil && row.Skip[first], row.Len() > headSize:
			return general
		case row.accepts(0, first):
			narrow.add(row, 1<<len(heads))
			heads = append(heads, headOf(row))
		}
	}
	if heads == nil {
		return nil
	}
	return func(window []byte) string {
		if len(window) < headSize {
			return general(window)
		}
		low, high := binary.LittleEndian.Uint64(window), binary.LittleEndian.Uint64(window[8:])
		for candidates := narrow.second[window[1]]; candidates != 0; candidates &= candidates - 1 {
			h := &heads[bits.TrailingZeros64(candidates)]
			if low&h.mask[0] == h.want[0] && high&h.mask[1] == h.want[1] && (h.ends == nil || h.ends[window[h.end]]) {
				return h.essence
			}
		}
		return ""
	}
}
