package pipeline_test

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// The examples of cases/hazards, the bugs of five production compilers among them. Each shows
// with its safeguard off, and is gone with it on.

var printsLine = regexp.MustCompile(`(?m)^; prints(.*)$`)

// loadStated reads a program, and what its comments say that it prints.
func loadStated(t *testing.T, path string) (p *pipeline.Program, prints string) {
	t.Helper()
	text := filetest.Read(t, path)
	for _, line := range printsLine.FindAllStringSubmatch(text, -1) {
		prints += line[1]
	}
	return irtest.Load(t, text), oneLine(prints)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func loadBug(t *testing.T, name string) (p *pipeline.Program, prints string) {
	return loadStated(t, filepath.Join("..", "cases", "hazards", name+".ehir"))
}

func withoutCloning(e eh.Encoding, without ...eh.Safeguard) pipeline.Options {
	return pipeline.Options{Encoding: e, Without: without, Skip: []string{"clone-finally"}}
}

// runUnchecked lets a miscompiled program run.
func runUnchecked(t *testing.T, p *pipeline.Program, o pipeline.Options) string {
	t.Helper()
	return oneLine(nativetest.Execute(t, nativetest.Link(t, irtest.Compile(t, p, o), pipeline.LinkOptions{})).Stdout)
}

// after shows look the function f of p after each run of a pass.
func after(t *testing.T, p *pipeline.Program, o pipeline.Options, f, pass string, look func(*ir.Func)) {
	t.Helper()
	seen := false
	o.Observe = func(s pipeline.Snapshot) {
		if s.Pass == pass {
			seen = true
			look(s.IR.Clone())
		}
	}
	if _, err := p.CompileFunc(p.Module().Func(f), o); err != nil || !seen {
		t.Fatalf("%s ran: %t; error %v", pass, seen, err)
	}
}

func TestInterpreterPrintsWhatHazardsState(t *testing.T) {
	for _, path := range filetest.Glob(t, "../cases/hazards/*.ehir") {
		p, want := loadStated(t, path)
		var out strings.Builder
		_, err := p.Interpret(t.Context(), pipeline.InterpretOptions{Stdout: &out})
		require.NoError(t, err, path)
		assert.Equal(t, want, oneLine(out.String()), path)
	}
}

// hasGuards goes by the safeguard that only an edge from a guard needs.
func hasGuards(e eh.Encoding) bool { return slices.Contains(e.Safeguards(), eh.HandlerLoops) }

// In these a write comes before the one instruction that throws, so a throw edge shows it to the handler.
var writesBeforeTheThrow = []string{"store_forwarded_into_handler", "local_read_by_catch", "field_read_by_catch"}

func TestHazardsShowOnlyWithTheirSafeguardOff(t *testing.T) {
	const junk = "anything else"
	for _, c := range []struct {
		origin, program string
		safeguard       eh.Safeguard
		wrong           string
	}{
		{"DistIL", "register_reused_in_finally", eh.FinallyLiveness, junk},
		{"DistIL", "store_forwarded_into_handler", eh.HandlerMemory, "1"},
		{"LLILC", "filter_after_finally", eh.FirstPassFilters, "2 1 3"},
		{"RyuJIT", "loop_exit_in_catch", eh.HandlerLoops, ""},
		{"ClangIR", "pointer_caught_by_value", eh.TypedCatch, "2"},
		{"Swift", "destroys_reordered", eh.BorrowOrder, "1 2"},
		{"example", "local_read_by_catch", eh.HandlerLocals, "1"},
		{"example", "local_written_by_finally", eh.FinallyWrites, "1"},
		{"example", "value_needed_by_catch", eh.HandlerLiveness, junk},
		{"example", "field_read_by_catch", eh.LateExposure, "0"},
	} {
		p, right := loadBug(t, c.program)
		for _, e := range reprs.All() {
			t.Run(c.origin+"/"+c.program+"/"+e.Name(), func(t *testing.T) {
				assert.Equal(t, right, oneLine(execute(t, link(t, p, withoutCloning(e), pipeline.LinkOptions{}))), "with %s", c.safeguard)
				want := c.wrong
				isOn := slices.Contains(slices.Concat(e.Safeguards(), eh.PipelineHazards()), c.safeguard)
				if !isOn || !hasGuards(e) && slices.Contains(writesBeforeTheThrow, c.program) {
					want = right // the encoding's edges exclude the bug
				}
				if got := runUnchecked(t, p, withoutCloning(e, c.safeguard)); got != want && (want != junk || got == right) {
					t.Errorf("without %s: prints %q, want %s", c.safeguard, got, want)
				}
			})
		}
	}
}

func TestHandlerWithoutItsEdgeIsRejected(t *testing.T) {
	p, _ := loadBug(t, "loop_exit_in_catch")
	for _, e := range reprs.All() {
		after(t, p, withoutCloning(e), "drain", "encode", func(f *ir.Func) {
			require.NoError(t, ir.Verify(f))
			for pad := f.Regions[0].Handlers[0].Entry; len(pad.Preds) > 0; {
				pad.In(0).Remove()
			}
			assert.ErrorContains(t, ir.Verify(f), "dominator root", e.Name())
		})
	}
}

func TestDivisionLeavesItsTryOnlyWithoutHandlerLoops(t *testing.T) {
	p, _ := loadBug(t, "loop_exit_in_catch")
	for _, e := range reprs.All() {
		for _, without := range [][]eh.Safeguard{nil, {eh.HandlerLoops}} {
			after(t, p, withoutCloning(e, without...), "drain", "licm", func(f *ir.Func) {
				hoisted := slices.ContainsFunc(irtest.Find(f, ir.OpDiv), func(v *ir.Value) bool { return v.Block.Scope == nil && v.MayThrow() })
				if hoisted != (without != nil && hasGuards(e)) {
					t.Errorf("%s without %v: hoisted is %t in\n%s", e.Name(), without, hoisted, f)
				}
			})
		}
	}
}

// The naive lowering is right by itself. It takes a second user of the pointer to go wrong.
func TestCaughtPointerGoesWrongOnlyWhenTheCopyIsDropped(t *testing.T) {
	p, right := loadBug(t, "pointer_caught_by_value")
	o := pipeline.Options{Encoding: reprs.All()[0], Without: []eh.Safeguard{eh.TypedCatch}, Skip: []string{"forward-catch"}}
	assert.Equal(t, right, runUnchecked(t, p, o))
}

func TestBorrowsEndBeforeInsertedDestroys(t *testing.T) {
	p, _ := loadBug(t, "borrow_ended_after_destroy")
	for _, e := range reprs.All() {
		after(t, p, withoutCloning(e), "main", "dce-ownership", func(f *ir.Func) {
			got := map[string]string{}
			for _, block := range f.Listings() {
				got[block.Label] = strings.Join(block.Lines, "; ")
			}
			for label, want := range map[string]string{
				"empty": "end_borrow %leftLoan; destroy %l; jump join",
				"lone":  "destroy %other; end_borrow %rightLoan; destroy %r; jump join",
				"join":  "return",
			} {
				assert.Equal(t, want, got[label], label)
			}
		})
		link(t, p, withoutCloning(e), pipeline.LinkOptions{})

		naive := withoutCloning(e, eh.BorrowOrder)
		naive.Check = true
		_, err := p.Compile(naive)
		if blame, ok := errors.AsType[*pipeline.PassError](err); !ok || blame.Pass != "dce-ownership" ||
			!strings.Contains(err.Error(), "outlives its owner") {
			t.Errorf("%s without borrow-order: got %v, want the verifier's complaint", e.Name(), err)
		}
	}
}

func TestInterpreterTrapsOnWhatNaiveDCELeaves(t *testing.T) {
	p, _ := loadBug(t, "borrow_ended_after_destroy")
	after(t, p, withoutCloning(reprs.All()[0], eh.BorrowOrder), "main", "dce-ownership", func(f *ir.Func) {
		m := *p.Module()
		m.Funcs = append([]*ir.Func{f}, m.Funcs...)
		spoilt, err := pipeline.NewProgram(&m)
		if err == nil {
			_, err = spoilt.Interpret(t.Context(), pipeline.InterpretOptions{})
		}
		assert.ErrorContains(t, err, "outlives its owner")
	})
}
