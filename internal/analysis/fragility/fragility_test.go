package fragility

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/results"
)

// matrix has ten programs, of which the last two hold filters.
func matrix() *results.Probes {
	m := &results.Probes{
		Graph:  results.BareGraph,
		Set:    make([]results.ProbeProgram, 10),
		Passes: []results.Probe{{Name: "p"}, {Name: "q"}, {Name: "mine", PlugIn: true}},
		Cells: []results.ProbeCell{
			{Pass: "p", Encoding: "a", SilentOn: []int{0, 1, 2}},
			{Pass: "p", Encoding: "b", LoudOn: []int{0, 1}, HiddenOn: []int{1}, UntriedOn: []int{7}},
			{Pass: "q", Encoding: "a", SilentOn: []int{2, 3, 9}, ClonedOn: []int{3, 9}},
			{Pass: "q", Encoding: "b", SilentOn: []int{3}, UntriedOn: []int{7}},
			{Pass: "mine", Encoding: "a", SilentOn: []int{4, 5}},
			{Pass: "mine", Encoding: "b", SilentOn: []int{4, 5}},
		},
	}
	m.Set[8].Filters, m.Set[9].Filters = true, true
	return m
}

func TestFragilityIsAUnionOverBuiltInProbes(t *testing.T) {
	table := Of(matrix())
	for name, c := range map[string]struct {
		got  Share
		want [2]int
	}{
		"a program that two probes break counts once": {table.Share("a"), [2]int{5, 10}},
		"untried and hidden count, and loud does not": {table.Share("b"), [2]int{3, 10}},
		"loud":            {table.LoudShare("b"), [2]int{2, 10}},
		"with cloning":    {table.ClonedShare("a"), [2]int{2, 10}},
		"without filters": {table.WithoutFilters().Share("a"), [2]int{4, 8}},
		"without a probe": {table.WithoutProbe("p").Share("a"), [2]int{3, 10}},
	} {
		if got := [2]int{c.got.Failed, c.got.Programs}; got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
	assert.Equal(t, []string{"p", "q"}, table.Probes())
	if c := table.Compare("a", "b"); c.OnlyFirst != 3 || c.OnlySecond != 1 || c.Difference != 0.2 {
		t.Errorf("got %+v", c)
	}
}

func TestOnlyTheBareGraphHasAFragility(t *testing.T) {
	for _, graph := range []results.ProbeGraph{"", results.BlindGraph} {
		m := matrix()
		m.Graph = graph
		if Of(m) != nil {
			t.Errorf("a matrix of the graph %q has one", graph)
		}
	}
}

// The expected figures are worked by hand from the formulas.
func TestIntervals(t *testing.T) {
	half, uneven := newShare(50, 100), newComparison(9, 1, 98)
	for name, c := range map[string][2]float64{
		"low of 50 in 100":   {half.Low, 0.4038},
		"high of 50 in 100":  {half.High, 0.5962},
		"high of 0 in 100":   {newShare(0, 100).High, 0.0370},
		"p of 9 against 1":   {uneven.P, 22.0 / 1024},
		"low of 9 against 1": {uneven.Low, 0.08 - 0.0196*math.Sqrt(10.36)},
		"p of a tie":         {newComparison(0, 0, 10).P, 1},
		"missable in 100":    {Missable(results.ProbeCell{Changed: 100}), 0.0295},
		"missable in none":   {Missable(results.ProbeCell{}), 1},
	} {
		if math.Abs(c[0]-c[1]) > 1e-4 {
			t.Errorf("%s is %.5f, want %.5f", name, c[0], c[1])
		}
	}
}
