package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"github.com/mimescope/mimescope/internal/wasmbuild"
	"github.com/mimescope/mimescope/web"
)

var nodeEngine = build{pkg: "./internal/cmd/node", env: wasmbuild.Target}

// fillPackage writes the npm package: the sources in npm/, the engine that they call, and the site that embeds need.
func fillPackage(ctx context.Context, folder, version string) error {
	manifest, manifestErr := os.ReadFile("npm/package.json")
	manual, manualErr := os.ReadFile("docs/embedding.md")
	engine, engineErr := wasmbuild.Compile(ctx, ".", nodeEngine.pkg)
	if err := errors.Join(manifestErr, manualErr, engineErr); err != nil {
		return err
	}
	return errors.Join(
		writeFile(filepath.Join(folder, "package.json"), bytes.Replace(manifest, []byte("0.0.0"), []byte(semanticVersion(version)), 1)),
		writeFile(filepath.Join(folder, "engine", "engine.wasm"), engine.Wasm),
		writeFile(filepath.Join(folder, "engine", "wasm_exec.js"), engine.Runtime),
		os.CopyFS(filepath.Join(folder, "src"), os.DirFS("npm/src")),
		os.CopyFS(filepath.Join(folder, "types"), os.DirFS("npm/types")),
		writeFile(filepath.Join(folder, "README.md"), readmeFrom(manual)),
		writeSite(filepath.Join(folder, "public", "mimescope")),
		addLicences(ctx, folder, page, nodeEngine),
	)
}

// linkToPage finds a link to another file, and none to a heading of the same page or to another site.
var linkToPage = regexp.MustCompile(`\[([^]]+)]\(([^):#]+)(#[^)]*)?\)`)

// readmeFrom makes a page of the manual stand alone: it names the other pages, which the package does not hold.
func readmeFrom(manual []byte) []byte {
	const rest = "\n## The rest of the manual\n\nThe pages named above are in `docs/` of mimescope's source, and of each archive of the command.\n"
	return append(linkToPage.ReplaceAll(manual, []byte("$1 (see `$2`)")), rest...)
}

// writeSite is an export without the compressed copies, which the hosts of such sites make for themselves.
func writeSite(folder string) error {
	program, err := wasmbuild.Load(os.DirFS("static"), "built")
	if err != nil {
		return err
	}
	site, err := web.NewSite(program)
	if err != nil {
		return err
	}
	for name, content := range site.Files() {
		err = errors.Join(err, writeFile(filepath.Join(folder, name), content))
	}
	return err
}

var (
	tagged       = regexp.MustCompile(`^v?(\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?)$`)
	notInVersion = regexp.MustCompile(`[^0-9A-Za-z-]`)
)

// semanticVersion turns what `git describe` prints into a version that npm takes.
func semanticVersion(described string) string {
	if match := tagged.FindStringSubmatch(described); match != nil {
		return match[1]
	}
	return "0.0.0-g" + notInVersion.ReplaceAllString(described, "-")
}
