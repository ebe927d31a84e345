// Command dist packs a release into dist/: an archive of the command for each system, one of the static site, and the npm package.
// Run it through `make dist`, which builds the page and bin/mimescope first.
package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/mimescope/mimescope/internal/wasmbuild"
)

const (
	command = "./cmd/mimescope"
	output  = "dist"
	// staging holds the content of the archive that is being made.
	staging = output + "/staging"
)

func main() {
	log.SetFlags(0)
	r := release{}
	flag.StringVar(&r.version, "version", "devel", "the version in the archives' names")
	flag.StringVar(&r.linkerFlags, "ldflags", "", "flags for linking the command")
	flag.Parse()
	if err := r.pack(context.Background(), flag.Args()); err != nil {
		log.Fatal(err)
	}
}

type release struct{ version, linkerFlags string }

// pack makes an archive for each target, which is "site", "npm" or a pair such as "linux/amd64".
func (r release) pack(ctx context.Context, targets []string) error {
	if err := os.RemoveAll(output); err != nil {
		return err
	}
	var checksums []byte
	for _, target := range targets {
		name := "mimescope-" + r.version + "-" + strings.ReplaceAll(target, "/", "-")
		folder, write, extension := name, writeTarball, ".tar.gz"
		if target == "npm" {
			folder, extension = "package", ".tgz" // npm's name for the one folder of an archive
		} else if target == "site" || strings.HasPrefix(target, "windows/") {
			write, extension = writeZip, ".zip"
		}
		if err := r.fill(ctx, filepath.Join(staging, folder), target); err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		var archive bytes.Buffer
		if err := write(&archive, os.DirFS(staging)); err != nil {
			return err
		}
		file := filepath.Join(output, name+extension)
		if err := errors.Join(os.WriteFile(file, archive.Bytes(), 0o644), os.RemoveAll(staging)); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name+extension)
		fmt.Println(file)
	}
	return os.WriteFile(filepath.Join(output, "SHA256SUMS"), checksums, 0o644)
}

// fill writes all that a target's archive holds into the folder.
func (r release) fill(ctx context.Context, folder, target string) error {
	if target == "npm" {
		return fillPackage(ctx, folder, r.version)
	}
	if target == "site" {
		export := exec.CommandContext(ctx, "bin/mimescope", "export", folder)
		export.Stderr = os.Stderr
		if err := export.Run(); err != nil {
			return err
		}
		return addLicences(ctx, folder, page)
	}
	system, processor, _ := strings.Cut(target, "/")
	program := build{pkg: command, env: []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0"}}
	// Given a folder, go names the file, with .exe where that belongs.
	if _, err := wasmbuild.Go(ctx, ".", program.env, "build", "-trimpath", "-ldflags="+r.linkerFlags, "-o", folder+"/", command); err != nil {
		return err
	}
	return errors.Join(
		addLicences(ctx, folder, page, program),
		copyFile("README.md", filepath.Join(folder, "README.md")),
		copyFile("CHANGELOG.md", filepath.Join(folder, "CHANGELOG.md")),
		os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")),
	)
}
