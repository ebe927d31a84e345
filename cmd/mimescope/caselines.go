package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/textfile"
)

// caseLine is one line of JSON Lines input: a case, or the reason why it is none.
type caseLine struct {
	number int
	// id is the line's id as it was written, so that a number goes back out as a number.
	id   json.RawMessage
	Case model.Case
	err  error
}

// lineError is the answer to a line that is no case.
type lineError struct {
	ID    json.RawMessage `json:"id"`
	Error string          `json:"error"`
}

// answerCases writes one line of JSON for each case in the input, in order. A bad line gets an error in its place,
// and the rest are still answered. Lines that name no profile take the given one.
func answerCases[T any](cmd *cobra.Command, args []string, profile model.ProfileID, answer func(caseLine) (T, error)) error {
	input, err := openInput(cmd, args)
	if err != nil {
		return err
	}
	defer func() { _ = input.Close() }()
	reader, writer := bufio.NewReaderSize(textfile.NewReader(input), 64<<10), bufio.NewWriter(cmd.OutOrStdout())
	encoder, bad := jsonEncoder(writer), 0
	for number := 1; ; number++ {
		// Flush before a read that may wait, so that a program can ask line by line.
		if reader.Buffered() == 0 {
			if err := writer.Flush(); err != nil {
				return err
			}
		}
		text, err := readLine(reader)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return errors.Join(writer.Flush(), fmt.Errorf("line %d: %w", number, err))
		}
		if len(text) == 0 {
			continue
		}
		line := parseCaseLine(number, text, profile)
		var result T
		if line.err == nil {
			result, line.err = answer(line)
		}
		if line.err != nil {
			bad++
			cmd.PrintErrf("mimescope: line %d: %v\n", number, line.err)
			err = encoder.Encode(lineError{ID: line.id, Error: fmt.Sprintf("line %d: %v", number, line.err)})
		} else {
			err = encoder.Encode(result)
		}
		if err != nil {
			return err
		}
	}
	if err := writer.Flush(); err != nil || bad == 0 {
		return err
	}
	return exitStatus(exitBadInput)
}

// readLine returns the next line without the whitespace around it, or io.EOF when there is none.
func readLine(reader *bufio.Reader) ([]byte, error) {
	// The parts are joined only at the end, so that refusing a line takes no more memory than the limit.
	var parts [][]byte
	for size := 0; ; {
		part, more, err := reader.ReadLine()
		if err != nil && size == 0 {
			return nil, err
		}
		if size += len(part); size > paste.MaxFile {
			return nil, errors.New("it is longer than the limit of 256 MiB")
		}
		if parts = append(parts, bytes.Clone(part)); !more {
			// Files that were joined each bring their own byte order mark.
			return bytes.TrimSpace(bytes.TrimPrefix(bytes.Join(parts, nil), []byte("\uFEFF"))), nil
		}
	}
}

const useDecode = "pass the file through 'mimescope decode' first"

func parseCaseLine(number int, text []byte, profile model.ProfileID) caseLine {
	line := caseLine{number: number, id: json.RawMessage(`""`)}
	var named struct {
		ID, Case, Cases, Headers json.RawMessage
		Body                     json.RawMessage `json:"body_hex"`
	}
	if json.Unmarshal(text, &named) == nil && named.ID != nil {
		line.id = named.ID
	}
	line.err = json.Unmarshal(text, &line.Case)
	if syntax, ok := errors.AsType[*json.SyntaxError](line.err); ok {
		line.err = fmt.Errorf("it is not one whole JSON object: %w, at column %d", syntax, syntax.Offset)
		if number == 1 {
			line.err = fmt.Errorf("%w; for a list of cases or indented JSON, %s", line.err, useDecode)
		}
	} else if (bytes.HasPrefix(named.Case, []byte("{")) || bytes.HasPrefix(named.Cases, []byte("["))) && named.Body == nil && named.Headers == nil {
		// Its keys would all be ignored, and the answer would be that for an empty case.
		line.err = errors.New("it is from a file of saved cases: " + useDecode)
	}
	line.Case.Profile = cmp.Or(line.Case.Profile, profile)
	return line
}
