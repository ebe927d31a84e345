package wasmbuild

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

const wasmName, runtimeName = "app.wasm", "wasm_exec.js"

// Load reads a program from a folder that Save has written.
func Load(files fs.FS, folder string) (Program, error) {
	wasm, wasmErr := fs.ReadFile(files, path.Join(folder, wasmName))
	runtime, runtimeErr := fs.ReadFile(files, path.Join(folder, runtimeName))
	return Program{Wasm: wasm, Runtime: runtime}, errors.Join(wasmErr, runtimeErr)
}

// Save writes the program's two files into a folder.
func (p Program) Save(folder string) error {
	return errors.Join(
		os.WriteFile(filepath.Join(folder, wasmName), p.Wasm, 0o644),
		os.WriteFile(filepath.Join(folder, runtimeName), p.Runtime, 0o644),
	)
}
