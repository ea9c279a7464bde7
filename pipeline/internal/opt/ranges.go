package opt

import (
	"iter"
	"slices"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
)

// ranger reasons about integers during a walk down the dominator tree. Each has a span, true
// wherever it is defined, and relations to others, true below the branch or check that showed them.
type ranger struct {
	c    *Context
	dom  *flow.Dominators
	here flow.Point // where the walk is

	values    []ranged // by ID
	relations lists[relation]
	counters  []*ir.Value // the phis of loops
	web       []*ir.Value

	mayGain    bool // something is left that better ranges could improve
	secondWalk bool
	fuel       int // the steps left to the current proof
}

type ranged struct {
	span      span
	ceiling   *ir.Value // for a counter that only falls: where it starts
	relations list
	defined   bool
	exact     bool // a sum or difference that does not wrap
}

// relation says that "value cond other" holds wherever from covers.
type relation struct {
	cond  ir.Cond
	other *ir.Value
	from  flow.Point
}

const (
	proofFuel = 12
	maxWeb    = 24
)

func (r *ranger) reset(c *Context) {
	r.c = c
	r.dom = c.dominators()
	r.counters = r.counters[:0]
	r.mayGain = false
	r.secondWalk = false
	zeroed(&r.values, c.f.NumValues())
}

func (r *ranger) forgetRelations() {
	r.relations.reset()
	for i := 0; r.secondWalk && i < len(r.values); i++ {
		r.values[i].relations = 0
	}
}

// assume records that condition is not zero, or that it is.
func (r *ranger) assume(condition *ir.Value, held bool) {
	cond := ir.Eq
	if held {
		cond = ir.Ne
	}
	r.relate(condition, cond, r.c.literals.constant(condition.Type, 0))
	if condition.Op == ir.OpCmp && condition.Args[0].Type.IsInt() {
		cond = condition.Cond
		if !held {
			cond = cond.Negated(ir.I32)
		}
		r.relate(condition.Args[0], cond, condition.Args[1])
	}
}

func (r *ranger) relate(x *ir.Value, cond ir.Cond, y *ir.Value) {
	r.record(x, cond, y)
	r.record(y, cond.Swapped(), x)
}

func (r *ranger) record(x *ir.Value, cond ir.Cond, y *ir.Value) {
	if x.Op != ir.OpConst {
		r.dropStaleRelations(x)
		r.relations.push(&r.values[x.ID].relations, relation{cond, y, r.here})
	}
}

// dropStaleRelations relies on the order of the walk: a relation that has stopped holding never will again.
func (r *ranger) dropStaleRelations(v *ir.Value) {
	head := &r.values[v.ID].relations
	for *head != 0 && !r.dom.Covers(r.relations.front(*head).from, r.here.Block) {
		*head = r.relations.rest(*head)
	}
}

// relationsOf yields the newest few of the relations that hold of v here.
func (r *ranger) relationsOf(v *ir.Value) iter.Seq[relation] {
	return func(yield func(relation) bool) {
		if v.Op == ir.OpConst {
			return
		}
		r.dropStaleRelations(v)
		known := r.values[v.ID].relations
		for left := maxFacts; known != 0 && left > 0 && yield(r.relations.front(known)); left-- {
			known = r.relations.rest(known)
		}
	}
}

// everywhere is v's span wherever v is available.
func (r *ranger) everywhere(v *ir.Value) span {
	v = v.Resolve()
	if v.Op == ir.OpConst {
		return span{v.Imm, v.Imm}
	}
	if info := &r.values[v.ID]; info.defined {
		return info.span
	}
	return typeSpans[v.Type]
}

// at is v's span here. In code that cannot run the relations may leave nothing, and are ignored.
func (r *ranger) at(v *ir.Value) span {
	s := r.everywhere(v)
	for known := range r.relationsOf(v) {
		if narrowed := s.given(known.cond, r.everywhere(known.other)); narrowed.lo <= narrowed.hi {
			s = narrowed
		}
	}
	return s
}

