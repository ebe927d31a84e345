// Package web assembles the site from the static files, the compiled page and the views, and serves it.
package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"path"
	"strings"

	"github.com/mimescope/mimescope/app/course"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/wasmbuild"
	"github.com/mimescope/mimescope/static"
)

// assetFolder holds the files that are named by their content, and so never change.
const assetFolder = "assets/"

// Site is every file of the site, by its path below the root. Pages link to each other by relative paths only, so
// the site works under any sub-path.
type Site struct {
	files map[string]*file
	// assets maps an asset's plain name to its path.
	assets   map[string]string
	wasmSize int
}

// NewSite assembles the site around a compiled page, with any lessons of a teacher's own.
func NewSite(program wasmbuild.Program, own ...course.Lesson) (*Site, error) {
	s := &Site{files: map[string]*file{}, assets: map[string]string{}, wasmSize: len(program.Wasm)}
	s.addAsset("app.wasm", program.Wasm)
	s.addAsset("wasm_exec.js", program.Runtime)
	s.addStatic("icon.svg", "js/loader.js", "js/offline.js", "fonts/*")
	s.addStyleSheet()
	s.addAppPage(state.PagePlayground, "mimescope")
	s.addAppPage(state.PageUploads, "Upload routes · mimescope")
	s.addAppPage(state.PageCases, "Cases · mimescope")
	if err := s.addTeaching(own); err != nil {
		return nil, err
	}
	s.addEmbed()
	s.addOffline()
	return s, nil
}

// Files gives each file as it is served, by its path below the root.
func (s *Site) Files() map[string][]byte {
	contents := map[string][]byte{}
	for name, f := range s.files {
		contents[name] = f.content
	}
	return contents
}

func (s *Site) add(name string, content []byte) { s.files[name] = newFile(content) }

func (s *Site) addAsset(name string, content []byte) {
	base, extension := path.Base(name), path.Ext(name)
	s.assets[name] = assetFolder + strings.TrimSuffix(base, extension) + "." + digest(content) + extension
	s.add(s.assets[name], content)
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:6])
}

func (s *Site) addStatic(patterns ...string) {
	for _, pattern := range patterns {
		for _, name := range staticNames(pattern) {
			s.addAsset(name, staticContent(name))
		}
	}
}

// addStyleSheet joins the style sheets into one, and points it to the fonts' final names.
func (s *Site) addStyleSheet() {
	sheet := staticContent("css/*.css")
	for name, final := range s.assets {
		sheet = bytes.ReplaceAll(sheet, []byte(`url("`+name+`")`), []byte(`url("`+path.Base(final)+`")`))
	}
	s.addAsset("style.css", sheet)
}

func staticNames(pattern string) []string {
	names, _ := fs.Glob(static.Files, pattern) // the patterns are our constants
	return names
}

// staticContent joins the static files that fit a pattern.
func staticContent(pattern string) (joined []byte) {
	for _, name := range staticNames(pattern) {
		content, _ := static.Files.ReadFile(name) // it is embedded, and was just listed
		joined = append(joined, content...)
	}
	return joined
}
