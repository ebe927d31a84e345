package web

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/static"
)

// The worker's and the manifest's addresses are how a browser knows them again, so they are not named by content.
const (
	workerName   = "worker.js"
	manifestName = "manifest.webmanifest"
)

// addOffline adds what lets the site be installed and used offline. The worker lists every file, so it comes last.
func (s *Site) addOffline() error {
	if err := s.addStatic("icon-*.png"); err != nil {
		return err
	}
	manifest, err := static.Files.ReadFile(manifestName)
	if err != nil {
		return err
	}
	text := string(manifest)
	for name, final := range s.assets {
		text = strings.ReplaceAll(text, `"`+name+`"`, `"`+final+`"`)
	}
	s.add(manifestName, []byte(text))

	worker, err := static.Files.ReadFile("js/" + workerName)
	if err != nil {
		return err
	}
	var addresses []string
	contents := slices.Clone(worker)
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		addresses = append(addresses, strings.TrimSuffix(name, "index.html"))
		contents = append(contents, name+s.files[name].digest...)
	}
	list, err := json.Marshal(addresses)
	s.add(workerName, fmt.Appendf(nil, "const release = { version: %q, files: %s };\n%s", digest(contents), list, worker))
	return err
}
