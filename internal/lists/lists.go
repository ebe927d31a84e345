// Package lists does with slices what package slices leaves out. Its loops are not inlined, as a copy at each
// use would make the compressed wasm larger.
package lists

import "slices"

// Map gives what a function makes of each item. It is nil for no items.
//
//go:noinline
func Map[T, R any](items []T, of func(T) R) []R {
	var all []R
	for _, item := range items {
		all = append(all, of(item))
	}
	return all
}

// Filter gives, in a new list, the items of which a test holds. It is nil if there are none.
//
//go:noinline
func Filter[T any](items []T, holds func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if holds(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Strings gives values of a named string type as plain strings.
func Strings[T ~string](values []T) []string {
	return Map(values, func(v T) string { return string(v) })
}

// Find gives the first item of which a test holds, and whether there is one.
//
//go:noinline
func Find[T any](items []T, holds func(T) bool) (item T, found bool) {
	if at := slices.IndexFunc(items, holds); at >= 0 {
		return items[at], true
	}
	return item, false
}

// First gives the first item of which a test holds, or the zero value.
//
//go:noinline
func First[T any](items []T, holds func(T) bool) T {
	item, _ := Find(items, holds)
	return item
}

// AppendNew appends the items that the list does not hold yet.
//
//go:noinline
func AppendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
