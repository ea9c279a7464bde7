package gen

import (
	"strconv"
)

var (
	edges32 = []string{"-1", "255", "256", "-128", "65535", "32768", "31", "32", "33", "1000003", "2147483647", "-2147483648"}
	edges64 = []string{
		"-1", "63", "64", "2147483648", "4294967295", "-4294967296", "9223372036854775807", "-9223372036854775808", "6364136223846793005",
	}
	floats     = []string{"0", "-0", "1", "-1", "0.5", "2", "2.5", "-3.5", "0.1", "1e10", "-2147483649", "9.3e18", "1e-40", "3e38"}
	conditions = []string{"eq", "ne", "lt", "le", "gt", "ge", "ult", "ule", "ugt", "uge"}
)

func (f *function) constant(k kind) string {
	switch {
	case k.isFloat():
		return pick(f, floats...) + ":" + string(k)
	case f.chance(75):
		return strconv.Itoa(f.IntN(12)-2) + ":" + string(k)
	case k == i64 && f.chance(60):
		return pick(f, edges64...) + ":i64"
	}
	return pick(f, edges32...) + ":" + string(k)
}

// expression emits a scalar computation of up to so many levels of operators, and returns its operand.
func (f *function) expression(k kind, levels int) string {
	if levels == 0 || f.chance(20) {
		return f.leaf(k)
	}
	sub := func(k kind) string { return f.expression(k, levels-1) }
	switch n := f.IntN(100); {
	case n < 6:
		return f.shared(k, "select %s %s, %s, %s", k, f.condition(), sub(k), sub(k))
	case n < 16:
		if from := pick(f, f.scalars...); from != k {
			return f.convert(sub(from), from, k)
		}
	case n < 24:
		if again, ok := f.choose(f.values, k); ok && again.recipe != "" {
			return f.shared(k, "%s", again.recipe)
		}
	}
	if k.isFloat() {
		return f.floatOperation(k, sub)
	}
	return f.integerOperation(k, sub)
}

func (f *function) leaf(k kind) string {
	if f.chance(f.memory) {
		if k == i32 && f.chance(5) {
			return f.shared(k, "load %s @table+%d !const", pick(f, "i32", "u8", "i16"), f.IntN(5))
		}
		return f.load(k)
	}
	if l, ok := f.choose(f.locals, k); ok && f.chance(60) {
		return f.shared(k, "get %s", l.name)
	}
	if v, ok := f.choose(f.values, k); ok && f.chance(75) {
		return v.name
	}
	if v, ok := f.choose(f.values, i32); ok && k != i32 && f.chance(50) {
		return f.convert(v.name, i32, k)
	}
	return f.constant(k)
}

// operand is often a constant, as right-hand sides are.
func (f *function) operand(k kind, sub func(kind) string) string {
	if f.chance(35) {
		return f.constant(k)
	}
	return sub(k)
}

func (f *function) floatOperation(k kind, sub func(kind) string) string {
	switch n := f.IntN(100); {
	case n < 70:
		return f.shared(k, "%s %s %s, %s", pick(f, "add", "sub", "mul", "div"), k, sub(k), f.operand(k, sub))
	case n < 75:
		return f.shared(k, "bitcast %s %s", k, sub(bitsOf(k)))
	}
	return f.shared(k, "%s %s %s", pick(f, "neg", "abs", "sqrt", "floor", "ceil", "roundzero", "roundeven"), k, sub(k))
}

func bitsOf(k kind) kind {
	if k == f32 {
		return i32
	}
	return i64
}

func (f *function) integerOperation(k kind, sub func(kind) string) string {
	switch n := f.IntN(100); {
	case n < 12:
		return f.shared(k, "%s %s %s, %s", pick(f, "shl", "shr", "ushr", "rotl"), k, sub(k), f.operand(i32, sub))
	case n < 17:
		return f.shared(k, "%s %s %s", pick(f, "neg", "not", "popcount", "clz"), k, sub(k))
	case n < 28:
		return f.division(k, sub(k), f.operand(k, sub))
	case n < 35:
		return f.checked(k, sub(k), f.operand(k, sub))
	case n < 40 && k == i32:
		return f.shared(k, "narrow %s %s", pick(f, "i8", "u8", "i16", "u16"), sub(k))
	case n < 44 && k == i32:
		return f.condition()
	}
	return f.shared(k, "%s %s %s, %s", pick(f, "add", "add", "add", "sub", "mul", "and", "or", "xor"), k, sub(k), f.operand(k, sub))
}