// needsSpan is false for a constant, and for the commonest integers of which only the type is known.
func needsSpan(v *ir.Value) bool {
	switch v.Op {
	case ir.OpConst, ir.OpGlobal, ir.OpAddr, ir.OpParam, ir.OpGet, ir.OpNew, ir.OpMethod, ir.OpCall, ir.OpCallIndirect:
		return false
	case ir.OpLoad:
		return v.Mem.IsNarrow()
	}
	return v.Type.IsInt() && !isGoing(v)
}

func (r *ranger) define(v *ir.Value) {
	var operands [2]span
	for i, arg := range spanOperands(v) {
		operands[i] = r.at(arg)
	}
	info := &r.values[v.ID]
	s := resultSpan(v, operands[0], operands[1])
	switch v.Op {
	case ir.OpPhi:
		s = r.phiSpan(v)
	case ir.OpAdd, ir.OpSub:
		info.exact = info.exact || cannotOverflow(v, operands[0], operands[1])
	case ir.OpAddOvf, ir.OpSubOvf:
		info.exact = true
	}
	info.span = s
	info.defined = true
}

func (r *ranger) phiSpan(phi *ir.Value) span {
	isDefined := func(arg *ir.Value) bool { return arg.Op != ir.OpUndef }
	s := r.everywhere(phi.Args[max(0, slices.IndexFunc(phi.Args, isDefined))])
	for _, arg := range phi.Args {
		if isDefined(arg) {
			s = s.union(r.everywhere(arg))
		}
	}
	if !r.secondWalk {
		if slices.ContainsFunc(phi.Block.Preds, func(pred *ir.Block) bool { return r.dom.Dominates(phi.Block, pred) }) {
			r.counters = append(r.counters, phi)
		}
		return s
	}
	if sources, _, ok := r.sourcesOf(phi, true); ok {
		s.lo = max(s.lo, sources.lo)
	}
	if sources, only, ok := r.sourcesOf(phi, false); ok {
		s.hi = min(s.hi, sources.hi)
		if only != nil && only.Block != phi.Block && r.dom.Dominates(only.Block, phi.Block) {
			r.values[phi.ID].ceiling = only
		}
	}
	return s
}

func (r *ranger) isMonotonic(phi *ir.Value) bool {
	full := typeSpans[phi.Type]
	if sources, _, ok := r.sourcesOf(phi, true); ok && sources.lo > full.lo {
		return true
	}
	sources, only, ok := r.sourcesOf(phi, false)
	return ok && (only != nil || sources.hi < full.hi)
}

// sourcesOf follows phi back through phis and through exact steps that only rise, or only fall, to
// the values that it starts from. It returns their span, and the source itself if there is just one.
func (r *ranger) sourcesOf(phi *ir.Value, rising bool) (s span, only *ir.Value, ok bool) {
	r.web = append(r.web[:0], phi)
	for i := 0; i < len(r.web); i++ {
		v := r.web[i]
		var from []*ir.Value
		if v.Op == ir.OpPhi && r.dom.Dominates(phi.Block, v.Block) {
			from = v.Args
		} else if r.isStep(v, rising) && r.dom.Dominates(phi.Block, v.Block) {
			from = v.Args[:1]
		} else if ok {
			s = s.union(r.everywhere(v))
			only = nil
		} else {
			s = r.everywhere(v)
			only = v
			ok = true
		}
		for _, arg := range from {
			arg = arg.Resolve()
			if !slices.Contains(r.web, arg) {
				r.web = append(r.web, arg)
			}
			if len(r.web) > maxWeb {
				return s, nil, false
			}
		}
	}
	return s, only, ok
}

// isStep reports whether v is at least its first operand, or at most.
func (r *ranger) isStep(v *ir.Value, rising bool) bool {
	if isGoing(v) || v.Op == ir.OpConst || !r.values[v.ID].exact {
		return false
	}
	step := r.everywhere(v.Args[1])
	if rising == (v.Op == ir.OpAdd || v.Op == ir.OpAddOvf) {
		return step.lo >= 0
	}
	return step.hi <= 0
}
