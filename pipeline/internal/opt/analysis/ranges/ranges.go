// Package ranges proves comparisons of integers, from their definitions and the tests above them.
package ranges

import (
	"iter"
	"slices"

	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt/analysis/match"
	"ehlab/pipeline/internal/opt/analysis/nonnull"
	"ehlab/pipeline/internal/opt/analysis/numbers"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// Ranger reasons about integers during a walk down the dominator tree. Each has a span, true
// wherever it is defined, and relations to others, true below the branch or check that showed them.
type Ranger struct {
	C    *unit.Context
	Dom  *flow.Dominators
	Here flow.Point // where the walk is

	values    []ranged // by ID
	relations container.Lists[relation]
	Counters  []*ir.Value // the phis of loops
	web       []*ir.Value

	MayGain    bool // something is left that better ranges could improve
	SecondWalk bool
	fuel       int // the steps left to the current proof
}

type ranged struct {
	span      numbers.Span
	ceiling   *ir.Value // for a counter that only falls: where it starts
	relations container.List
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

func (r *Ranger) Reset(c *unit.Context) {
	r.C = c
	r.Dom = c.Dominators()
	r.Counters = r.Counters[:0]
	r.MayGain = false
	r.SecondWalk = false
	container.Zeroed(&r.values, c.Func.NumValues())
}

func (r *Ranger) ForgetRelations() {
	r.relations.Reset()
	for i := 0; r.SecondWalk && i < len(r.values); i++ {
		r.values[i].relations = 0
	}
}

// Assume records that condition is not zero, or that it is.
func (r *Ranger) Assume(condition *ir.Value, held bool) {
	cond := ir.Eq
	if held {
		cond = ir.Ne
	}
	r.Relate(condition, cond, r.C.Literals.Constant(condition.Type, 0))
	if condition.Op == ir.OpCmp && condition.Args[0].Type.IsInt() {
		cond = condition.Cond
		if !held {
			cond = cond.Negated(ir.I32)
		}
		r.Relate(condition.Args[0], cond, condition.Args[1])
	}
}

func (r *Ranger) Relate(x *ir.Value, cond ir.Cond, y *ir.Value) {
	r.record(x, cond, y)
	r.record(y, cond.Swapped(), x)
}

func (r *Ranger) record(x *ir.Value, cond ir.Cond, y *ir.Value) {
	if x.Op != ir.OpConst {
		r.dropStaleRelations(x)
		r.relations.Push(&r.values[x.ID].relations, relation{cond, y, r.Here})
	}
}

// dropStaleRelations relies on the order of the walk: a relation that has stopped holding never will again.
func (r *Ranger) dropStaleRelations(v *ir.Value) {
	head := &r.values[v.ID].relations
	for *head != 0 && !r.Dom.Covers(r.relations.Front(*head).from, r.Here.Block) {
		*head = r.relations.Rest(*head)
	}
}

// relationsOf yields the newest few of the relations that hold of v here.
func (r *Ranger) relationsOf(v *ir.Value) iter.Seq[relation] {
	return func(yield func(relation) bool) {
		if v.Op == ir.OpConst {
			return
		}
		r.dropStaleRelations(v)
		known := r.values[v.ID].relations
		for left := nonnull.MaxFacts; known != 0 && left > 0 && yield(r.relations.Front(known)); left-- {
			known = r.relations.Rest(known)
		}
	}
}

// everywhere is v's span wherever v is available.
func (r *Ranger) everywhere(v *ir.Value) numbers.Span {
	v = v.Resolve()
	if v.Op == ir.OpConst {
		return numbers.SpanOfConstant(v.Imm)
	}
	if info := &r.values[v.ID]; info.defined {
		return info.span
	}
	return numbers.TypeSpans[v.Type]
}

// At is v's span here. In code that cannot run the relations may leave nothing, and are ignored.
func (r *Ranger) At(v *ir.Value) numbers.Span {
	s := r.everywhere(v)
	for known := range r.relationsOf(v) {
		if narrowed := s.Given(known.cond, r.everywhere(known.other)); narrowed.Lo <= narrowed.Hi {
			s = narrowed
		}
	}
	return s
}

// NeedsSpan is false for a constant, and for the commonest integers of which only the type is known.
func NeedsSpan(v *ir.Value) bool {
	switch v.Op {
	case ir.OpConst, ir.OpGlobal, ir.OpAddr, ir.OpParam, ir.OpGet, ir.OpNew, ir.OpMethod, ir.OpCall, ir.OpCallIndirect:
		return false
	case ir.OpLoad:
		return v.Mem.IsNarrow()
	}
	return v.Type.IsInt() && !match.IsGoing(v)
}

func (r *Ranger) Define(v *ir.Value) {
	var operands [2]numbers.Span
	for i, arg := range numbers.SpanOperands(v) {
		operands[i] = r.At(arg)
	}
	info := &r.values[v.ID]
	s := numbers.ResultSpan(v, operands[0], operands[1])
	switch v.Op {
	case ir.OpPhi:
		s = r.phiSpan(v)
	case ir.OpAdd, ir.OpSub:
		info.exact = info.exact || numbers.CannotOverflow(v, operands[0], operands[1])
	case ir.OpAddOvf, ir.OpSubOvf:
		info.exact = true
	}
	info.span = s
	info.defined = true
}

func (r *Ranger) phiSpan(phi *ir.Value) numbers.Span {
	isDefined := func(arg *ir.Value) bool { return arg.Op != ir.OpUndef }
	s := r.everywhere(phi.Args[max(0, slices.IndexFunc(phi.Args, isDefined))])
	for _, arg := range phi.Args {
		if isDefined(arg) {
			s = s.Union(r.everywhere(arg))
		}
	}
	if !r.SecondWalk {
		if slices.ContainsFunc(phi.Block.Preds, func(pred *ir.Block) bool { return r.Dom.Dominates(phi.Block, pred) }) {
			r.Counters = append(r.Counters, phi)
		}
		return s
	}
	if sources, _, ok := r.sourcesOf(phi, true); ok {
		s.Lo = max(s.Lo, sources.Lo)
	}
	if sources, only, ok := r.sourcesOf(phi, false); ok {
		s.Hi = min(s.Hi, sources.Hi)
		if only != nil && only.Block != phi.Block && r.Dom.Dominates(only.Block, phi.Block) {
			r.values[phi.ID].ceiling = only
		}
	}
	return s
}

func (r *Ranger) IsMonotonic(phi *ir.Value) bool {
	full := numbers.TypeSpans[phi.Type]
	if sources, _, ok := r.sourcesOf(phi, true); ok && sources.Lo > full.Lo {
		return true
	}
	sources, only, ok := r.sourcesOf(phi, false)
	return ok && (only != nil || sources.Hi < full.Hi)
}

// sourcesOf follows phi back through phis and through exact steps that only rise, or only fall, to
// the values that it starts from. It returns their span, and the source itself if there is just one.
func (r *Ranger) sourcesOf(phi *ir.Value, rising bool) (s numbers.Span, only *ir.Value, ok bool) {
	r.web = append(r.web[:0], phi)
	for i := 0; i < len(r.web); i++ {
		v := r.web[i]
		var from []*ir.Value
		if v.Op == ir.OpPhi && r.Dom.Dominates(phi.Block, v.Block) {
			from = v.Args
		} else if r.isStep(v, rising) && r.Dom.Dominates(phi.Block, v.Block) {
			from = v.Args[:1]
		} else if ok {
			s = s.Union(r.everywhere(v))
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
func (r *Ranger) isStep(v *ir.Value, rising bool) bool {
	if match.IsGoing(v) || v.Op == ir.OpConst || !r.values[v.ID].exact {
		return false
	}
	step := r.everywhere(v.Args[1])
	if rising == (v.Op == ir.OpAdd || v.Op == ir.OpAddOvf) {
		return step.Lo >= 0
	}
	return step.Hi <= 0
}
