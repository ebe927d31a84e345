package web

import (
	"errors"

	"github.com/mimescope/mimescope/static"
)

// Program is the compiled page.
type Program struct {
	Wasm []byte
	// Runtime is the wasm_exec.js of the toolchain that compiled Wasm. No other is sure to work with it.
	Runtime []byte
}

// Embedded returns the page that make built into this binary.
func Embedded() (Program, error) {
	wasm, wasmErr := static.Files.ReadFile("built/app.wasm")
	runtime, runtimeErr := static.Files.ReadFile("built/wasm_exec.js")
	if wasmErr != nil || runtimeErr != nil {
		return Program{}, errors.New("this binary was built without the playground: build it with 'make build'")
	}
	return Program{Wasm: wasm, Runtime: runtime}, nil
}
