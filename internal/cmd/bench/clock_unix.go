//go:build unix

package main

import (
	"syscall"
	"time"
)

// busyTime is the processor time used so far, which other programs do not stretch.
func busyTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
