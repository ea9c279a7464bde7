package regalloc

import (
	"cmp"
	"slices"
)

// position orders the points of a function. Instruction i reads at 2i and writes at 2i+1, and
// each block has one more index in front, for its phis.
type position int32

// span is the positions from from up to, but not including, to. A list of spans is sorted and disjoint.
type span struct{ from, to position }

// normalize sorts spans and joins those that touch, in place.
func normalize(spans []span) []span {
	slices.SortFunc(spans, func(x, y span) int { return cmp.Compare(x.from, y.from) })
	out := spans[:0]
	for _, s := range spans {
		if last := len(out) - 1; last >= 0 && s.from <= out[last].to {
			out[last].to = max(out[last].to, s.to)
		} else {
			out = append(out, s)
		}
	}
	return out[:len(out):len(out)]
}

// firstEndingAfter is the index of the first span that has a position at or after p.
func firstEndingAfter(spans []span, p position) int {
	if len(spans) == 0 || p < spans[0].to {
		return 0
	}
	low, high := 1, len(spans)
	for low < high {
		if middle := (low + high) / 2; spans[middle].to <= p {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func meets(spans []span, s span) bool {
	i := firstEndingAfter(spans, s.from)
	return i < len(spans) && spans[i].from < s.to
}

// spanAt is the span that holds p; it is empty if none does.
func spanAt(spans []span, p position) span {
	if i := firstEndingAfter(spans, p); i < len(spans) && spans[i].from <= p {
		return spans[i]
	}
	return span{}
}

func overlap(x, y []span) bool {
	if len(x) > len(y) {
		x, y = y, x
	}
	return slices.ContainsFunc(x, func(s span) bool { return meets(y, s) })
}

// unite adds y to x, which it may change. The two do not overlap.
func unite(x, y []span) []span {
	for _, s := range y {
		i := firstEndingAfter(x, s.from)
		joinsLeft := i > 0 && x[i-1].to == s.from
		joinsRight := i < len(x) && x[i].from == s.to
		switch {
		case joinsLeft && joinsRight:
			x[i-1].to = x[i].to
			x = slices.Delete(x, i, i+1)
		case joinsLeft:
			x[i-1].to = s.to
		case joinsRight:
			x[i].from = s.from
		default:
			x = slices.Insert(x, i, s)
		}
	}
	return x
}

// keep copies spans into the allocator's storage.
func (a *Allocator) keep(spans ...span) []span {
	start := len(a.spans)
	a.spans = append(a.spans, spans...)
	return a.spans[start:len(a.spans):len(a.spans)]
}
