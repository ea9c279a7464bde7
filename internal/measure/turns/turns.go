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
	"sync"

	"ehlab/pipeline"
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

// Log follows every function of a program, which may be compiled on many cores. Its zero value is ready.
type Log struct {
	mutex     sync.Mutex
	functions map[string]*Recorder
}

// Observe suits pipeline.Options.Observe.
func (l *Log) Observe(s pipeline.Snapshot) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.functions == nil {
		l.functions = map[string]*Recorder{}
	}
	if s.Pass == pipeline.InputStage {
		l.functions[s.Func] = &Recorder{}
	}
	l.functions[s.Func].Observe(s)
}

const (
	// header keeps the text of a function in which nothing was achieved from being empty.
	header     = "step pass count counter\n"
	lineFormat = "%d %q %d %q\n"
)

// Text is a function's counts in the form that a run stores, or "" if it was not compiled.
func (l *Log) Text(function string) string {
	r := l.functions[function]
	if r == nil {
		return ""
	}
	var text strings.Builder
	text.WriteString(header)
	for _, c := range r.Counts {
		fmt.Fprintf(&text, lineFormat, c.Step, c.Pass, c.N, c.What)
	}
	return text.String()
}

// Parse reads what Text wrote. It passes over any line that is no count.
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
