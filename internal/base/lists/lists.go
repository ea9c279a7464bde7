// Package lists has the three operations on slices that the standard library lacks. None changes its argument.
package lists

import "slices"

// Map gives what f makes of each item, or nil if there are none.
func Map[T, U any](items []T, f func(T) U) (mapped []U) {
	for _, item := range items {
		mapped = append(mapped, f(item))
	}
	return mapped
}

// Filter gives the items that keep accepts.
func Filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Distinct gives each item once, where it first stands. It is for short lists.
func Distinct[T comparable](items []T) (distinct []T) {
	for _, item := range items {
		if !slices.Contains(distinct, item) {
			distinct = append(distinct, item)
		}
	}
	return distinct
}
