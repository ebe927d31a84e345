//go:build !unix

package browser

import "os/exec"

// ownGroup has nothing to do where there are no process groups: a browser's children end when it does.
func ownGroup(*exec.Cmd) {}

func killGroup(process *exec.Cmd) { _ = process.Process.Kill() }
