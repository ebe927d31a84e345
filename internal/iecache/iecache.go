// Package iecache tells what becomes of a download in Internet Explorer's cache.
package iecache

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/mimescope/mimescope/internal/phrase"
)

// File is a response as a file in the browser's cache, for the profiles that say what becomes of that file.
type File struct {
	// Stem and Extension make up the name. They are apart so that a plain run allocates nothing.
	Stem, Extension string
	// Opening is empty if the browser shows the file itself.
	Opening Opening
	// Asks says that the user must agree before the file is opened.
	Asks bool
	// Program is the program that opens the file, or the one that turns it down.
	Program string
	// Suggested is the filename in Content-Disposition, which these rules do not give the file.
	Suggested string
}

// Opening is what happens when a downloaded file is opened.
type Opening string

// The ways in which opening can end.
const (
	OpeningByType      Opening = "mime_handler"      // the program registered for the type loads it
	OpeningByExtension Opening = "extension_handler" // the program registered for the extension gets it
	OpeningError       Opening = "error_dialog"      // the type's program rejects it, and no other may try
	OpeningStopped     Opening = "cannot_load_data"  // the type's program calls it corrupt
	OpeningNoProgram   Opening = "no_program"
)

// Name is the file's name, fit to be shown.
func (f File) Name() string { return phrase.FileName(f.Stem + f.Extension) }

// Headline tells the name, and what opening the file does.
func (f File) Headline() string {
	lead := "Downloaded and cached as “" + f.Name() + "”; opening it "
	if f.Asks {
		lead += "asks first, then "
	}
	switch f.Opening {
	case OpeningByType:
		return lead + "starts " + f.Program + ", the program for its type"
	case OpeningByExtension:
		return lead + "starts " + f.Program + ", the program for its extension"
	case OpeningError:
		return lead + "shows an error, as " + f.Program + " rejects it"
	case OpeningStopped:
		return lead + "fails, as " + f.Program + " finds it corrupt"
	default:
		return lead + "finds no program in this case's registry"
	}
}

// Caveat says what a real browser would use for a download that these rules leave out, or is "".
func (f File) Caveat() string {
	switch {
	case f.Opening == "":
	case f.Suggested != "" && f.Suggested != f.Stem+f.Extension:
		return "A real Internet Explorer would save and open it as `" + phrase.FileName(f.Suggested) +
			"`, the name in Content-Disposition. This model leaves that name out."
	case f.Opening == OpeningNoProgram && f.Extension != "":
		return "A real Windows registry is far larger, and may have a program for `" + phrase.FileName(f.Extension) + "`."
	case f.Opening == OpeningNoProgram:
		return "A real Windows registry is far larger, and may have an extension and a program for this type."
	}
	return ""
}

// cachedJSON is a file with its name in one piece.
type cachedJSON struct {
	Name    string  `json:"name"`
	Opening Opening `json:"opening,omitempty"`
	Asks    bool    `json:"asks,omitempty"`
	Program string  `json:"program,omitempty"`
}

// MarshalJSON writes the file with its name in one piece, as Name gives it.
func (f File) MarshalJSON() ([]byte, error) {
	return json.Marshal(cachedJSON{f.Name(), f.Opening, f.Asks, f.Program})
}

// UnmarshalJSON reads what MarshalJSON writes.
func (f *File) UnmarshalJSON(data []byte) error {
	var read cachedJSON
	if err := json.Unmarshal(data, &read); err != nil {
		return err
	}
	extension := path.Ext(read.Name)
	*f = File{Stem: strings.TrimSuffix(read.Name, extension), Extension: extension, Opening: read.Opening, Asks: read.Asks, Program: read.Program}
	return nil
}
