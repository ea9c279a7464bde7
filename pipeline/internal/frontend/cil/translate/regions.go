package translate

import (
	"cmp"
	"slices"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// maxRegionDepth bounds how deeply a method's trys and handlers nest.
const maxRegionDepth = 2000

// scope is a try, a filter or a handler of the IL, or the whole method, which has no parent.
type scope struct {
	meta.Range
	kind   ir.ScopeKind
	class  meta.Token // of a catch without a filter
	region *region
	parent *scope

	ir        *ir.Scope
	exception *ir.Value
	// routes holds the blocks in this scope through which leaves from inside it pass on their way to a target.
	routes map[*block]*ir.Block
}

// region is a try with its catches, or with its one finally or fault.
type region struct {
	number   int // in the order of the clauses
	try      *scope
	handlers []*scope

	ir    *ir.Region
	guard *ir.Block
	// A catch may leave to the middle of its own try. It sets door to 1 + an index into entries,
	// and goes through the guard.
	door    *ir.Local
	start   *ir.Block
	entries []*ir.Block
}

var handlerKinds = [...]ir.ScopeKind{
	meta.Catch: ir.ScopeCatch, meta.Filter: ir.ScopeCatch, meta.Finally: ir.ScopeFinally, meta.Fault: ir.ScopeFault,
}

// groupClauses gives the catches of one range one region. Other clauses on one range nest, the first innermost.
func groupClauses(clauses []meta.Clause) (regions []*region) {
	regions = make([]*region, 0, len(clauses))
	catching := map[meta.Range]*region{}
	for _, c := range clauses {
		kind, r := handlerKinds[c.Kind], catching[c.Try]
		if r == nil || kind != ir.ScopeCatch {
			r = &region{number: len(regions)}
			r.try = &scope{Range: c.Try, kind: ir.ScopeTry, region: r}
			regions = append(regions, r)
		}
		if catching[c.Try] = r; kind != ir.ScopeCatch {
			delete(catching, c.Try)
		}
		if c.Kind == meta.Filter {
			r.handlers = append(r.handlers, &scope{Range: c.Filter, kind: ir.ScopeFilter, region: r})
		}
		r.handlers = append(r.handlers, &scope{Range: c.Handler, kind: kind, class: c.Class, region: r})
	}
	return regions
}

// findScopes lists the method and its scopes by offset, each before those inside it.
func (t *translator) findScopes() []*scope {
	t.l.Spend(len(t.body.Clauses))
	scopes := make([]*scope, 1, 1+2*len(t.body.Clauses))
	scopes[0] = &scope{Range: meta.Range{End: len(t.body.Code)}}
	regions := groupClauses(t.body.Clauses)
	for _, r := range regions {
		scopes = append(append(scopes, r.try), r.handlers...)
	}
	slices.SortStableFunc(scopes[1:], func(a, b *scope) int {
		return cmp.Or(a.Start-b.Start, b.End-a.End, int(b.kind)-int(a.kind), b.region.number-a.region.number)
	})
	nest(scopes)
	for _, r := range regions {
		r.adoptHandlers()
	}
	return scopes
}

func nest(scopes []*scope) {
	open := append(make([]*scope, 0, 8), scopes[0])
	for _, s := range scopes[1:] {
		for !open[len(open)-1].Holds(s.Start) {
			open = open[:len(open)-1]
		}
		if s.parent = open[len(open)-1]; s.End > s.parent.End {
			bail.Out("invalid IL: the %v at IL_%04x overlaps the end of the %v at IL_%04x", s.kind, s.Start, s.parent.kind, s.parent.Start)
		}
		if open = append(open, s); len(open) > maxRegionDepth {
			bail.Out("trys and handlers are nested more than %d deep", maxRegionDepth)
		}
	}
}

// adoptHandlers puts r's handlers beside its try, also when another region shares its range.
func (r *region) adoptHandlers() {
	outermost := r.try
	for p := outermost.parent; p.region != nil && p.kind == ir.ScopeTry && p.Range == r.try.Range; p = p.parent {
		outermost = p
	}
	for _, h := range r.handlers {
		if h.parent != outermost.parent {
			bail.Out("invalid IL: the %v at IL_%04x does not lie beside its try at IL_%04x", h.kind, h.Start, r.try.Start)
		}
		h.parent = r.try.parent
	}
}

func (t *translator) placeBlocks(scopes []*scope) {
	var open []*scope
	for i := range t.blocks {
		b := &t.blocks[i]
		for len(scopes) > 0 && scopes[0].Start == b.offset {
			open, scopes = append(open, scopes[0]), scopes[1:]
		}
		for !open[len(open)-1].Holds(b.offset) {
			open = open[:len(open)-1]
		}
		b.scope = open[len(open)-1]
	}
}

// checkTransfer enforces I.12.4.2.8: only a leave goes out of a scope, and only the start of a try leads in.
func (t *translator) checkTransfer(target *block, leaving bool) {
	var left *region
	common := t.scope
	for ; !common.Holds(target.offset); common = common.parent {
		if !leaving || common.kind > ir.ScopeCatch {
			t.invalid("control goes from inside a %v to IL_%04x", common.kind, target.offset)
		}
		left = common.region
	}
	for s := target.scope; s != common; s = s.parent {
		if s.parent == nil || s.kind != ir.ScopeTry || s.Start != target.offset && s.region != left {
			t.invalid("control goes into a %v at IL_%04x", s.kind, target.offset)
		}
	}
}

func (t *translator) leave(target *block) {
	t.stack = t.stack[:0]
	if target.scope == t.scope {
		t.jump(target)
		return
	}
	t.checkTransfer(target, true)
	t.arrive(target)
	if t.scope.Holds(target.offset) {
		t.Block.End(ir.OpJump, nil, t.route(t.scope, target))
	} else {
		t.Block.End(ir.OpLeave, nil, t.route(t.scope.parent, target))
	}
}

// route is a block in from that leads to target, through as many leaves and guards as it takes.
func (t *translator) route(from *scope, target *block) *ir.Block {
	if from == target.scope {
		if target.ir == nil {
			target.ir = t.Func.NewBlock(from.ir)
		}
		return target.ir
	}
	var inner *scope
	if from.Holds(target.offset) {
		for inner = target.scope; inner.parent != from; {
			inner = inner.parent
		}
		if inner.Start == target.offset {
			return t.guardOf(inner.region)
		}
	}
	if from.routes[target] == nil {
		if from.routes == nil {
			from.routes = map[*block]*ir.Block{}
		}
		way := emit.Emitter{Func: t.Func, Block: t.Func.NewBlock(from.ir)}
		if from.routes[target] = way.Block; inner == nil {
			way.Block.End(ir.OpLeave, nil, t.route(from.parent, target))
		} else {
			t.reenter(way, inner.region, target)
		}
	}
	return from.routes[target]
}

func (t *translator) reenter(way emit.Emitter, r *region, target *block) {
	if r.door == nil {
		r.door = t.Func.NewLocal("door", ir.I32)
	}
	r.entries = append(r.entries, t.route(r.try, target))
	way.Set(r.door, way.Constant(ir.I32, int64(len(r.entries))))
	way.Block.End(ir.OpJump, nil, r.guard)
}

func (t *translator) guardOf(r *region) *ir.Block {
	if r.guard == nil {
		outer := r.try.parent.ir
		r.guard, r.ir = t.Func.NewBlock(outer), t.Func.NewRegion(outer)
		r.try.ir = r.ir.Try
		t.regions = append(t.regions, r)
		r.start = t.route(r.try, t.blockStarting(r.try.Start))
	}
	return r.guard
}

// openRegion makes the landing pads, and queues the handlers behind them.
func (t *translator) openRegion(r *region) {
	for _, h := range r.handlers {
		t.at = meta.Instruction{Offset: int32(h.Start)}
		t.scope, t.stack, t.initialized = h, t.stack[:0], nil
		if h.kind == ir.ScopeCatch || h.kind == ir.ScopeFilter {
			t.openCatch(h)
		} else {
			h.ir = t.Func.AddHandler(r.ir, h.kind, nil)
			t.Block = h.ir.Entry
		}
		t.jump(t.blockStarting(h.Start))
	}
}

// openCatch makes the pad of a catch or a filter, and pushes the exception.
func (t *translator) openCatch(h *scope) {
	var caught *types.Type
	if h.class != 0 {
		caught = t.method.Module.Type(h.class, t.context)
	}
	unwraps := t.mayUnwrapTo(caught)
	var class *ir.Class
	switch {
	case caught == nil || caught.Code == types.Object:
	case unwraps || t.l.program != nil && isOnlyCastTo(caught):
		t.filterByClass(h.region, caught)
	default:
		class = t.l.Class(caught)
	}
	h.ir = t.Func.AddHandler(h.region.ir, h.kind, class)
	t.Block = h.ir.Entry
	h.exception = t.Op(ir.OpException, ir.Ref)
	if unwraps {
		t.pushValue(t.unwrap(h.exception))
	} else {
		t.pushValue(h.exception)
	}
}

// closeRegion ends the guard, now that all ways into the try are known.
func (t *translator) closeRegion(r *region) {
	body := r.start
	if r.door != nil {
		body = t.Func.NewBlock(r.try.ir)
		t.Block = body
		which := t.Get(r.door)
		t.Set(r.door, t.Constant(ir.I32, 0))
		body.End(ir.OpSwitch, which, append([]*ir.Block{r.start, r.start}, r.entries...)...)
	}
	r.guard.EndGuard(r.ir, body)
}

func (t *translator) requireScope(kinds ...ir.ScopeKind) {
	if !slices.Contains(kinds, t.scope.kind) {
		t.invalid("%v is not directly inside a %v", t.at.Op, kinds[0])
	}
}

// caught is the exception of the innermost catch.
func (t *translator) caught() *ir.Value {
	s := t.scope
	for ; s.kind != ir.ScopeCatch; s = s.parent {
		if s.parent == nil {
			t.invalid("rethrow is not inside a catch")
		}
	}
	return s.exception
}

// countExits is the largest number of different places to which one region is left.
func countExits(clauses []meta.Clause, code []meta.Instruction) (most int) {
	var leaves []meta.Instruction
	for _, in := range code {
		if in.Op == meta.Leave {
			leaves = append(leaves, in)
		}
	}
	budget := 16 * symbols.MaxValues
	for _, r := range groupClauses(clauses) {
		var targets []int64
		for _, s := range append(r.handlers, r.try) {
			first, _ := slices.BinarySearchFunc(leaves, s.Start, func(in meta.Instruction, start int) int { return int(in.Offset) - start })
			for _, in := range leaves[first:] {
				if !s.Holds(int(in.Offset)) {
					break
				}
				if budget--; budget < 0 {
					bail.Out("the code is too large: too many leaves lie in too many regions")
				}
				if !s.Holds(int(in.Arg)) {
					targets = append(targets, in.Arg)
				}
			}
		}
		slices.Sort(targets)
		most = max(most, len(slices.Compact(targets)))
	}
	return most
}
