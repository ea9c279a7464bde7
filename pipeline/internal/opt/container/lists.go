package container

import (
	"iter"
)

// Lists holds many short linked lists in one slice, so that building them allocates almost nothing.
type Lists[T any] struct {
	cells []cell[T]
}

type cell[T any] struct {
	item T
	rest List
}

// List names one list in a Lists, by the index of its first cell plus one. The zero list is empty.
type List int32

func (ls *Lists[T]) Reset() { ls.cells = ls.cells[:0] }

// Push puts item at the front of l.
func (ls *Lists[T]) Push(l *List, item T) {
	ls.cells = append(ls.cells, cell[T]{})
	added := &ls.cells[len(ls.cells)-1]
	added.item = item
	added.rest = *l
	*l = List(len(ls.cells))
}

// Front is the newest item of l, which is not empty.
func (ls *Lists[T]) Front(l List) T { return ls.cells[l-1].item }

// Rest is l without its front.
func (ls *Lists[T]) Rest(l List) List { return ls.cells[l-1].rest }

// All yields the items of l, newest first.
func (ls *Lists[T]) All(l List) iter.Seq[T] {
	return func(yield func(T) bool) {
		for at := l; at != 0; at = ls.Rest(at) {
			more := yield(ls.Front(at))
			if !more {
				return
			}
		}
	}
}
