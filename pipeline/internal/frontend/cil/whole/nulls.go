package whole

import (
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/ir"
)

// `this` may be null (II.15.2), and so may a byref, but in most programs none ever is. The translator
// checks them like any other reference, and dropNullChecks then removes the checks that no null can reach:
//
//	void Main() { int x; Inc(ref x); }    Inc keeps no check, unless something also calls
//	void Inc(ref int r) { r++; }          Inc(ref Unsafe.NullRef<int>())
//
// It follows null through the whole program, ignoring the order of instructions. Whatever is loaded from
// memory may be null. Other objects than `this` are not followed across calls: their checks are the optimizer's.

// carrier is a place through which null can travel. The zero carrier is where it comes from.
type carrier struct {
	owner ir.Symbol // a function; or a selector, which stands for all of its functions
	role  role
	index int32 // of a parameter, or a local's ID
}

type role uint8

const (
	_ role = iota
	parameterRole
	resultRole
	localRole
)

func parameterOf(owner ir.Symbol, i int) carrier { return carrier{owner, parameterRole, int32(i)} }

func resultOf(owner ir.Symbol) carrier { return carrier{owner, resultRole, 0} }

func localOf(f *ir.Func, l *ir.Local) carrier { return carrier{f, localRole, l.ID} }

// nullFlow is the graph of carriers.
type nullFlow struct {
	edges   map[carrier][]carrier
	hasThis map[*ir.Func]bool // those whose first parameter is an object that is `this`
	reached map[carrier]bool
}

func dropNullChecks(l *symbols.Linker) {
	n := nullFlow{edges: map[carrier][]carrier{}, hasThis: map[*ir.Func]bool{}, reached: map[carrier]bool{}}
	for m, f := range l.Funcs {
		n.hasThis[f] = m.Signature().HasThis && !m.Owner.IsValue()
	}
	for _, f := range l.Module.Funcs {
		n.addFunction(f)
	}
	for _, class := range l.Module.Classes {
		for _, method := range class.Methods {
			n.addOverride(method)
		}
	}
	for _, use := range l.Calls.Pointers {
		n.addPointer(use)
	}
	n.spread()
	for _, f := range l.Module.Funcs {
		n.apply(f)
	}
}

func (n *nullFlow) connect(from, to carrier) { n.edges[from] = append(n.edges[from], to) }

// follows reports whether null is followed into a parameter.
func (n *nullFlow) follows(f *ir.Func, i int) bool {
	return f.Params[i] == ir.Ptr || i == 0 && n.hasThis[f]
}

// source is the carrier that v comes from. It is not found if v is never null.
func (n *nullFlow) source(f *ir.Func, v *ir.Value) (c carrier, found bool) {
	switch {
	case emit.IsNonNull(v):
		return carrier{}, false
	case v.Op == ir.OpAdd || v.Op == ir.OpSub:
		// A field or an element of what has been checked. The core library's pointers are such too.
		return carrier{}, v.Type != ir.Ptr && !f.Runtime
	case v.Op == ir.OpParam && n.follows(f, int(v.Imm)):
		return parameterOf(f, int(v.Imm)), true
	case v.Op == ir.OpGet:
		return localOf(f, v.Local), true
	case v.Type == ir.Ptr && symbols.CalleeOf(v) != nil:
		return resultOf(symbols.CalleeOf(v)), true
	}
	return carrier{}, true
}

func (n *nullFlow) addFunction(f *ir.Func) {
	if f.IsExternal() {
		n.connect(carrier{}, resultOf(f))
		return
	}
	for _, l := range f.Locals {
		if l.Type.IsWord() && !l.Uninit && (l.Type != ir.Ptr || isReadUnset(f, l)) {
			n.connect(carrier{}, localOf(f, l))
		}
	}
	checkedIn := make([]*ir.Block, f.NumValues()) // by value ID: the last block that has checked it
	for _, b := range f.Blocks {
		flow := func(v *ir.Value, to carrier) {
			if from, found := n.source(f, v); found && checkedIn[v.ID] != b {
				n.connect(from, to)
			}
		}
		for _, v := range b.Values {
			switch callee := symbols.CalleeOf(v); {
			case v.Op == ir.OpNullCheck:
				checkedIn[v.Args[0].ID] = b
			case v.Op == ir.OpSet && v.Local.Type.IsWord():
				flow(v.Args[0], localOf(f, v.Local))
			case v.Op == ir.OpAddr && v.Local.Type.IsWord():
				n.connect(carrier{}, localOf(f, v.Local))
			case v.Op == ir.OpReturn && f.Result == ir.Ptr:
				flow(v.Args[0], resultOf(f))
			case callee != nil:
				for i, arg := range symbols.ArgumentsOf(v) {
					if arg.Type.IsWord() {
						flow(arg, parameterOf(callee, i))
					}
				}
			}
		}
	}
}

// maxSearchedLocals bounds the locals of a function for which isReadUnset walks the graph.
const maxSearchedLocals = 256

// isReadUnset reports whether some path may read the zero that l starts with.
func isReadUnset(f *ir.Func, l *ir.Local) bool {
	if l.ID >= maxSearchedLocals {
		return true
	}
	seen := make([]bool, f.NumBlocks())
	for work := []*ir.Block{f.Entry()}; len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if seen[b.ID] {
			continue
		}
		seen[b.ID] = true
		use := firstUse(b, l)
		if use == nil {
			work = append(work, b.Succs...)
		} else if use.Op != ir.OpSet {
			return true
		}
	}
	return false
}

func firstUse(b *ir.Block, l *ir.Local) *ir.Value {
	for _, v := range b.Values {
		if v.Local == l {
			return v
		}
	}
	return nil
}

func (n *nullFlow) addOverride(m ir.Method) {
	for i := range m.Func.Params {
		if n.follows(m.Func, i) {
			n.connect(parameterOf(m.Selector, i), parameterOf(m.Func, i))
		}
	}
	if m.Func.Result == ir.Ptr {
		n.connect(resultOf(m.Func), resultOf(m.Selector))
	}
}

// addPointer lets null into the parameters of what may be called from anywhere.
func (n *nullFlow) addPointer(use symbols.PointerUse) {
	for i := range use.Params {
		if i > 0 || !use.Bound {
			n.connect(carrier{}, parameterOf(use.Target, i))
		}
	}
}

func (n *nullFlow) spread() {
	n.reached[carrier{}] = true
	for work := []carrier{{}}; len(work) > 0; {
		from := work[len(work)-1]
		work = work[:len(work)-1]
		for _, to := range n.edges[from] {
			if !n.reached[to] {
				n.reached[to] = true
				work = append(work, to)
			}
		}
	}
}

func (n *nullFlow) mayBeNull(f *ir.Func, v *ir.Value) bool {
	from, found := n.source(f, v)
	return found && n.reached[from]
}

// apply also marks what is not null, for the checks that inlining will bring in.
func (n *nullFlow) apply(f *ir.Func) {
	dropped := false
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			switch {
			case v.Op == ir.OpNullCheck && !n.mayBeNull(f, v.Args[0]):
				v.Delete()
				dropped = true
			case v.Op == ir.OpParam && v.Type == ir.Ref:
				v.NonNull = !n.mayBeNull(f, v)
			case v.Op == ir.OpAdd && v.Type == ir.Ptr && v.Args[1].Op == ir.OpConst:
				v.NonNull = v.Args[1].Imm > 0
			}
		}
	}
	if dropped {
		f.Sweep()
	}
}
