package ir

import (
	"cmp"
	"fmt"
)

// Verify checks f's graph, region nesting, virtual edges, throw edges, types and dominance. An error names
// the function and the place, with its line if f was parsed from text.
func Verify(f *Func) error {
	if f.IsExternal() {
		return nil
	}
	c := &verifier{f: f, listed: make([]*Block, f.NumBlocks()), position: make([]int32, f.NumValues())}
	for _, step := range []func(){c.blocks, c.edges, c.regions, c.types, c.throwEdges, c.dominance, c.dialects} {
		if step(); c.err != nil {
			return c.err
		}
	}
	return nil
}

// verifier keeps the first complaint. Each step may rely on those before it.
type verifier struct {
	f        *Func
	listed   []*Block // by ID
	position []int32  // of each value in its block, from 1; 0 if it is in none
	// flightEnd is, by block ID, the pad or pick that an exception in the block comes to next.
	flightEnd []*Block
	err       error
}

// Errorf is an error about v that says where it is.
func (v *Value) Errorf(format string, args ...any) error {
	b := v.Block
	where := fmt.Sprintf("%s: %s in %s", symbolText(b.Func), v.Op, cmp.Or(b.Name, fmt.Sprint("b", b.ID)))
	if s := b.Func.source; s != nil && int(v.ID) < len(s.lines) {
		where = fmt.Sprintf("%s:%d: %s", s.file, s.lines[v.ID], where)
	} else if v.Type != Void {
		where += fmt.Sprintf(" (%%v%d)", v.ID)
	}
	return fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...))
}

func (c *verifier) fail(v *Value, format string, args ...any) {
	if c.err == nil {
		c.err = v.Errorf(format, args...)
	}
}

func (c *verifier) require(holds bool, v *Value, complaint string) {
	if !holds {
		c.fail(v, "%s", complaint)
	}
}

func (c *verifier) isListed(b *Block) bool {
	return b != nil && int(b.ID) < len(c.listed) && c.listed[b.ID] == b
}

func (c *verifier) blocks() {
	for _, b := range c.f.Blocks {
		if b.Term() == nil || b.Func != c.f || c.listed[b.ID] != nil {
			c.err = fmt.Errorf("%s: b%d has no terminator, is listed twice or belongs elsewhere", symbolText(c.f), b.ID)
			return
		}
		c.listed[b.ID] = b
		phis := len(b.Phis())
		for i, v := range b.Values {
			if v.Block != b || c.position[v.ID] != 0 {
				c.err = fmt.Errorf("%s: %%v%d (%s) is listed in b%d but belongs elsewhere", symbolText(c.f), v.ID, v.Op, b.ID)
				return
			}
			c.position[v.ID] = int32(i + 1)
			c.require(v.Op > OpForward, v, "was not swept")
			c.require(!v.Op.IsTerminator() || i == len(b.Values)-1, v, "a terminator is in the middle of a block")
			c.require(v.Op != OpPhi || i < phis, v, "a phi follows another instruction")
			c.require(v.Op != OpPhi || len(v.Args) == len(b.Preds), v, "a phi needs one argument for each predecessor")
			c.require(v.Op != OpPick || b.Region != nil, v, "names no region")
			c.require(c.f.Encoded || (v.Op != OpPhi || c.f.Dialects) && v.Op < OpDispatch, v, "exists only in the encoded form")
			c.require(!v.Op.IsDialect() || c.f.Dialects && !c.f.Encoded, v, "must be lowered before the function is encoded")
		}
	}
}

func (c *verifier) edges() {
	c.require(len(c.f.Entry().Preds) == 0, c.f.Entry().Term(), "the entry block has a predecessor")
	for _, b := range c.f.Blocks {
		c.edgeCount(b)
		for _, neighbours := range [...][]*Block{b.Succs, b.Preds} {
			for _, neighbour := range neighbours {
				c.require(c.isListed(neighbour), b.Term(), "an edge joins it to a removed block")
			}
		}
	}
	if c.err != nil {
		return
	}
	c.predecessors()
	if c.err != nil {
		return
	}
	reached, _ := c.f.reachable()
	for _, b := range c.f.Blocks {
		c.require(reached[b.ID] || b.IsPad(), b.Term(), "the block is unreachable")
		c.require(reached[b.ID], b.Term(), "the handler has no edge from its guard, so it would be a dominator root")
		c.virtualPhis(b)
	}
}

// predecessors checks that each edge is listed at both its ends, and that each end knows the other.
// The methods of Block see to that, but a plug-in may have written to Succs or Preds itself.
func (c *verifier) predecessors() {
	const advice = "; change edges only through the methods of ir.Block"
	for _, b := range c.f.Blocks {
		for i, succ := range b.Succs {
			j := b.Out(i).PredIndex()
			isListed := j < len(succ.Preds) && succ.In(j) == b.Out(i)
			c.require(isListed, succ.Term(), "an edge to the block is not among its predecessors"+advice)
		}
		for j, pred := range b.Preds {
			e := b.In(j)
			isListed := e.Index < len(pred.Succs) && e.To() == b && e.PredIndex() == j
			c.require(isListed, b.Term(), "a predecessor has no edge to the block"+advice)
		}
	}
}

func (c *verifier) edgeCount(b *Block) {
	term, n := b.Term(), len(b.NormalSuccs())
	want := 0
	switch term.Op {
	case OpJump, OpGuard, OpLeave:
		want = 1
	case OpBranch:
		want = 2
	case OpSwitch, OpDispatch:
		want = max(n, 1)
	case OpPick:
		want = n
	case OpResume:
		if c.f.Encoded && len(term.Args) == 0 {
			want = n
		}
	}
	if n != want {
		c.fail(term, "has %d targets, but needs %d", n, want)
	}
	c.require(c.f.Encoded || term.Op == OpGuard || b.virtual == 0, term, "only a guard has virtual edges in the neutral form")
	c.require(b.Landing() == nil || c.f.HasThrowEdges() || !b.MayThrow(), term, "has a throw edge, which needs a region without a guard")
}

func (c *verifier) virtualPhis(b *Block) {
	for i := len(b.RealSuccs()); i < len(b.Succs); i++ {
		for _, phi := range b.Succs[i].Phis() {
			c.require(phi.Args[b.Out(i).PredIndex()] == phi, phi, "needs a copy on a virtual edge")
		}
	}
}
