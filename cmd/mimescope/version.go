package main

import (
	"cmp"
	"runtime/debug"
)

// stampedVersion is set by make, through the linker.
var stampedVersion string

func version() string { return cmp.Or(stampedVersion, mainModule().Version, "(devel)") }

func mainModule() debug.Module {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main
	}
	return debug.Module{}
}
