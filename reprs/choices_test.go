package reprs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/input/irtest"
	"ehlab/internal/verify/fuzz"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// requireOutput runs a program in text IR, in the interpreter and natively.
func requireOutput(t *testing.T, text string, s fuzz.Setup, want string) {
	t.Helper()
	verdict := must(fuzz.Judge(t.Context(), text, s))(t)
	if verdict.Failed() || verdict.Expected.Output != want {
		expected, actual := verdict.Describe()
		t.Errorf("%s: want %q; the interpreter %s, and the code %s", s.Encoding.Name(), want, expected, actual)
	}
}

// The catch reads $limit, which the try does not write, and knows nothing of $i.
const handlerReadsOne = `func @main() {
  return
}
func @f(%n i64) {
  local $limit i64
  local $i i64
  set $limit, %n
  guard try, catch caught
try:
  jump head
head:
  %i = get $i
  call @print(%i)
  %next = add i64 %i, 1
  set $i, %next
  %limit = get $limit
  %more = cmp lt %next, %limit
  branch %more, head, out
out:
  leave done
caught:
  %seen = get $limit
  call @print(%seen)
  leave done
done:
  return
}`

func TestHandlerLocalsInMemory(t *testing.T) {
	p := irtest.Load(t, handlerReadsOne)
	for _, e := range reprs.All() {
		if f, compiled := optimized(t, p, "f", pipeline.Options{Encoding: e}); compiled.MemoryLocals != 0 {
			t.Errorf("%s: by default no local should be left in\n%s", e.Name(), f)
		}
		f, compiled := optimized(t, p, "f", pipeline.Options{Encoding: e, HandlerLocalsInMemory: true})
		if compiled.MemoryLocals != 1 || len(irtest.Find(f, ir.OpGet)) < 2 {
			t.Errorf("%s: $limit alone should be in memory, for the loop as for the catch, in\n%s", e.Name(), f)
		}
	}
}

// A local that scalar replacement makes is found too, and one whose handler is gone is freed.
func TestHandlerLocalsAreFoundAtEachPromotion(t *testing.T) {
	asField := strings.NewReplacer("local $limit i64", "local $pair struct 16", "set $limit,", "store i64 &pair+8,", "get $limit",
		"load i64 &pair+8")
	neverThrows := strings.NewReplacer("call @print(%i)", "")
	for text, want := range map[string]int{asField.Replace(handlerReadsOne): 1, neverThrows.Replace(handlerReadsOne): 0} {
		p := irtest.Load(t, text)
		for _, e := range reprs.All() {
			if f, compiled := optimized(t, p, "f",
				pipeline.Options{Encoding: e, HandlerLocalsInMemory: true}); compiled.MemoryLocals != want {
				t.Errorf("%s: want %d locals in memory in\n%s", e.Name(), want, f)
			}
		}
	}
}

func achieved(f *pipeline.Func, what string) (n int) {
	for _, pass := range f.Passes {
		for _, a := range pass.Achieved {
			if a.What == what {
				n += a.N
			}
		}
	}
	return n
}

// finallyOfCalls prints 0 in a try, and then 1 n times in its finally.
func finallyOfCalls(n int) string {
	return "func @main() {\nguard try, finally cleanup\ntry:\ncall @print(0)\nleave done\ncleanup:\n" +
		strings.Repeat("call @print(1)\n", n) + "resume\ndone:\nreturn\n}"
}

func TestCloneLimit(t *testing.T) {
	// A call with one argument has a size between 2 and 10.
	for _, c := range []struct{ calls, limit, finallysLeft int }{
		{2, 0, 0}, {2, 1, 1}, {50, 0, 1}, {50, 50, 1}, {50, 500, 0}, {50, pipeline.CloneAll, 0},
	} {
		p := irtest.Load(t, finallyOfCalls(c.calls))
		for _, e := range reprs.All() {
			_, f := optimized(t, p, "main", pipeline.Options{Encoding: e, CloneLimit: c.limit, Skip: []string{"inline"}})
			assert.Equal(t, 1, f.FinallysBefore, e.Name())
			assert.Equal(t, c.finallysLeft, f.FinallysAfter, e.Name())
			assert.Zero(t, achieved(f, pipeline.CloneLimitReached), e.Name())
		}
	}
	for _, e := range reprs.All() {
		requireOutput(t, finallyOfCalls(50), fuzz.Setup{Encoding: e, CloneLimit: "all"}, "0\n"+strings.Repeat("1\n", 50))
	}
}

// nestedFinallys has a try/finally in each finally but the last. Cloning one doubles all those inside it.
func nestedFinallys(depth int) string {
	var text strings.Builder
	text.WriteString("func @main() {\nlocal $x i32\n")
	for i := range depth {
		fmt.Fprintf(&text, "guard try%[1]d, finally cleanup%[1]d\ntry%[1]d:\ncall @print(%[1]d)\nleave done%[1]d\ncleanup%[1]d:\n", i)
	}
	// Dead code fills the limit with few regions, and is soon gone.
	for i := range 500 {
		fmt.Fprintf(&text, "%%unused%d = get $x\n", i)
	}
	for i := depth - 1; i >= 0; i-- {
		fmt.Fprintf(&text, "resume\ndone%d:\n", i)
	}
	return text.String() + "return\n}"
}

func TestCloningAllStopsAtItsLimitAndSaysSo(t *testing.T) {
	const depth = 40
	p := irtest.Load(t, nestedFinallys(depth))
	sizes := map[string]int{}
	observe := func(s pipeline.Snapshot) {
		if s.Pass == pipeline.InputStage || s.Pass == "clone-finally" {
			for _, b := range s.IR.Blocks {
				sizes[s.Pass] += len(b.Values)
			}
		}
	}
	o := pipeline.Options{Encoding: reprs.All()[0], CloneLimit: pipeline.CloneAll, Skip: []string{"inline"}, Observe: observe}
	f := irtest.CompileFunc(t, p, "main", o)
	// The innermost are cloned first, and 500 * (2^9 - 1) is over the limit.
	left := achieved(f, pipeline.CloneLimitReached)
	assert.Equal(t, depth-8, left)
	assert.Equal(t, left, f.FinallysAfter)
	if added := sizes["clone-finally"] - sizes[pipeline.InputStage]; added > pipeline.MaxClonedValues ||
		added < pipeline.MaxClonedValues/2 {
		t.Errorf("cloning added %d instructions, with room for %d", added, pipeline.MaxClonedValues)
	}
}
