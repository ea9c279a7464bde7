// Package mirtest serves the tests of selection and allocation. A case is a function in text IR,
// under comments that say what its machine IR must hold:
//
//	; expect 0 /SPILL/ in hot
//	; expect some /RELOAD/ in loops when whole-ranges
//	; expect 1 /= phi/ in cold under factored,unwindedge
//
// A claim counts the lines of the listing that match a regular expression, in which SPILL stands for
// a write of a spill slot and RELOAD for a read. It may name a place, a mode of the test, and
// encodings. By default it is about the whole function, in the default mode, under every encoding.
package mirtest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/backend/isel"
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/internal/opt"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Parse reads the function of the given name from a module in text IR.
func Parse(t *testing.T, text, name string) *ir.Func {
	t.Helper()
	m, err := ir.Parse("test.ehir", []byte(text), runtime.Prelude())
	require.NoError(t, err)
	return m.Func(name)
}

// Select takes f to machine IR with no optimization but promotion, so that it stays as it was written.
func Select(f *ir.Func, e eh.Encoding, without ...eh.Safeguard) (*mir.Func, *eh.Ledger) {
	ledger := eh.NewLedger(e, without, false)
	var optimizer opt.Optimizer
	optimizer.Begin(f, unit.Settings{Encoding: e, Ledger: ledger, Count: func(string, int) {}})
	for _, pass := range opt.Passes() {
		if pass.Required || pass.Name == "promote" {
			optimizer.Run(pass)
		}
	}
	for _, stage := range eh.Stages(e) {
		optimizer.RunStage(stage)
	}
	return new(isel.Selector).Select(f, flow.FindLoops(f, ledger)), ledger
}

var places = map[string]func(*mir.Block) bool{
	"":             func(*mir.Block) bool { return true },
	"hot":          func(b *mir.Block) bool { return !b.Cold },
	"cold":         func(b *mir.Block) bool { return b.Cold },
	"loops":        func(b *mir.Block) bool { return !b.Cold && b.LoopDepth > 0 },
	"unwind-edges": func(b *mir.Block) bool { return b.OnUnwindEdge },
}

var shorthands = strings.NewReplacer("SPILL", `^v\d+:slot\d+ = `, "RELOAD", ` v\d+:slot\d+`)

// Count is how many phis and instructions of a place match a pattern.
func Count(t *testing.T, f *mir.Func, pattern, place string) (n int) {
	t.Helper()
	isIn, known := places[place]
	if !known {
		t.Fatalf("%q is no place", place)
	}
	matcher := regexp.MustCompile(shorthands.Replace(pattern))
	text := strings.Split(f.String(), "\n")
	for i, line := range f.Lines() {
		if line.Block != nil && isIn(line.Block) && matcher.MatchString(strings.TrimSpace(text[i])) {
			n++
		}
	}
	return n
}

var (
	caseSyntax  = regexp.MustCompile(`(?m)((?:^; expect .*\n)+)func @(\w+)`)
	claimSyntax = regexp.MustCompile(`^; expect (\d+|some) /(.*)/(?: in (\S+))?(?: when (\S+))?(?: under (\S+))?\n$`)
)

// Compile makes the machine IR that a claim is about. The default mode is empty.
type Compile func(t *testing.T, f *ir.Func, e eh.Encoding, mode string) *mir.Func

// Run checks every claim in testdata/*.ehir.
func Run(t *testing.T, encodings []eh.Encoding, compile Compile) {
	for _, file := range filetest.Glob(t, "testdata/*.ehir") {
		text := filetest.Read(t, file)
		unchecked := strings.Count(text, "; expect")
		for _, found := range caseSyntax.FindAllStringSubmatch(text, -1) {
			c := testCase{text: text, name: found[2], compile: compile}
			unchecked -= strings.Count(found[1], "\n")
			t.Run(c.name, func(t *testing.T) {
				for claim := range strings.Lines(found[1]) {
					c.check(t, claim, encodings)
				}
			})
		}
		assert.Zero(t, unchecked, file)
	}
}

type testCase struct {
	text, name string
	compile    Compile
}

func (c testCase) check(t *testing.T, claim string, encodings []eh.Encoding) {
	parts := claimSyntax.FindStringSubmatch(claim)
	if parts == nil {
		t.Fatalf("cannot read %q", claim)
	}
	want, pattern := parts[1], parts[2]
	place, mode := parts[3], parts[4]
	for _, e := range named(t, encodings, parts[5]) {
		f := c.compile(t, Parse(t, c.text, c.name), e, mode)
		got := Count(t, f, pattern, place)
		holds := want == strconv.Itoa(got) || want == "some" && got > 0
		if !holds {
			t.Errorf("%s: found %d for %s%v", e.Name(), got, claim, f)
		}
	}
}

// named picks the encodings of a list with commas, or all if it is empty.
func named(t *testing.T, encodings []eh.Encoding, list string) (picked []eh.Encoding) {
	if list == "" {
		return encodings
	}
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(encodings, func(e eh.Encoding) bool { return e.Name() == name })
		if i < 0 {
			t.Fatalf("%q is no encoding", name)
		}
		picked = append(picked, encodings[i])
	}
	return picked
}
