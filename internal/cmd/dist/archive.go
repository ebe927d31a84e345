package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// zipFile packs a folder, under its own name.
func zipFile(folder string) ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := eachFile(folder, func(name string, info fs.FileInfo, content []byte) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()}
		header.SetMode(info.Mode())
		file, err := w.CreateHeader(header)
		if err == nil {
			_, err = file.Write(content)
		}
		return err
	})
	err = errors.Join(err, w.Close())
	return archive.Bytes(), err
}

// tarball is zipFile for systems that keep the right to execute a file. It names no owner.
func tarball(folder string) ([]byte, error) {
	var archive bytes.Buffer
	packer := gzip.NewWriter(&archive)
	w := tar.NewWriter(packer)
	err := eachFile(folder, func(name string, info fs.FileInfo, content []byte) error {
		mode := int64(0o644)
		if info.Name() == "mimescope" {
			mode = 0o755
		}
		err := w.WriteHeader(&tar.Header{Name: name, Mode: mode, Size: info.Size(), ModTime: info.ModTime()})
		if err == nil {
			_, err = w.Write(content)
		}
		return err
	})
	err = errors.Join(err, w.Close(), packer.Close())
	return archive.Bytes(), err
}

func eachFile(folder string, add func(name string, info fs.FileInfo, content []byte) error) error {
	parent := os.DirFS(filepath.Dir(folder))
	return fs.WalkDir(parent, filepath.Base(folder), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, infoErr := entry.Info()
		content, readErr := fs.ReadFile(parent, name)
		if err := errors.Join(infoErr, readErr); err != nil {
			return err
		}
		return add(name, info, content)
	})
}
