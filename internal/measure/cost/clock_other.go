//go:build !linux

package cost

import "time"

var started = time.Now()

// threadTime is the wall clock on systems whose thread clocks may be too coarse.
func threadTime() time.Duration { return time.Since(started) }
