package web

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
)

// The worker's and the manifest's addresses are how a browser knows them again, so they are not named by content.
const (
	workerName   = "worker.js"
	manifestName = "manifest.webmanifest"
)

// addOffline adds what lets the site be installed and used offline. The worker lists every file, so it comes last.
func (s *Site) addOffline() {
	s.addStatic("icon-*.png")
	manifest := string(staticContent(manifestName))
	for name, final := range s.assets {
		manifest = strings.ReplaceAll(manifest, `"`+name+`"`, `"`+final+`"`)
	}
	s.add(manifestName, []byte(manifest))

	worker := staticContent("js/" + workerName)
	digests := map[string]string{}
	for name, file := range s.files {
		digests[strings.TrimSuffix(name, "index.html")] = file.digest
	}
	list, _ := json.Marshal(digests) // strings always marshal
	s.add(workerName, fmt.Appendf(nil, "const release = { version: %q, files: %s };\n%s", digest(slices.Concat(worker, list)), list, worker))
}

// offlineScript installs the worker from a page that lies below the given root.
func (s *Site) offlineScript(root string) *m.Node {
	return s.script(root, "js/offline.js").Attr("data-worker", root+workerName).Flag("defer", true)
}
