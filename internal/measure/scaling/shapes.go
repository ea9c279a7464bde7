package scaling

import (
	"fmt"
	"strings"
)

// A shape is a function that grows along one dimension.
type shape struct {
	dimension string
	sizes     []int
	body      func(text *strings.Builder, size int)
}

var shapes = []shape{
	{"regions", []int{100, 300, 1000, 3000, 10000}, sequence},
	{"depth", []int{6, 20, 60, 200}, nest},
	{"exits", []int{10, 30, 100, 300, 1000}, exits},
	{"live locals", []int{100, 300, 1000, 4000}, liveLocals},
	{"edges into one block", []int{400, 1200, 4000, 12000, 40000}, fanIn},
	{"throws in one try", []int{100, 300, 1000, 3000, 10000}, throws},
	{"locals into one catch", []int{100, 300, 1000, 4000}, caughtLocals},
}

// source is a whole program. Its body starts at the label r0 and ends by jumping to done. Each try
// writes $x and each handler folds $x into $y, so both locals cross every region. A handler also
// stores to @seen, which keeps it from being removed as empty.
func (s shape) source(size int) []byte {
	var text strings.Builder
	text.WriteString(`data @seen size 8
func @work(i64) i64
func @main() i32 {
  local $x i64
  local $y i64
  jump r0
`)
	s.body(&text, size)
	text.WriteString(`done:
  %y = get $y
  %status = trunc i32 %y
  return %status
}
`)
	return []byte(text.String())
}

// work is a call that may throw, with names that end in id.
func work(id string) string {
	return fmt.Sprintf("  %%x%[1]s = get $x\n  %%w%[1]s = call @work(%%x%[1]s)\n  set $x, %%w%[1]s\n", id)
}

// handler is region i's handler: a finally for even i, and for odd i a catch that goes on at next.
func handler(i int, next string) (kind, block string) {
	block = fmt.Sprintf("h%[1]d:\n  %%a%[1]d = get $x\n  %%b%[1]d = get $y\n  %%c%[1]d = add i64 %%a%[1]d, %%b%[1]d\n", i) +
		fmt.Sprintf("  set $y, %%c%[1]d\n  store i64 @seen, %%c%[1]d\n", i)
	if i%2 == 0 {
		return "finally", block + "  resume\n"
	}
	return "catch @Exception", block + "  leave " + next + "\n"
}

// sequence is n regions, one after another.
func sequence(text *strings.Builder, n int) {
	for i := range n {
		next := fmt.Sprint("r", i+1)
		kind, block := handler(i, next)
		fmt.Fprintf(text, "r%[1]d:\n  guard t%[1]d, %s h%[1]d\nt%[1]d:\n%[3]s  leave %s\n%s", i, kind, work(fmt.Sprint(i)), next, block)
	}
	fmt.Fprintf(text, "r%d:\n  jump done\n", n)
}

// nest is n regions, each inside the one before.
func nest(text *strings.Builder, n int) {
	for i := range n {
		after := fmt.Sprint("after", i)
		kind, block := handler(i, after)
		fmt.Fprintf(text, "r%[1]d:\n  guard t%[1]d, %s h%[1]d\nt%[1]d:\n%[3]s  jump r%d\n%s", i, kind, work(fmt.Sprint(i)), i+1, block)
		fmt.Fprintf(text, "after%d:\n%s  leave %s\n", i+1, work(fmt.Sprint(i, "b")), after)
	}
	fmt.Fprintf(text, "r%[1]d:\n  jump after%[1]d\nafter0:\n  jump done\n", n)
}

// exits is one try that is left through its finally for n places.
func exits(text *strings.Builder, n int) {
	kind, block := handler(0, "")
	fmt.Fprintf(text, "r0:\n  guard t0, %s h0\n%s", kind, block)
	for i := range n {
		fmt.Fprintf(text, "t%[1]d:\n%s  branch %%w%[1]d, t%[3]d, out%[1]d\nout%[1]d:\n  leave e%[1]d\n", i, work(fmt.Sprint(i)), i+1)
		fmt.Fprintf(text, "e%[1]d:\n  %%v%[1]d = get $x\n  %%u%[1]d = get $y\n  %%m%[1]d = mul i64 %%u%[1]d, %d\n", i, i+2)
		fmt.Fprintf(text, "  %%s%[1]d = add i64 %%v%[1]d, %%m%[1]d\n  set $y, %%s%[1]d\n  jump done\n", i)
	}
	fmt.Fprintf(text, "t%d:\n  jump t0\n", n)
}

// liveLocals is n locals that are all live across n try/catches in sequence.
func liveLocals(text *strings.Builder, n int) {
	text.WriteString("r0:\n")
	for i := range n {
		fmt.Fprintf(text, "  local $l%[1]d i64\n  %%first%[1]d = call @work(%[1]d)\n  set $l%[1]d, %%first%[1]d\n", i)
	}
	text.WriteString("  jump g0\n")
	for i := range n {
		fmt.Fprintf(text, "g%[1]d:\n  guard t%[1]d, catch @Exception h%[1]d\n", i)
		fmt.Fprintf(text, "t%[1]d:\n  %%w%[1]d = call @work(%[1]d)\n  leave g%d\n", i, i+1)
		fmt.Fprintf(text, "h%[1]d:\n  store i64 @seen, %[1]d\n  leave g%d\n", i, i+1)
	}
	fmt.Fprintf(text, "g%d:\n", n)
	for i := range n {
		fmt.Fprintf(text, "  %%last%[1]d = get $l%[1]d\n  %%sum%[1]d = get $y\n  %%more%[1]d = add i64 %%sum%[1]d, "+
			"%%last%[1]d\n  set $y, %%more%[1]d\n", i)
	}
	text.WriteString("  jump done\n")
}

// fanIn is n edges into one block with a phi. The optimizer removes every other one, whose branch
// is never taken, and redirects the rest past their empty blocks.
func fanIn(text *strings.Builder, n int) {
	for i := range n {
		condition := "0"
		if i%2 == 0 {
			condition = fmt.Sprint("%w", i)
		}
		fmt.Fprintf(text, "r%[1]d:\n%s  set $y, %%w%[1]d\n  branch %[3]s, out%[1]d, r%[4]d\nout%[1]d:\n  jump done\n", i,
			work(fmt.Sprint(i)), condition, i+1)
	}
	fmt.Fprintf(text, "r%d:\n  jump done\n", n)
}

// throws is one try with n calls, whose catch reads what each of them left in $x.
func throws(text *strings.Builder, n int) {
	kind, block := handler(1, "done")
	fmt.Fprintf(text, "r0:\n  guard t0, %s h1\n%st0:\n", kind, block)
	for i := range n {
		text.WriteString(work(fmt.Sprint(i)))
	}
	text.WriteString("  leave done\n")
}

// caughtLocals is one try that sets n locals between 2n calls, and whose catch reads them all.
func caughtLocals(text *strings.Builder, n int) {
	text.WriteString("r0:\n  guard t0, catch @Exception h0\nt0:\n")
	for i := range n {
		fmt.Fprintf(text, "  local $l%[1]d i64\n  call @work(0)\n  %%w%[1]d = call @work(%[1]d)\n  set $l%[1]d, %%w%[1]d\n", i)
	}
	text.WriteString("  leave done\nh0:\n")
	for i := range n {
		fmt.Fprintf(text, "  %%last%[1]d = get $l%[1]d\n  call @work(%%last%[1]d)\n", i)
	}
	text.WriteString("  leave done\n")
}
