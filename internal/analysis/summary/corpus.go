package summary

import (
	"cmp"
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/internal/results"
)

// CorpusGroup is the name of the corpus among the totals.
const CorpusGroup = "corpus"

// Corpus compares the encodings over the methods that all of them compiled.
type Corpus struct {
	Group
	ILBytes int `json:"il_bytes"`
	// TimedMethods is the size of the sample that compile times and passes are measured on.
	TimedMethods int `json:"timed_methods"`
	// Rivals has an entry for each encoding but the baseline.
	Rivals     []Rival        `json:"rivals"`
	Complaints map[string]int `json:"complaints"` // methods, by encoding

	totals map[string]results.Static
}

// Rival is one encoding's code size against the baseline's, method by method.
type Rival struct {
	Encoding string `json:"encoding"`
	Tally
	ByKind  []Tally `json:"by_kind"`
	ByExits []Tally `json:"by_exits"`
	// Ratios holds every method's size as a ratio to the baseline's.
	Ratios []float64 `json:"-"`
}

// Tally counts methods by how their size compares.
type Tally struct {
	Name      string `json:"name"`
	Better    int    `json:"better"`
	Worse     int    `json:"worse"`
	Same      int    `json:"same"`
	Identical int    `json:"identical"` // those of Same whose bytes are equal too
	Bytes     int    `json:"bytes"`
	BaseBytes int    `json:"base_bytes"`
}

// Methods is the number of methods counted.
func (t Tally) Methods() int { return t.Better + t.Worse + t.Same }

func (t *Tally) add(row, base *results.Row) {
	size, baseSize := row.Size(), base.Size()
	t.Bytes += size
	t.BaseBytes += baseSize
	switch {
	case size < baseSize:
		t.Better++
	case size > baseSize:
		t.Worse++
	default:
		t.Same++
		if row.CodeHash == base.CodeHash {
			t.Identical++
		}
	}
}

func (c *Corpus) membersOf(key Key) int {
	if key == CompileTime {
		return c.TimedMethods
	}
	return c.Members
}

// corpusView is the corpus under one variant.
type corpusView struct {
	*results.Corpus
	column  map[string]int // each encoding's index in a method's rows
	methods []results.Method
}

func (view corpusView) row(m results.Method, encoding string) *results.Row {
	if i, ok := view.column[encoding]; ok {
		return m.Rows[i]
	}
	return nil
}

func (v *Variant) viewOf(raw *results.Corpus) corpusView {
	view := corpusView{Corpus: raw, column: map[string]int{}}
	for i, arm := range raw.Arms {
		if arm.Variant == v.Name {
			view.column[arm.Encoding] = i
		}
	}
	for _, m := range raw.Methods {
		if !slices.ContainsFunc(v.required(), func(encoding string) bool { return view.row(m, encoding) == nil }) {
			view.methods = append(view.methods, m)
		}
	}
	return view
}

func (v *Variant) summarizeCorpus(raw *results.Corpus) *Corpus {
	view := v.viewOf(raw)
	c := &Corpus{
		Group:      Group{Name: CorpusGroup, Members: len(view.methods), Figures: map[Key]ByEncoding{}},
		Complaints: map[string]int{}, totals: map[string]results.Static{},
	}
	for _, m := range view.methods {
		c.ILBytes += m.ILBytes
	}
	for _, encoding := range v.encodings {
		c.Complaints[encoding] = complaints(raw, v.Arm(encoding))
		if c.Members == 0 || slices.ContainsFunc(view.methods, func(m results.Method) bool { return view.row(m, encoding) == nil }) {
			continue
		}
		c.addTotals(view, encoding)
		if encoding != v.Baseline {
			c.Rivals = append(c.Rivals, view.rival(encoding, v.Baseline))
		}
	}
	for key, figures := range c.Figures {
		c.Figures[key] = figures.Against(v.Baseline)
	}
	return c
}

func (c *Corpus) addTotals(view corpusView, encoding string) {
	var total results.Static
	for _, m := range view.methods {
		total.Add(view.row(m, encoding).Static)
	}
	c.totals[encoding] = total
	arm := view.Arms[view.column[encoding]]
	c.TimedMethods = cmp.Or(arm.TimedMethods, c.Members)
	for _, m := range Metrics {
		f := m.measureStatic(total)
		if m.Key == CompileTime {
			f = timedInTurns(arm.CompileNs, CorpusGroup)
		}
		if f == nil {
			continue
		}
		if c.Figures[m.Key] == nil {
			c.Figures[m.Key] = ByEncoding{}
		}
		c.Figures[m.Key][encoding] = f
	}
}

var (
	handlerKinds = []string{"finally only", "catch only", "fault only", "with a filter", "mixed"}
	exitCounts   = []string{"0 or 1 exit", "2 exits", "3 or 4 exits", "5 or more exits"}
)

func handlerKind(m results.Method) int {
	switch all := m.Catches + m.Finallys + m.Faults; {
	case m.Filters > 0:
		return 3
	case m.Finallys == all:
		return 0
	case m.Catches == all:
		return 1
	case m.Faults == all:
		return 2
	}
	return 4
}

func exitCount(m results.Method) int {
	bucket, _ := slices.BinarySearch([]int{1, 2, 4}, m.Exits)
	return bucket
}

func tallies(names []string) []Tally {
	return lists.Map(names, func(name string) Tally { return Tally{Name: name} })
}

func (view corpusView) rival(encoding, baseline string) Rival {
	r := Rival{Encoding: encoding, Tally: Tally{Name: "all"}, ByKind: tallies(handlerKinds), ByExits: tallies(exitCounts)}
	for _, m := range view.methods {
		row, base := view.row(m, encoding), view.row(m, baseline)
		r.add(row, base)
		r.ByKind[handlerKind(m)].add(row, base)
		r.ByExits[exitCount(m)].add(row, base)
		r.Ratios = append(r.Ratios, float64(max(1, row.Size()))/float64(max(1, base.Size())))
	}
	empty := func(t Tally) bool { return t.Methods() == 0 }
	r.ByKind, r.ByExits = slices.DeleteFunc(r.ByKind, empty), slices.DeleteFunc(r.ByExits, empty)
	return r
}
