package summary

import (
	"slices"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/results"
)

// Effort is what compiling cost one encoding, and the price of its safety.
type Effort struct {
	Over       string             `json:"over"` // "corpus" or "workloads"
	Passes     []Pass             `json:"passes"`
	Safeguards results.Safeguards `json:"safeguards"`
	// AskingPasses counts the shared passes that had to ask a safeguard, in the workloads or the corpus.
	AskingPasses int `json:"asking_passes"`

	Queries      int64   `json:"queries"`
	QueryNs      float64 `json:"query_ns"`
	Refused      int64   `json:"refused"`
	MemoryLocals int     `json:"memory_locals"`
}

// Pass sums all runs of one pass.
type Pass struct {
	Name       string           `json:"name"`
	Ns         float64          `json:"ns"` // a sum of medians
	Allocs     int64            `json:"allocs"`
	AllocBytes int64            `json:"alloc_bytes"`
	Achieved   map[string]int64 `json:"achieved"`
	Refused    int64            `json:"refused"`
}

func (v *Variant) efforts(r *results.Results) map[string]*Effort {
	efforts := map[string]*Effort{}
	for _, encoding := range v.encodings {
		workloads, corpus := v.workloadEffort(encoding), v.corpusEffort(r.Corpus, encoding)
		e := workloads
		if len(corpus.Passes) > 0 {
			e = corpus
			for _, s := range workloads.Safeguards {
				e.Safeguards.Add(results.Safeguard{Name: s.Name, AskedBy: s.AskedBy})
			}
		}
		if len(e.Passes)+len(e.Safeguards) > 0 {
			e.total()
			efforts[encoding] = e
		}
	}
	return efforts
}

// workloadEffort sums over the workloads that every required encoding compiled.
func (v *Variant) workloadEffort(encoding string) *Effort {
	e := &Effort{Over: "workloads"}
	for _, w := range v.measured(CodeSize, v.Workloads) {
		if c := w.Raw.Cell(v.Arm(encoding)); c != nil {
			e.add(c.Effort)
			e.MemoryLocals += c.Static.MemoryLocals
		}
	}
	return e
}

func (v *Variant) corpusEffort(c *results.Corpus, encoding string) *Effort {
	e := &Effort{Over: CorpusGroup}
	if c == nil {
		return e
	}
	for _, arm := range c.Arms {
		if arm.Arm == v.Arm(encoding) {
			e.add(arm.Effort)
			e.MemoryLocals = v.Corpus.totals[encoding].MemoryLocals
		}
	}
	return e
}

func (e *Effort) add(raw results.Effort) {
	for _, p := range raw.Passes {
		if e.Pass(p.Name) == nil {
			e.Passes = append(e.Passes, Pass{Name: p.Name, Achieved: map[string]int64{}})
		}
		sum := e.Pass(p.Name)
		sum.Ns += stats.Median(p.Ns)
		sum.Allocs += p.Allocs
		sum.AllocBytes += p.AllocBytes
		sum.Refused += p.Refused
		for counter, n := range p.Achieved {
			sum.Achieved[counter] += n
		}
	}
	e.Safeguards.Add(raw.Safeguards...)
}

// Pass returns the named pass, or nil if it never ran.
func (e *Effort) Pass(name string) *Pass {
	if i := slices.IndexFunc(e.Passes, func(p Pass) bool { return p.Name == name }); i >= 0 {
		return &e.Passes[i]
	}
	return nil
}

func (e *Effort) total() {
	var asking []string
	for _, s := range e.Safeguards {
		asking = append(asking, s.AskedBy...)
		e.Queries += s.Queries
		e.QueryNs += s.Ns
		e.Refused += s.Refused
	}
	e.AskingPasses = len(sortedSet(asking))
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}
