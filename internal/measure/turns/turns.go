// Package turns records what each turn of each pass achieved in a function, and finds the turns at
// which two compilations part ways.
//
// A pass may run many times. Its total would blame its first turn for what a later one did.
package turns

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/results"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// Counter is one kind of change in one turn of a pass.
type Counter struct {
	// Step is the turn's place in the pipeline. The input is step 0.
	Step int
	Pass string
	What string
}

// Count is how many changes of one kind a turn made.
type Count struct {
	Counter
	N int
}

// Recorder follows one function through one compilation. Its zero value is ready.
type Recorder struct {
	Counts []Count

	step   int
	totals map[Counter]int // over the turns so far, with Step left zero
}

// Observe takes the next snapshot, and returns what its turn achieved.
func (r *Recorder) Observe(s pipeline.Snapshot) []Count {
	if r.totals == nil {
		r.totals = map[Counter]int{}
	}
	first := len(r.Counts)
	for _, achieved := range s.Achieved {
		total := Counter{Pass: s.Pass, What: achieved.What}
		if n := achieved.N - r.totals[total]; n != 0 {
			r.Counts = append(r.Counts, Count{Counter{r.step, s.Pass, achieved.What}, n})
		}
		r.totals[total] = achieved.N
	}
	r.step++
	return r.Counts[first:]
}

const (
	// header keeps the text of a function in which nothing was achieved from being empty.
	header     = "step pass count counter\n"
	lineFormat = "%d %q %d %q\n"
)

// Texts compiles a function once more, for its assembly and its counts. They are empty if that fails.
func Texts(f *ir.Func, o pipeline.Options, compile func(*ir.Func, pipeline.Options) (*pipeline.Func, error)) results.Texts {
	var r Recorder
	o.Observe = func(s pipeline.Snapshot) { r.Observe(s) }
	compiled, err := compile(f, o)
	if err != nil {
		return results.Texts{}
	}
	return results.Texts{Listing: compiled.Listing(), Turns: r.text()}
}

// text is the counts in the form that a run stores.
func (r *Recorder) text() string {
	text := header
	for _, c := range r.Counts {
		text += fmt.Sprintf(lineFormat, c.Step, c.Pass, c.N, c.What)
	}
	return text
}

// Parse reads what Texts wrote. It passes over any line that is no count.
func Parse(text string) []Count {
	var counts []Count
	for line := range strings.Lines(text) {
		var c Count
		if _, err := fmt.Sscanf(line, lineFormat, &c.Step, &c.Pass, &c.N, &c.What); err == nil {
			counts = append(counts, c)
		}
	}
	return counts
}

// Gap is a counter that is not the same in all of some compilations.
type Gap struct {
	Counter
	// N has an entry for each compilation.
	N []int
}

// tidying counts blocks that were merged or dropped. Encodings start with different numbers of blocks,
// so it nearly always differs, and would hide the first pass that makes different code.
const tidying = "blocks removed"

// Gaps compares compilations of one function, and lists their gaps, but for tidying, in the pipeline's order.
func Gaps(compilations [][]Count) []Gap {
	var gaps []Gap
	index := map[Counter]int{}
	for i, counts := range compilations {
		for _, c := range counts {
			if _, seen := index[c.Counter]; !seen {
				index[c.Counter] = len(gaps)
				gaps = append(gaps, Gap{c.Counter, make([]int, len(compilations))})
			}
			gaps[index[c.Counter]].N[i] = c.N
		}
	}
	slices.SortStableFunc(gaps, func(a, b Gap) int { return cmp.Compare(a.Step, b.Step) })
	return slices.DeleteFunc(gaps, func(g Gap) bool { return g.What == tidying || slices.Min(g.N) == slices.Max(g.N) })
}

// Words names each count once, as in "reads promoted: 4 under a, b; 6 under c".
// There is a name for each compilation.
func (g Gap) Words(names []string) string {
	var parts []string
	for i, n := range g.N {
		if slices.Index(g.N, n) < i {
			continue
		}
		var sharers []string
		for j, other := range g.N {
			if other == n {
				sharers = append(sharers, names[j])
			}
		}
		parts = append(parts, fmt.Sprintf("%d under %s", n, strings.Join(sharers, ", ")))
	}
	return g.What + ": " + strings.Join(parts, "; ")
}
