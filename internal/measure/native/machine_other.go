//go:build !linux

package native

import (
	"errors"
	"math"
)

// Cores has one, since no native code runs here.
func Cores() []int { return []int{0} }

func pin(int, int) error { return errors.ErrUnsupported }

// FreeMemory is unknown, and so ample.
func FreeMemory() int64 { return math.MaxInt64 }
