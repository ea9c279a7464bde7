package opt

import "iter"

// lists holds many short linked lists in one slice, so that building them allocates almost nothing.
type lists[T any] struct {
	cells []cell[T]
}

type cell[T any] struct {
	item T
	rest list
}

// list names one list in a lists, by the index of its first cell plus one. The zero list is empty.
type list int32

func (ls *lists[T]) reset() { ls.cells = ls.cells[:0] }

// push puts item at the front of l.
func (ls *lists[T]) push(l *list, item T) {
	ls.cells = append(ls.cells, cell[T]{})
	added := &ls.cells[len(ls.cells)-1]
	added.item = item
	added.rest = *l
	*l = list(len(ls.cells))
}

// front is the newest item of l, which is not empty.
func (ls *lists[T]) front(l list) T { return ls.cells[l-1].item }

// rest is l without its front.
func (ls *lists[T]) rest(l list) list { return ls.cells[l-1].rest }

// all yields the items of l, newest first.
func (ls *lists[T]) all(l list) iter.Seq[T] {
	return func(yield func(T) bool) {
		for at := l; at != 0; at = ls.rest(at) {
			more := yield(ls.front(at))
			if !more {
				return
			}
		}
	}
}
