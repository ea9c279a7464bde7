package decision

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
	"ehlab/internal/spec"
)

type field = []resultstest.Encoding

// exact is a run with no noise, whose verdict can be worked out by hand.
func exact(encodings field) *results.Results {
	return resultstest.Simulation{Encodings: encodings, Workloads: 2, Samples: 5}.Run()
}

func decide(r *results.Results) Decision { return Decide(summary.Of(r), r.Config.Preferences) }

func standings(v *Verdict) map[string]Standing {
	found := map[string]Standing{}
	for _, row := range v.Rows {
		found[row.Encoding] = row.Standing
	}
	return found
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

// With the default weights, 3% of compile time is 0.85% of cost, and 4% is 1.13%.
var everyStanding = field{
	{Name: "cheapest", Fragility: 0.6},
	{Name: "safest", Compile: 0.03, Size: 0.002, Fragility: 0.39},
	{Name: "smaller", Compile: 0.03, Fragility: 0.4},
	{Name: "first step", Compile: 0.04, Fragility: 0.3},
	{Name: "no step", Compile: 0.1, Fragility: 0.35},
	{Name: "second step", Compile: 0.2, Fragility: 0.1},
	{Name: "wrong", Compile: -0.5, Fragility: 0.01},
}

func everyStandingRun() *results.Results {
	r := exact(everyStanding)
	r.Workloads[0].Cells[6].Status = results.Wrong
	return r
}

func TestTheRuleByHand(t *testing.T) {
	v := decide(everyStandingRun()).Lead
	assert.Equal(t, map[string]Standing{
		"cheapest": Cheap, "safest": EquallyGood, "smaller": Choice, "first step": WayUp, "no step": Dear, "second step": WayUp,
	}, standings(v))
	if got, want := v.Row("second step").Cost.Value, math.Pow(1.2, 2.0/7); !near(got, want) {
		t.Errorf("the cost is %v, want %v", got, want)
	}
	step := v.WayUp[1]
	if want := math.Pow(1.2/1.03, 2.0/7); step.OnMethods != nil || !near(step.OnWholePrograms.Value, want) || step.Fragility != 0.1 {
		t.Errorf("got %+v, want a price of %v on whole programs only", step, want)
	}
}

func TestWeightsAndMarginMoveTheChoice(t *testing.T) {
	s := summary.Of(everyStandingRun())
	for want, p := range map[string]spec.Preferences{
		"cheapest":    {Weights: spec.DefaultPreferences.Weights, Margin: 0.8},
		"smaller":     {Weights: spec.Weights{RunTime: 1.5e308, CodeSize: 1e308, CompileTime: 1e308}, Margin: 1},
		"first step":  {Weights: spec.DefaultPreferences.Weights, Margin: 1.2},
		"second step": {Weights: spec.Weights{RunTime: 1}},
	} {
		assert.Equal(t, want, Decide(s, p).Lead.Choice, p)
	}
}

func TestTheWayUpIsPricedOnMethodsAndOnWholePrograms(t *testing.T) {
	r := exact(field{{Name: "a", Fragility: 0.5}, {Name: "b", Compile: 0.1, Fragility: 0.1}})
	row := &results.Row{Static: results.Static{HotBytes: 100}}
	r.Corpus = &results.Corpus{Assemblies: make([]results.Assembly, 1), Methods: []results.Method{{Rows: results.Rows{row, row}}}}
	for i, ns := range []float64{100, 150} {
		r.Corpus.Arms = append(r.Corpus.Arms,
			results.CorpusArm{Arm: r.Workloads[0].Cells[i].Arm, CompileNs: slices.Repeat([]float64{ns}, 5)})
	}
	step := decide(r).Lead.WayUp[0]
	if !near(step.OnMethods.Value, math.Pow(1.5, 2.0/7)) || !near(step.OnWholePrograms.Value, math.Pow(1.1, 2.0/7)) {
		t.Errorf("got %+v and %+v", step.OnMethods, step.OnWholePrograms)
	}
}

func TestWithoutFragilityCostAloneDecides(t *testing.T) {
	r := everyStandingRun()
	r.Probes.Graph = ""
	assert.Equal(t, map[string]Standing{
		"cheapest": Choice, "safest": EquallyGood, "smaller": EquallyGood, "first step": Dear, "no step": Dear, "second step": Dear,
	}, standings(decide(r).Lead))
}

func TestABlindVariant(t *testing.T) {
	r := exact(field{{Name: "a", Fragility: 0.1}, {Name: "b", Fragility: 0.5}, {Name: "c", Fragility: 0.5}})
	r.Config.Variants = []spec.Variant{{Name: "blind", Blind: true}, {Name: "default"}}
	for i := range r.Workloads {
		w := &r.Workloads[i]
		for j, growth := range []float64{1.5, 1.25, 1} {
			blind := w.Cells[j]
			blind.Variant = "blind"
			blind.Static.HotBytes = int(growth * float64(blind.Static.HotBytes))
			w.Cells = append(w.Cells, blind)
		}
	}
	r.BlindProbes = &results.Probes{
		Passes: []results.Probe{{Name: "p"}, {Name: "mine", PlugIn: true}},
		Cells: []results.ProbeCell{{Pass: "p", Encoding: "c", Outcome: results.ProbeSilent},
			{Pass: "mine", Encoding: "b", Outcome: results.ProbeSilent}},
	}
	d := decide(r)
	assert.Equal(t, map[string]Standing{"a": Choice, "b": Cheap, "c": Cheap}, standings(d.Lead))
	assert.Equal(t, map[string]Standing{"a": Dear, "b": Choice}, standings(d.Blind))
	if want := math.Pow(1.25, 2.0/7); !near(d.BlindPrice, want) {
		t.Errorf("blindness costs %v, want %v", d.BlindPrice, want)
	}
}

func TestTimesWithTooFewSamplesAreLeftOut(t *testing.T) {
	r := resultstest.Simulation{Encodings: field{{Name: "a", Run: 1}, {Name: "b", Size: 0.05}}, Workloads: 1, Samples: 4}.Run()
	assert.Equal(t, map[string]Standing{"a": Choice, "b": Dear}, standings(decide(r).Lead))
}

func TestNoChoice(t *testing.T) {
	for name, spoil := range map[string]func(*results.Results){
		"no workload":               func(r *results.Results) { r.Workloads = nil },
		"no weight on the measured": func(r *results.Results) { r.Config.Weights = spec.Weights{RunTime: 1} },
		"nobody is correct":         func(r *results.Results) { r.Workloads[0].Cells[0].Status = results.Wrong },
	} {
		r := resultstest.Simulation{Encodings: field{{Name: "a", Fragility: 0.1}}, Workloads: 1, Samples: 1}.Run()
		spoil(r)
		if v := decide(r).Lead; v.Choice != "" || v.Rows != nil {
			t.Errorf("%s: got %+v", name, v)
		}
	}
}

func TestNoiseDoesNotPickTheLeader(t *testing.T) {
	entry := func(name string, cost, counts float64) *Entry {
		reaches := map[string]map[summary.Key]float64{"steady": {summary.RunTime: 0.01}}
		return &Entry{Encoding: name, Logs: map[summary.Key]float64{summary.RunTime: math.Log(cost)}, Reaches: reaches, Counts: counts}
	}
	for cost, want := range map[float64]Standing{1.009: Choice, 1.015: EquallyGood, 1.025: Dear} {
		e := Evidence{Entries: []*Entry{entry("steady", 1, 2), entry("smaller", cost, 1)}}
		assert.Equal(t, want, e.judge(map[summary.Key]float64{summary.RunTime: 1}, 1)[1].Standing, cost)
	}
}
