package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"

	"github.com/mimescope/mimescope/internal/pick"
)

func writeZip(to io.Writer, files fs.FS) error {
	w := zip.NewWriter(to)
	return errors.Join(w.AddFS(files), w.Close())
}

// writeTarball is for systems that keep the right to execute a file. Unlike tar's AddFS, it names no owner.
func writeTarball(to io.Writer, files fs.FS) error {
	packer := gzip.NewWriter(to)
	w := tar.NewWriter(packer)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, infoErr := entry.Info()
		content, readErr := fs.ReadFile(files, name)
		if err := errors.Join(infoErr, readErr); err != nil {
			return err
		}
		mode := pick.If[int64](info.Name() == "mimescope", 0o755, 0o644)
		if err = w.WriteHeader(&tar.Header{Name: name, Mode: mode, Size: info.Size(), ModTime: info.ModTime()}); err == nil {
			_, err = w.Write(content)
		}
		return err
	})
	return errors.Join(err, w.Close(), packer.Close())
}