// risky says whether to let a check fail. That is rare where nothing in the function would notice,
// since it cuts the rest of the function off.
func (f *function) risky() bool {
	if f.inside(inTry) {
		return f.chance(f.faults + 10)
	}
	return f.chance(f.faults / 8)
}

func (f *function) division(k kind, x, y string) string {
	switch {
	case f.risky():
		y = pick(f, y, f.value("and %s %s, 3", k, y))
	case f.chance(50):
		y = pick(f, "1", "2", "3", "7", "8", "10", "-2", "-5", "641", "1024", "2147483647", "-2147483648")
	default:
		y = f.value("or %s %s, 1", k, y)
	}
	return f.shared(k, "%s %s %s, %s", pick(f, "div", "rem", "udiv", "urem"), k, x, y)
}

func (f *function) checked(k kind, x, y string) string {
	op := pick(f, "add", "sub", "mul", "uadd", "umul", "usub")
	if !f.risky() {
		x, y = f.value("or %s %s, 256", k, f.value("and %s %s, 4095", k, x)), f.value("and %s %s, 255", k, y)
	}
	return f.shared(k, "%s.ovf %s %s, %s", op, k, x, y)
}

func (f *function) convert(x string, from, to kind) string {
	op := "trunc"
	switch {
	case from == to:
		return x
	case from.isFloat() && to.isFloat():
		op = "fcast"
	case from.isFloat():
		op = "ftoi"
	case to.isFloat():
		op = "itof"
	case to == i64:
		op = pick(f, "sext", "zext")
	}
	return f.shared(to, "%s %s %s", op, to, x)
}

// condition is an i32 that is zero about half of the time.
func (f *function) condition() string {
	if e, ok := f.choose(f.values, thrown); ok && f.chance(20) {
		return f.shared(i32, "isinst %s, %s", pick(f, caught...), e.name)
	}
	if f.chance(f.memory / 4) {
		return f.testObject()
	}
	k := pick(f, f.scalars...)
	if !k.isFloat() && f.chance(35) {
		return f.shared(i32, "cmp %s %s, 0", pick(f, "eq", "ne"), f.value("and %s %s, %d", k, f.leaf(k), 1<<f.IntN(3)))
	}
	return f.shared(i32, "cmp %s %s, %s", pick(f, conditions...), f.leaf(k), f.operand(k, f.leaf))
}

// rarely is an i32 that is not zero about a quarter of the time.
func (f *function) rarely() string {
	return f.value("cmp eq %s, %d", f.value("and i32 %s, 3", f.leaf(i32)), f.IntN(4))
}

// printable is an i64 that tells any two scalars apart, except two NaNs.
func (f *function) printable(x string, k kind) string {
	if k.isFloat() {
		bits := bitsOf(k)
		x, k = f.value("select %s %s, %s, -1", bits, f.value("cmp eq %s, %s", x, x), f.value("bitcast %s %s", bits, x)), bits
	}
	if k == i32 {
		return f.value("sext i64 %s", x)
	}
	return x
}

func (f *function) show(x string, k kind) { f.emit("call @print(%s)", f.printable(x, k)) }

func (f *function) mix(sum, x string, k kind) string {
	if sum != "0" {
		sum = f.value("mul i64 %s, 31", sum)
	}
	return f.value("add i64 %s, %s", sum, f.printable(x, k))
}

// argument is a value of any kind but thrown.
func (f *function) argument(k kind) string {
	switch k {
	case record:
		base := f.recordBase(f.exposes)
		return f.value("add ptr %s, %d", base.pointer, base.offset)
	case cell:
		if l, ok := f.choose(f.locals, i32); ok && f.exposes {
			f.mark(ExposedLocal)
			return "&" + l.name[1:]
		}
		return pick(f, "@g", "@h")
	case depth:
		return f.value("and i32 %s, %d", f.leaf(i32), maxDepth)
	case object:
		return f.object()
	case array:
		return f.array(f.arrayLocal("i32"))
	}
	return f.expression(k, 1)
}
