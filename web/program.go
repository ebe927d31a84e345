package web

// Program is the compiled page.
type Program struct {
	Wasm []byte
	// Runtime is the wasm_exec.js of the toolchain that compiled Wasm. No other is sure to work with it.
	Runtime []byte
}
