//go:build !unix

package main

import "time"

// busyTime is the time that has passed, on a system whose processor time is not read here.
func busyTime() time.Duration { return elapsed() }
