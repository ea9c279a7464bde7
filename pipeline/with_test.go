package pipeline_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
	"ehlab/reprs"
)

func compileWith(t *testing.T, o pipeline.Options, passes ...pass.Pass) (*pipeline.Func, error) {
	t.Helper()
	program := irtest.Load(t, "func @main() {\n call @print(1)\n return\n}")
	o.Encoding, o.With = reprs.All()[0], passes
	return program.CompileFunc(program.Module().Func("main"), o)
}

func doNothing(*pass.Context, *ir.Func) {}

func TestAddedPassesRunWhereTheySay(t *testing.T) {
	var order []string
	o := pipeline.Options{Observe: func(s pipeline.Snapshot) { order = append(order, s.Pass) }}
	_, err := compileWith(t, o,
		pass.Pass{Name: "at-end", Run: doNothing},
		pass.Pass{Name: "late", After: "gvn", Run: doNothing},
		pass.Pass{Name: "early", After: "gvn", Early: true, Run: doNothing})
	require.NoError(t, err)
	late := slices.Index(order, "late")
	if slices.Index(order, "early") != slices.Index(order, "gvn")+1 || order[late-1] != "gvn" || slices.Contains(order[late:], "gvn") ||
		slices.Index(order, "at-end")+1 != slices.Index(order, pipeline.ReencodePass) {
		t.Errorf("ran %v", order)
	}
}

func TestAFaultyPassIsNamed(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	for want, p := range map[string]pass.Pass{
		"pass panics failed: no": {Name: "panics", Run: func(*pass.Context, *ir.Func) { panic("no") }},
		"after pass breaks":      {Name: "breaks", Run: func(_ *pass.Context, f *ir.Func) { f.Entry().Reopen() }},
		"did not end":            {Name: "waits", Limit: time.Millisecond, Run: func(*pass.Context, *ir.Func) { <-release }},
		"has grown beyond": {Name: "grows", Limit: time.Minute, Run: func(_ *pass.Context, f *ir.Func) {
			for {
				f.NewBlock(nil)
			}
		}},
		"which it does not declare": {Name: "asks", Run: func(c *pass.Context, _ *ir.Func) { c.Ask("luck", nil) }},
	} {
		_, err := compileWith(t, pipeline.Options{}, p)
		if named, ok := errors.AsType[*pipeline.PassError](err); !ok || named.Pass != p.Name || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, err := compileWith(t, pipeline.Options{})
	assert.NoError(t, err)
}

func TestAMisplacedPassIsRefused(t *testing.T) {
	for _, p := range []pass.Pass{
		{Name: "gvn", Run: doNothing}, {Run: doNothing}, {Name: "p"},
		{Name: "p", After: "regalloc", Run: doNothing}, {Name: "p", After: "lunch", Run: doNothing},
	} {
		_, err := compileWith(t, pipeline.Options{}, p)
		if _, ran := errors.AsType[*pipeline.PassError](err); err == nil || ran {
			t.Errorf("%q after %q: got %v", p.Name, p.After, err)
		}
	}
}

func TestAnOwnSafeguardIsChargedUnlessOff(t *testing.T) {
	var answer bool
	p := pass.Pass{Name: "p", Safeguards: []pass.Safeguard{{Name: "mine"}}, Run: func(c *pass.Context, _ *ir.Func) {
		answer = c.Ask("mine", func() bool { return true })
	}}
	for _, without := range [][]eh.Safeguard{nil, {"mine"}} {
		f, err := compileWith(t, pipeline.Options{Without: without}, p)
		require.NoError(t, err)
		charged := slices.Contains(f.Charges, eh.Charge{Pass: "p", Safeguard: "mine", Queries: 1})
		if on := without == nil; answer != on || charged != on {
			t.Errorf("without %v: answer %t, charges %v", without, answer, f.Charges)
		}
	}
}
