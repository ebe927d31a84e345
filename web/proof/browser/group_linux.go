package browser

import (
	"os/exec"
	"syscall"
)

// ownGroup puts a browser and its many children in a process group, so that they can be ended together, and has the
// browser end with this process even if that is killed.
func ownGroup(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

func killGroup(process *exec.Cmd) { _ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
