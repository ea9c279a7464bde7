package gen

import (
	"fmt"
	"strings"
)

// statement is one thing that a function may do.
type statement struct {
	weight int
	write  func(*function)
	traits traits
}

type traits uint8

const (
	nests  traits = 1 << iota // it holds other statements
	guards                    // it always opens a region, or calls something that may be inlined with one
	// baits marks a statement that sets up what backward and code-moving passes get wrong.
	baits
)

// statements is filled in by init, because its entries refer back to it.
var statements []statement

func init() {
	statements = []statement{
		{22, (*function).assign, 0}, {8, (*function).print, 0}, {10, (*function).store, 0},
		{2, (*function).copyRecord, 0}, {2, (*function).assignObject, 0}, {1, (*function).assignArray, 0},
		{1, (*function).alloca, 0}, {9, (*function).call, 0}, {2, (*function).virtualCall, 0},
		{4, (*function).mayFault, 0}, {7, (*function).mayThrow, 0}, {7, (*function).mayExit, 0},
		{6, (*function).conditional, nests}, {2, (*function).multiway, nests}, {3, (*function).pressure, nests},
		{6, (*function).countedLoop, nests}, {3, (*function).arrayLoop, nests}, {2, (*function).retryLoop, nests | guards},
		{3, (*function).ranges, 0}, {2, (*function).wrappingLoop, nests}, {2, (*function).flag, nests},
		{3, (*function).pointer, 0}, {2, (*function).replacement, guards},
		{3, (*function).watchedRegion, nests | guards}, {1, (*function).watchedRetry, nests | guards},
		{1, (*function).tangledLoop, nests}, {14, (*function).tryCatch, nests | guards}, {14, (*function).tryCleanup, nests | guards},
		{12, (*function).dialect, nests | guards},
		{9, (*function).storesAround, nests | baits}, {4, (*function).promotableLoop, nests | baits},
		{4, (*function).equalTails, nests | baits}, {3, (*function).testedFlag, nests | baits},
		{3, (*function).shortLives, nests | baits}, {3, (*function).repeatedOperation, nests | baits},
		{3, (*function).heldValues, nests | baits},
	}
}

// weightOf draws how often one function writes s.
func (p *program) weightOf(s statement) int {
	weight := s.weight * pick(p, 0, 1, 1, 1, 3)
	switch {
	case p.profile.Flat && s.traits&guards != 0:
		return 0
	case p.profile.Small && s.traits&baits != 0:
		return 3 * weight
	}
	return weight
}

const maxNesting = 9

func (f *function) statement() {
	f.budget--
	f.cost += f.trips
	total := 0
	for _, w := range f.weights {
		total += w
	}
	i := 0
	for n := f.IntN(total); n >= f.weights[i]; i++ {
		n -= f.weights[i]
	}
	if statements[i].traits&nests != 0 && (len(f.contexts) > maxNesting || f.budget < -2) {
		i = 0
	}
	statements[i].write(f)
}

// body writes a few statements.
func (f *function) body() {
	if f.chance(4) {
		return
	}
	f.statement()
	for n := f.IntN(4); n > 0 && f.budget > -4; n-- {
		f.statement()
	}
}

func (f *function) assign() {
	k := pick(f, f.scalars...)
	f.assignFrom(f.expression(k, pick(f, 1, 1, 2)), k)
}

// assignFrom makes x matter, by way of a local.
func (f *function) assignFrom(x string, k kind) {
	l, ok := f.choose(f.locals, k)
	if !ok {
		l = f.locals[0]
		x = f.convert(x, k, l.kind)
	}
	if f.chance(40) {
		x = f.value("add %s %s, %s", l.kind, f.value("get %s", l.name), x)
	}
	f.emit("set %s, %s", l.name, x)
	if f.inside(inFilter) {
		f.mark(FilterWritesLocal)
	}
}

func (f *function) print() {
	if f.quiet {
		f.assign()
		return
	}
	k := pick(f, f.scalars...)
	f.show(f.expression(k, f.IntN(2)), k)
}

// afford charges the open block with a cost, if the function can still bear it.
func (f *function) afford(cost int) bool {
	if f.cost+cost*f.trips > costLimit {
		return false
	}
	f.cost += cost * f.trips
	return true
}

func (f *function) call() {
	if len(f.callees) == 0 {
		f.print()
	} else if callee := pick(f, f.callees[:1+f.IntN(len(f.callees))]...); f.afford(callee.cost) {
		if result := f.callTo(callee, nil); callee.result != none {
			f.assignFrom(f.offer(result, callee.result), callee.result)
		}
	}
}

// callTo calls with the arguments given, and makes up the rest.
func (f *function) callTo(callee *signature, args []string) (result string) {
	for _, k := range callee.params[len(args):] {
		args = append(args, f.argument(k))
	}
	if len(args) > 6 {
		f.mark(ManyArguments)
	}
	text := fmt.Sprintf("call @%s(%s)", callee.name, strings.Join(args, ", "))
	if callee.result == none {
		f.emit("%s", text)
		return ""
	}
	return f.value("%s", text)
}

func (f *function) virtualCall() {
	if f.methodCost == 0 || !f.afford(f.methodCost) {
		return
	}
	o := f.object()
	f.emit("nullcheck %s", o)
	f.mark(VirtualCall)
	f.assignFrom(f.value("calli i32 %s(%s, %s)", f.value("method @visit, %s", o), f.leaf(i32), o), i32)
}

// mayFault puts a check that often fails between two effects.
func (f *function) mayFault() {
	pick(f, f.assign, f.store)()
	if !f.inside(inTry) && f.chance(70) {
		return
	}
	switch f.IntN(4) {
	case 3:
		k := f.integerKind()
		least := f.value("shl %s %s, -1", k, f.leaf(k))
		f.offer(f.value("%s %s %s, %s", pick(f, "div", "rem"), k, least, f.value("or %s %s, -3", k, f.leaf(k))), k)
	case 0:
		f.emit("check %s %s", pick(f, "null", "bounds", "divide", "overflow"), f.rarely())
	case 1:
		f.emit("boundscheck %s, 3", f.value("and i32 %s, 3", f.leaf(i32)))
	default:
		f.offer(f.value("div i32 %s, %s", f.leaf(i32), f.value("and i32 %s, 3", f.leaf(i32))), i32)
	}
	pick(f, f.assign, f.store)()
}

// pressure keeps many values alive across other statements.
func (f *function) pressure() {
	held := make([]variable, 3+f.IntN(14))
	for i := range held {
		k := pick(f, f.scalars...)
		held[i] = variable{name: f.value("add %s %s, %d", k, f.leaf(k), i+1), kind: k}
	}
	if f.profile.Flat {
		f.body()
	} else {
		pick(f, f.tryCleanup, f.tryCatch, f.body)()
	}
	if len(held) >= 12 {
		f.mark(HighPressure)
	}
	sum := "0"
	for _, v := range held {
		sum = f.mix(sum, v.name, v.kind)
	}
	f.assignFrom(sum, i64)
}
