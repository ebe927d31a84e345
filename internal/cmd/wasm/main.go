// Command wasm compiles the page into static/built, where the mimescope command embeds it. Run it in the module's root.
package main

import (
	"context"
	"log"

	"github.com/mimescope/mimescope/internal/wasmbuild"
)

func main() {
	log.SetFlags(0)
	program, err := wasmbuild.Compile(context.Background(), ".", wasmbuild.App)
	if err == nil {
		err = program.Save("static/built")
	}
	if err != nil {
		log.Fatal(err)
	}
}
