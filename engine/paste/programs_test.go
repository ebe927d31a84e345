package paste

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

var bodies = flag.Int("bodies", 12, "how many random bodies each program is given")

// randomBody strings together what makes dumps hard to read: runs, text that looks like hex, and any bytes.
func randomBody(rng *rand.Rand) []byte {
	pieces := []string{"cafe ", "00 ", "de ad ", "|", ">", "<", " ", "3", ".", "\x00", "\n", "*", "<html>", "a@b$ ", "`", "\\"}
	var body []byte
	for range 1 + rng.IntN(6) {
		piece := pieces[rng.IntN(len(pieces))]
		switch rng.IntN(3) {
		case 0:
			body = append(body, piece...)
		case 1:
			body = append(body, strings.Repeat(piece, 1+rng.IntN(60))...)
		default:
			for range 1 + rng.IntN(20) {
				body = append(body, byte(rng.IntN(256)))
			}
		}
	}
	return body
}

// TestWhatProgramsPrint reads back the output of real programs. A few dumps are ambiguous without the command above
// them, and may then be refused, but none may give other bytes.
func TestWhatProgramsPrint(t *testing.T) {
	for command, mayBeAmbiguous := range map[string]bool{
		"xxd": false, "xxd -a": false, "xxd -u -g1": false, "xxd -c8": false, "xxd -c8 -g1": false, "xxd -c32": false,
		"xxd -c10": false, "xxd -g0": false, "xxd -g3": false, "xxd -b": false, "xxd -d": false, "xxd -i": false,
		"xxd -g4": true, "xxd -e": true, "xxd -g8": true,
		"hexdump -C": false, "hexdump -Cv": false, "hexdump -v": false, "hexdump": true, "hexdump -x": true,
		"od -Ax -tx1z": false, "od -tx1": false, "od -Ax -tx1 -w8": false, "od -v -Ad -tx1": false, "od -c": false,
		"od -b": false, "od -v": false, "od -x": true, "od -tx4": true, "od -Ax -tx2z": false,
	} {
		words := strings.Fields(command)
		t.Run(command, func(t *testing.T) {
			if exec.Command(words[0], words[1:]...).Run() != nil {
				t.Skip("this machine cannot run it")
			}
			rng := rand.New(rand.NewPCG(1, uint64(len(command))))
			for range *bodies {
				body := randomBody(rng)
				program := exec.Command(words[0], words[1:]...)
				program.Stdin = bytes.NewReader(body)
				out, err := program.Output()
				if err != nil {
					t.Fatal(err)
				}
				wantBytes(t, "$ "+command+" f\n"+string(out)+"$ ", body)
				if _, err := Read(string(out), Auto); err == nil || !mayBeAmbiguous {
					wantBytes(t, string(out), body)
				}
			}
		})
	}
}

func wantBytes(t *testing.T, text string, want []byte) {
	t.Helper()
	reading, err := Read(text, Auto)
	if err != nil {
		t.Errorf("%s\nis refused as %s: %v", text, reading.Form, err)
	} else if got := reading.Entries[0].Case.Body; !bytes.Equal(got, want) {
		t.Errorf("%s\nis read as %s: %q, want %q", text, reading.Form, got, want)
	}
}

func TestWhatGoPrints(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 20 * *bodies {
		body := append(randomBody(rng), "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"...)
		formatted, _ := Format(body, Hex)
		for _, text := range []string{
			formatted, hex.Dump(body), hex.EncodeToString(body), fmt.Sprintf("%#v", body), fmt.Sprintf("% #x", body),
			strconv.Quote(string(body)), strconv.QuoteToASCII(string(body)), base64.StdEncoding.EncodeToString(body),
			"data:;base64," + base64.RawStdEncoding.EncodeToString(body),
		} {
			wantBytes(t, text, body)
		}
	}
}
