package probe

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/analysis/fragility"
	"ehlab/internal/base/lists"
	"ehlab/internal/input/irtest"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
	"ehlab/reprs"
	"ehlab/reprs/explicitexit"
	"ehlab/reprs/implicit"
	"ehlab/reprs/lateunwind"
	"ehlab/reprs/unwindedge"
)

// allEscape is implicit with one line more.
type allEscape struct{ implicit.Encoding }

func (allEscape) Name() string                          { return "all-escape" }
func (allEscape) EscapingLocals(f *ir.Func) []*ir.Local { return f.Locals }

// allAddressed says the same by taking addresses that nothing uses.
type allAddressed struct{ implicit.Encoding }

func (allAddressed) Name() string { return "all-addressed" }

func (allAddressed) Encode(f *ir.Func) {
	for _, l := range f.Locals {
		f.Entry().Add(ir.OpAddr, ir.Ptr).Local = l
	}
}

// allOpaque states no effects, so that each of its instructions is taken for an unknown call.
type allOpaque struct{ eh.Encoding }

func (allOpaque) Name() string { return "all-opaque" }

// picky accepts a function as it has encoded it, and objects whenever it is shown it again.
type picky struct {
	implicit.Encoding
	seen *sync.Map
}

func (picky) Name() string { return "picky" }

func (p picky) Verify(f *ir.Func) error {
	if _, again := p.seen.LoadOrStore(f, true); again {
		return errors.New("no change is welcome")
	}
	return nil
}

// decoy starts each handler with a copy that does nothing.
type decoy struct{ implicit.Encoding }

func (decoy) Name() string { return "decoy" }

func (decoy) Encode(f *ir.Func) {
	address := f.Entry().Add(ir.OpAddr, ir.Ptr)
	address.Local = f.NewStruct("", 8)
	f.Regions[0].Handlers[0].Entry.Add(ir.OpCopy, ir.Void, address, address).Imm = 8
}

func TestAnEncodingMayNotMisleadTheProbes(t *testing.T) {
	program, err := pipeline.LoadText("a.ehir", []byte("func @main() {\n guard try, catch pad\ntry:\n call @main()\n leave end\n"+
		"pad:\n leave end\nend:\n return\n}\n"))
	if err == nil {
		_, err = program.Compile(pipeline.Options{Encoding: decoy{}, Supervised: true})
	}
	assert.ErrorContains(t, err, "it adds a copy")
}

func TestWhatAnEncodingOnlySaysEarnsItNothing(t *testing.T) {
	encodings := []eh.Encoding{implicit.Encoding{}, allEscape{}, allAddressed{}, allOpaque{implicit.Encoding{}}, picky{seen: new(sync.Map)}}
	table := fragility.Of(runWith(t, Options{Passes: new(catalog.Catalog).Passes(), Encodings: encodings, Count: 10}))
	require.NotZero(t, table.Share("implicit").Failed, "no program fails under implicit")
	for _, e := range encodings {
		if c := table.Compare(e.Name(), "implicit"); c.OnlyFirst+c.OnlySecond > 0 {
			t.Errorf("%s differs from implicit: %+v", e.Name(), c)
		}
	}
}

func TestOnlyABlindBuildPaysForEscapingLocals(t *testing.T) {
	subjects, err := listSubjects(t.Context(), 0, 10)
	require.NoError(t, err)
	size := func(e eh.Encoding, blind bool) (bytes int) {
		for _, s := range lists.Filter(subjects, func(s *subject) bool { return s.assembly == nil }) {
			program, err := s.load()
			require.NoError(t, err)
			f := irtest.CompileFunc(t, program, "f", pipeline.Options{Encoding: e, Blind: blind})
			bytes += f.HotBytes + f.ColdBytes
		}
		return bytes
	}
	assert.Equal(t, size(implicit.Encoding{}, false), size(allEscape{}, false))
	if plain, escaping := size(implicit.Encoding{}, true), size(allEscape{}, true); escaping <= plain {
		t.Errorf("a blind build has %d bytes, and %d if every local escapes", plain, escaping)
	}
}

