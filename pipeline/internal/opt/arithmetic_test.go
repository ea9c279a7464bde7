package opt_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/verify/fuzz"
	"ehlab/reprs"
)

// Folding and range analysis go wrong at the ends of the integers, where general programs seldom
// are. These programs live there, and the interpreter says what they must print.
func TestArithmeticAtTheLimits(t *testing.T) {
	for seed := range uint64(*programs) {
		text := limitsProgram(seed)
		verdict, err := fuzz.Judge(t.Context(), text, fuzz.Setup{Encoding: reprs.All()[0]})
		require.NoError(t, err, "seed %d", seed)
		if verdict.Failed() {
			expected, actual := verdict.Describe()
			t.Fatalf("seed %d\nexpected: %s\nactual: %s\n%s", seed, expected, actual, text)
		}
	}
}

var (
	limits32 = strings.Fields("0 0 1 1 -1 -1 2 -2 3 4 7 8 31 32 255 256 65535 2147483647 2147483646 -2147483648 -2147483647")
	limits64 = append(strings.Fields("63 64 4294967295 4294967296 9223372036854775807 9223372036854775806 -9223372036854775808"),
		limits32...)

	binaryOps = strings.Fields("add add add sub sub mul and and or xor div udiv rem urem " +
		"add.ovf sub.ovf mul.ovf uadd.ovf usub.ovf umul.ovf")
	relations = strings.Fields("eq ne lt le gt ge lt le gt ge ult ule ugt uge")
)

// limitsWriter writes one function over integers of one type. Its checksum takes in every value.
type limitsWriter struct {
	*rand.Rand
	*strings.Builder
	t      string
	limits []string
	values []string // those in scope
	names  int
}

func limitsProgram(seed uint64) string {
	const functions, calls = 40, 40
	random, text, main := rand.New(rand.NewPCG(seed, 1)), new(strings.Builder), new(strings.Builder)
	text.WriteString("data @sum size 8\n")
	for i := range functions {
		w := limitsWriter{Rand: random, Builder: text, t: "i32", limits: limits32, values: []string{"%a", "%b"}}
		if i%3 == 0 {
			w.t, w.limits = "i64", limits64
		}
		w.function(i)
		for range calls {
			fmt.Fprintf(main, "  call @f%d(%s, %s)\n", i, w.pick(w.limits), w.pick(w.limits))
		}
		fmt.Fprintf(main, "  %%sum%[1]d = load i64 @sum\n  call @print(%%sum%[1]d)\n", i)
	}
	return text.String() + "func @main() {\n" + main.String() + "  return\n}\n" + checksum
}

const checksum = `func @note(%x i64) noinline {
  %old = load i64 @sum
  %scaled = mul i64 %old, 1000003
  %new = add i64 %scaled, %x
  store i64 @sum, %new
  return
}
`

func (w *limitsWriter) pick(from []string) string { return from[w.IntN(len(from))] }

func (w *limitsWriter) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *limitsWriter) name(prefix string) string {
	w.names++
	return fmt.Sprint(prefix, w.names)
}

func (w *limitsWriter) define(format string, args ...any) string {
	v := w.name("%v")
	w.line("  %s = %s", v, fmt.Sprintf(format, args...))
	return v
}

// variable favours the newest values, so that they build on each other.
func (w *limitsWriter) variable() string { return w.pick(w.values[w.IntN(len(w.values)):]) }

func (w *limitsWriter) operand() string {
	if w.IntN(2) == 0 {
		return w.pick(w.limits) + ":" + w.t
	}
	return w.pick(w.values)
}

func (w *limitsWriter) function(i int) {
	w.line("func @f%d(%%a %[2]s, %%b %[2]s) noinline {", i, w.t)
	w.line("  local $fuel i32\n  local $i0 %[1]s\n  local $i1 %[1]s\n  local $i2 %[1]s\n  guard try, catch failed\ntry:", w.t)
	w.statements(0)
	w.line("  leave end\nfailed:\n  call @note(-77)\n  leave end\nend:\n  return\n}")
}

func (w *limitsWriter) statements(depth int) {
	outer := len(w.values)
	for range 1 + w.IntN(5) {
		switch choice := w.IntN(10); {
		case choice < 2 && depth < 3:
			w.conditional(depth)
		case choice < 3 && depth < 3:
			w.loop(depth)
		case choice < 4:
			w.line("  boundscheck %s, %s", w.variable(), w.operand())
		case choice < 5:
			w.note("i32", w.comparison(w.variable()))
		default:
			w.values = append(w.values, w.expression())
			w.note(w.t, w.values[len(w.values)-1])
		}
	}
	w.values = w.values[:outer]
}

func (w *limitsWriter) note(t, v string) {
	if t == "i32" {
		v = w.define("sext i64 %s", v)
	}
	w.line("  call @note(%s)", v)
}

func (w *limitsWriter) comparison(x string) string {
	return w.define("cmp %s %s, %s", w.pick(relations), x, w.operand())
}

func (w *limitsWriter) expression() string {
	switch x := w.variable(); w.IntN(10) {
	case 0:
		return w.define("%s %s %s, %s", w.pick([]string{"shl", "shr", "ushr", "rotl"}), w.t, x, w.pick(limits32))
	case 1:
		return w.define("%s %s %s", w.pick([]string{"neg", "not"}), w.t, x)
	case 2:
		return w.define("select %s %s, %s, %s", w.t, w.comparison(x), w.operand(), w.operand())
	case 3:
		if w.t == "i32" {
			return w.define("narrow %s %s", w.pick([]string{"i8", "u8", "i16", "u16"}), x)
		}
		return w.define("%s i64 %s", w.pick([]string{"sext", "zext"}), w.define("trunc i32 %s", x))
	case 4:
		return w.define("%s %s %s, %s", w.pick(binaryOps), w.t, w.operand(), w.operand())
	default:
		return w.define("%s %s %s, %s", w.pick(binaryOps), w.t, x, w.operand())
	}
}

func (w *limitsWriter) conditional(depth int) {
	yes, no, join := w.name("yes"), w.name("no"), w.name("join")
	w.line("  branch %s, %s, %s", w.comparison(w.variable()), yes, no)
	for _, label := range []string{yes, no} {
		w.line("%s:", label)
		w.statements(depth + 1)
		w.line("  jump %s", join)
	}
	w.line("%s:", join)
}

// loop counts by a small step, and may wrap round. It throws once the function has run enough rounds.
func (w *limitsWriter) loop(depth int) {
	head, body, done := w.name("head"), w.name("body"), w.name("done")
	w.line("  set $i%d, %s\n  jump %s\n%[3]s:", depth, w.operand(), head)
	counter := w.define("get $i%d", depth)
	w.line("  branch %s, %s, %s\n%[2]s:", w.comparison(counter), body, done)
	rounds := w.define("add i32 %s, 1", w.define("get $fuel"))
	w.line("  set $fuel, %s\n  check overflow %s", rounds, w.define("cmp gt %s, 12", rounds))
	w.values = append(w.values, counter)
	w.statements(depth + 1)
	next := w.define("%s %s %s, %s", w.pick([]string{"add", "add", "sub", "add.ovf"}), w.t, counter,
		w.pick([]string{"1", "1", "-1", "2", "%b"}))
	w.line("  set $i%d, %s\n  jump %s\n%s:", depth, next, head, done)
}
