package opt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/lists"
	"ehlab/internal/input/irtest"
	"ehlab/pipeline/internal/opt/analysis/facts"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// work is text of size n.
func work(n int) string { return strings.Repeat("  store i32 %p, %x\n", n) }

// The callees' bodies, by what they do besides 20 or 100 units of work.
var (
	leaf        = work(20)
	calling     = work(20) + "call @outside()\n"
	callingRare = work(20) + "call @seldom()\n"
	wrapping    = work(20) + "call @wrapper()\n"
	throwing    = work(20) + "branch %x, bad, good\nbad:\ncall @outside()\nunreachable\ngood:\n"
	looping     = inLoop("round", work(20))
	largeLoop   = inLoop("round", work(100))
)

const (
	callIt        = "call @callee(%p, %x)\n"
	callWithLocal = "call @callee(&l, %x)\n"
)

// underIfs runs text only if n nested conditions hold, so with a share of one in 2^n.
func underIfs(n int, text string) string {
	for i := range n {
		text = fmt.Sprintf("branch %%x, then%[1]d, join%[1]d\nthen%[1]d:\n%[2]sjump join%[1]d\njoin%[1]d:\n", i, text)
	}
	return text
}

func inLoop(name, text string) string {
	return fmt.Sprintf("jump %[1]s\n%[1]s:\n%[2]sbranch %%x, %[1]s, %[1]s_end\n%[1]s_end:\n", name, text)
}

func inFinally(text string) string {
	return "guard try, finally cleanup\ntry:\nleave after\ncleanup:\n" + text + "resume\nafter:\n"
}

// The limits are those of docs/optimizer.md. Each caller has one call of the callee.
func TestInliningFollowsHowOftenACallRuns(t *testing.T) {
	const check = "branch %x, bad, good\nbad:\nunreachable\ngood:\n"
	const onlyAfterCatch = "guard try, catch @Exception handler\ntry:\nleave after\nhandler:\nleave caught\n" +
		"caught:\n" + callIt + "jump after\nafter:\n"
	const diamond = "branch %x, left, right\nleft:\njump met\nright:\njump met\nmet:\n"
	for _, test := range []struct {
		name, caller, callee string
		inlined              bool
	}{
		{"a share of 1/4 is likely", underIfs(2, callIt), calling, true},
		{"a share of 1/8 is not", underIfs(3, callIt), calling, false},
		{"a join gets both arms' shares", underIfs(2, diamond+callIt), calling, true},
		{"a check that throws takes no share", underIfs(2, check+callIt), calling, true},
		{"a loop's exit gets what entered it", underIfs(2, inLoop("loop", "")+callIt), calling, true},
		{"and no more", underIfs(3, inLoop("loop", "")+callIt), calling, false},
		{"a finally runs as often as its guard", underIfs(2, inFinally(callIt)), calling, true},
		{"what only a catch leads to is unlikely", onlyAfterCatch, calling, false},
		{"no call in a loop is unlikely", inLoop("loop", underIfs(3, callIt)), calling, true},

		{"an unlikely leaf", underIfs(3, callIt), leaf, true},
		{"a rare call leaves it a leaf", underIfs(3, callIt), callingRare, true},
		{"so does a call on the way to a throw", underIfs(3, callIt), throwing, true},
		{"a tiny callee's call does not", underIfs(3, callIt), wrapping, false},
		{"an unlikely loop", underIfs(3, callIt), looping, false},
		{"an unlikely call that lets a local escape", underIfs(3, callWithLocal), calling, true},

		{"a large loop outside loops", callIt, largeLoop, false},
		{"a large loop in a loop, 500 + 100 < 625", work(500) + inLoop("loop", callIt), largeLoop, true},
		{"a large loop in a loop, 550 + 100 > 625", work(550) + inLoop("loop", callIt), largeLoop, false},
		{"a small loop needs no such room", work(1000) + inLoop("loop", callIt), looping, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			left := callsLeft(t, test.caller, test.callee)
			assert.Equal(t, test.inlined, len(left) == 0)
		})
	}
}

// The caller's size is 2,470 and its calls', and the callee's is 20. So a budget of 2,500 has room for one.
func TestInliningSpendsItsBudgetOnTheLikelierCall(t *testing.T) {
	left := callsLeft(t, work(2470)+underIfs(1, "call @callee(%p, 7)\n")+callIt, leaf)
	require.Len(t, left, 1)
	assert.Equal(t, ir.OpConst, left[0].Args[1].Op)
}

// callsLeft runs the inliner on the body caller, and lists its calls of the body callee.
func callsLeft(t *testing.T, caller, callee string) []*ir.Value {
	m := irtest.Parse(t, "func @outside()\nfunc @seldom() rare\n"+
		"func @wrapper() {\ncall @outside()\nreturn\n}\n"+
		"func @callee(%p ptr, %x i32) {\n"+callee+"return\n}\n"+
		"func @caller(%p ptr, %x i32) {\nlocal $l i32\n"+caller+"return\n}\n")
	c := newOptimizer(reprs.All()[0], facts.Study(m))
	f := optimize(t, c, m.Func("caller"), passesNamed(t, "inline"))
	return lists.Filter(irtest.Find(f, ir.OpCall), func(call *ir.Value) bool { return call.Sym == m.Func("callee") })
}
