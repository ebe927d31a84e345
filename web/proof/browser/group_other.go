//go:build !linux

package browser

import "os/exec"

// ownGroup does nothing here. A browser's children end when it does.
func ownGroup(*exec.Cmd) {}

func killGroup(process *exec.Cmd) { _ = process.Process.Kill() }
