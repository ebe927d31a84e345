package wasmbuild

import "testing"

func TestJoinDataKeepsMemoryAndEveryOtherSection(t *testing.T) {
	const before, after = preamble + "\x0A\x02hi", "\x00\x02\x01n"
	// The linker does not write segments in the order of their addresses.
	const data = "\x0B\x0E\x02" + "\x00\x41\x06\x0B\x01c" + "\x00\x41\x01\x0B\x02ab"
	const joined = "\x0B\x0D\x01" + "\x00\x41\x00\x0B\x07" + "\x00ab\x00\x00\x00c"
	got, err := joinData([]byte(before + data + after))
	if want := before + joined + after; string(got) != want || err != nil {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
	for length := range len(before + data) {
		if _, err := joinData([]byte(before + data)[:length]); err == nil {
			t.Errorf("a module cut to %d bytes passes", length)
		}
	}
	if _, err := joinData([]byte(preamble + "\x0B\x04\x01\x01\x01c")); err == nil {
		t.Error("a passive segment passes")
	}
}