func TestGeneratedProgramsTripValueNumberingAndAllocation(t *testing.T) {
	matrix := run(t, []eh.Encoding{implicit.Encoding{}, unwindedge.Encoding{}}, named("value-numbering"), named("allocate"))
	isGenerated := func(program int) bool { return strings.HasPrefix(matrix.Set[program].Name, "seed ") }
	for _, c := range matrix.Cells {
		trips := (c.Pass == "allocate") == (c.Encoding == "implicit")
		if trips && !slices.ContainsFunc(c.SilentOn, isGenerated) || !trips && c.Outcome != results.ProbeRight {
			t.Errorf("%s under %s is %s, and silent on %v", c.Pass, c.Encoding, c.Outcome, c.SilentOn)
		}
		// A complaint about where it puts its gets and sets would hide what its liveness misses.
		if c.Pass == "allocate" && c.Loud > 0 {
			t.Errorf("allocate breaks the IR under %s", c.Encoding)
		}
	}
}

func TestSetsShareNoGeneratedProgram(t *testing.T) {
	const count = 10
	seen := map[string]bool{}
	for set := range uint32(2) {
		subjects, err := listSubjects(t.Context(), set, count)
		require.NoError(t, err)
		for _, s := range subjects {
			if s.assembly == nil {
				seen[s.text] = true
			}
			if s.assembly == nil && s.filters != strings.Contains(s.text, " filter ") {
				t.Errorf("%s is said to have filters: %v", s.name, s.filters)
			}
		}
	}
	assert.Len(t, seen, 2*count)
}

func TestAComplaintHidesNoSilentFailure(t *testing.T) {
	breaks := func(f *ir.Func) { f.Entry().Values = f.Entry().Values[:len(f.Entry().Values)-1] }
	harmless := func(f *ir.Func) { pass.Constant(f, ir.I32, 12345) }
	dropsStores := func(f *ir.Func) {
		for _, b := range f.Blocks {
			b.Values = slices.DeleteFunc(b.Values, func(v *ir.Value) bool { return v.Op == ir.OpStore })
		}
	}
	making := func(name string, changes ...func(*ir.Func)) pass.Pass {
		return pass.Pass{Name: name, Run: func(c *pass.Context, f *ir.Func) {
			for _, change := range changes {
				if c.Permitted() {
					change(f)
				}
			}
		}}
	}
	cells := run(t, []eh.Encoding{implicit.Encoding{}},
		making("wrong", dropsStores), making("wrong-and-broken", harmless, breaks, dropsStores, breaks), making("broken", breaks, harmless),
	).Cells
	wrong, both, broken := cells[0], cells[1], cells[2]
	if wrong.Silent == 0 || both.Outcome != results.ProbeLoud || !slices.Equal(both.HiddenOn, wrong.SilentOn) || len(broken.HiddenOn) > 0 {
		t.Errorf("silent on %v; hidden on %v beside a complaint, and on %v with nothing to hide", wrong.SilentOn, both.HiddenOn, broken.HiddenOn)
	}
}

func TestEachStageIsProbed(t *testing.T) {
	// lateunwind starts as explicitexit, whose guards keep a failed check from dominating its catch.
	cells := run(t, []eh.Encoding{explicitexit.Encoding{}, lateunwind.Encoding{}}, named("value-numbering")).Cells
	assert.Equal(t, results.ProbeRight, cells[0].Outcome)
	assert.Equal(t, results.ProbeSilent, cells[1].Outcome)
}

func TestNoProbeIsSilentInTheBlindBuild(t *testing.T) {
	matrix := runWith(t, Options{Passes: new(catalog.Catalog).Passes(), Encodings: reprs.All(), Blind: true, Count: 10})
	for _, c := range matrix.Cells {
		if c.Outcome == results.ProbeSilent {
			t.Errorf("%s is silent under %s:\n%s", c.Pass, c.Encoding, c.Witness.Text)
		}
		if c.Untried > 0 {
			t.Errorf("%s is wrong on %v without any probe", c.Encoding, c.UntriedOn)
		}
	}
}
