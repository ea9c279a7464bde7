package unit

import (
	"slices"

	"ehlab/pipeline/internal/opt/analysis/facts"
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/ir"
)

// Saved is a function's trip through the pipeline, stopped between two passes. Any number of contexts may go on from it.
type Saved struct {
	progress
	// pooled tells by ID which literals are the pool's.
	pooled    []bool
	openFacts facts.Program
	hadLoops  bool
}

// Save copies all that one pass leaves to the next, but for the ledger and the cached analyses.
func (c *Context) Save() Saved {
	s := Saved{progress: c.detached(), pooled: make([]bool, c.Func.NumValues())}
	s.Func = c.Func.Clone()
	s.hadLoops = c.loopsVersion == c.Func.GraphVersion()
	for _, v := range c.Func.Entry().Values {
		s.pooled[v.ID] = v.Op.IsLiteral() && c.Literals.holds(v)
	}
	if c.Program == nil {
		s.openFacts.Reopen(&c.openFacts)
	}
	return s
}

// Resume is Begin for a copy, made in arena, of a function that has come some way.
func (c *Context) Resume(s Saved, arena *ir.Arena, settings Settings) {
	c.Begin(arena.Clone(s.Func), settings)
	f, callees := c.Func, c.Callees
	c.progress = s.detached()
	c.Func, c.Callees = f, callees
	for _, v := range f.Entry().Values {
		if s.pooled[v.ID] {
			c.Literals.put(v)
		}
	}
	if c.Program == nil {
		c.openFacts.Reopen(&s.openFacts)
	}
}

// RecallLoops finds again the loops that were known when s was saved. The questions that this asks have been charged.
func (c *Context) RecallLoops(s Saved) {
	if s.hadLoops {
		ledger := *c.Ledger
		c.Loops()
		*c.Ledger = ledger
	}
}

// detached shares no storage with p, and claims no cached analysis.
func (p progress) detached() progress {
	p.Func, p.Callees = nil, nil
	p.Flagged, p.refused = slices.Clone(p.Flagged), slices.Clone(p.refused)
	p.domVersion, p.loopsVersion = -1, -1
	return p
}

// holds reports whether the literal v is the pool's own.
func (p *LiteralPool) holds(v *ir.Value) bool {
	switch {
	case v.Op == ir.OpUndef:
		return p.undefs[v.Type] == v
	case v.Op == ir.OpGlobal:
		return p.globals[globalKey{v.Sym, v.Type}] == v
	case v.Op == ir.OpAddr:
		return int(v.Local.ID) < len(p.addrs) && p.addrs[v.Local.ID] == v
	case p.isSmall(v.Imm):
		return p.small[v.Type][v.Imm] == v
	}
	return p.consts[constKey{int64(v.Type), v.Imm}] == v
}

// put makes the literal v the pool's own.
func (p *LiteralPool) put(v *ir.Value) {
	switch {
	case v.Op == ir.OpUndef:
		p.undefs[v.Type] = v
	case v.Op == ir.OpGlobal:
		p.globals[globalKey{v.Sym, v.Type}] = v
	case v.Op == ir.OpAddr:
		p.addrs = container.Extended(p.addrs, int(v.Local.ID)+1)
		p.addrs[v.Local.ID] = v
	case p.isSmall(v.Imm):
		p.small[v.Type][v.Imm] = v
	default:
		p.consts[constKey{int64(v.Type), v.Imm}] = v
	}
}

func (p *LiteralPool) isSmall(imm int64) bool { return imm >= 0 && imm < int64(len(p.small[0])) }
