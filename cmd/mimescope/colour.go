package main

import (
	"io"
	"io/fs"
	"os"
	"runtime"

	"github.com/mimescope/mimescope/engine/model"
)

// palette says whether to write colour. Colour only ever repeats what the words say.
type palette bool

var levelColours = map[model.Level]string{model.LevelDanger: "1;31", model.LevelCaution: "1;33", model.LevelCalm: "1;32"}

func paletteFor(w io.Writer) palette {
	file, ok := w.(*os.File)
	return palette(ok && isTerminal(file) && wantsColour(os.Getenv, runtime.GOOS))
}

func wantsColour(getenv func(string) string, system string) bool {
	// The old Windows console would show the codes as text. Windows Terminal and Git Bash name themselves.
	oldConsole := system == "windows" && getenv("WT_SESSION") == "" && getenv("TERM") == ""
	return getenv("NO_COLOR") == "" && getenv("TERM") != "dumb" && !oldConsole
}

func (p palette) paint(level model.Level, text string) string {
	if code := levelColours[level]; p && code != "" {
		return "\x1B[" + code + "m" + text + "\x1B[0m"
	}
	return text
}

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Mode()&fs.ModeCharDevice == 0 {
		return false
	}
	null, err := os.Stat(os.DevNull)
	return err != nil || !os.SameFile(info, null)
}
