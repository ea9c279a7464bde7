// Package container holds lists, heaps and tables that reuse their storage from one function to the
// next, which keeps the garbage collector out of compile times. It knows no IR.
package container

import (
	"slices"
)

// Zeroed makes *s a table of n zero values, in its old storage if that is large enough.
func Zeroed[T any](s *[]T, n int) []T {
	*s = slices.Grow((*s)[:0], n)[:n]
	clear(*s)
	return *s
}

// Pop takes the last element off a stack.
func Pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// Extended is s with zero values added, until it has at least n elements.
func Extended[T any](s []T, n int) []T { return append(s, make([]T, max(0, n-len(s)))...) }

// Emptied reuses m unless it is large: clearing a map costs as much as it ever held.
func Emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > 256 {
		return map[K]V{}
	}
	clear(m)
	return m
}
