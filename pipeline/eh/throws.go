package eh

import (
	"slices"

	"ehlab/pipeline/ir"
)

// Landings knows, for a function whose guards are gone, where the throw edges must lead.
type Landings struct {
	byRegion []*ir.Block
}

// ReplaceGuards is the first step of an encoding that starts an exception's edge at the code that
// throws. It removes f's guards, and gives each region one landing. That is its pad if it has one
// that always runs, and otherwise a new block that picks the catch, with edges of the given kind.
//
// The caller then gives a throw edge to each block for which Of is not nil, the picks among them.
func ReplaceGuards(f *ir.Func, kind ir.EdgeKind) Landings {
	isolateFilters(f)
	f.RemoveGuards()
	landings := Landings{make([]*ir.Block, f.NumRegions())}
	for _, r := range f.Regions {
		landings.byRegion[r.ID] = r.Handlers[0].Entry
		if !r.Handlers[0].IsCleanup() && (len(r.Handlers) > 1 || !r.CatchesAll()) {
			landings.byRegion[r.ID] = newPick(f, r, kind)
		}
	}
	return landings
}

// Of is where b's throw edge must lead; nil if b cannot throw, or throws to no handler in its function.
func (l Landings) Of(b *ir.Block) *ir.Block {
	if !b.MayThrow() {
		return nil
	}
	if try := b.Scope.Try(); try != nil {
		return l.byRegion[try.Region.ID]
	}
	return nil
}

// newPick hangs a filter on a virtual edge. It runs in the first pass, before any edge is taken.
func newPick(f *ir.Func, r *ir.Region, kind ir.EdgeKind) *ir.Block {
	pick := f.NewBlock(r.Outer)
	pick.End(ir.OpPick, nil)
	pick.Region = r
	for _, h := range r.Handlers {
		if kind == ir.EdgeVirtual || h.Kind == ir.ScopeFilter {
			pick.AddVirtualEdge(h.Entry)
		} else {
			pick.AddEdge(h.Entry)
		}
	}
	return pick
}

// isolateFilters passes through a local each value that a filter takes from outside itself, as
// LLVM's localescape does. No edge could carry it there.
func isolateFilters(f *ir.Func) {
	if !HasFilter(f) {
		return
	}
	escaped := map[*ir.Value]*ir.Local{}
	for _, b := range f.Blocks {
		filter := b.Scope.Filter()
		if filter == nil {
			continue
		}
		for _, v := range slices.Clone(b.Values) {
			for i, arg := range v.Args {
				if arg.Op.IsLiteral() || arg.Block.Scope.Filter() == filter {
					continue
				}
				if escaped[arg] == nil {
					escaped[arg] = escape(arg)
				}
				get := f.NewValue(ir.OpGet, arg.Type)
				get.Local = escaped[arg]
				v.Args[i] = get
				if v.Op == ir.OpPhi {
					b.Preds[i].Append(get)
				} else {
					b.Insert(slices.Index(b.Values, v), get)
				}
			}
		}
	}
}

// escape writes v to a new local as soon as it is defined.
func escape(v *ir.Value) *ir.Local {
	b := v.Block
	set := b.Func.NewValue(ir.OpSet, ir.Void, v)
	set.Local = b.Func.NewLocal("", v.Type)
	set.Local.Uninit = true
	b.Insert(max(slices.Index(b.Values, v)+1, len(b.Phis())), set)
	return set.Local
}

// SkipCleanup is the part of RemoveRegion that concerns throw edges. It sends the exceptions that
// land at r's empty finally or fault straight on, to where its unwind block would send them.
func SkipCleanup(r *ir.Region) {
	pad := r.Handlers[0].Entry
	if pad == nil {
		return // no exception lands there
	}
	unwind := UnwindAfter(ResumeOfEmpty(r))
	switch {
	case unwind.Landing() == nil:
		removeWaysInto(pad)
	case unwind.ThrowEdge().Kind() == ir.EdgeVirtual:
		for len(pad.Preds) > 0 {
			e := pad.In(len(pad.Preds) - 1)
			e.From.Redirect(e.Index, unwind.Landing())
		}
	default:
		// The pad stays on the way, since the next landing may use its phis.
		next := unwind.SplitEdge(unwind.ThrowEdge().Index)
		unwind.ThrowEdge().Remove()
		unwind.Term().Reset(ir.OpJump)
		unwind.Region = nil
		unwind.AddEdge(next)
		unwind.In(0).Remove()
		pad.Redirect(0, unwind)
	}
}

// removeWaysInto removes the throw edges that lead to b, directly or through the blocks that split them.
func removeWaysInto(b *ir.Block) {
	for j := len(b.Preds) - 1; j >= 0; j-- {
		if e := b.In(j); e.IsThrow() {
			e.Remove()
		} else {
			removeWaysInto(e.From)
		}
	}
}
