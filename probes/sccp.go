package probes

import (
	"slices"

	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// propagateConstants is Wegman and Zadeck's sparse conditional constant propagation. It assumes
// that a value is constant and an edge is never taken, until it is shown otherwise.
//
//	loop: x = phi 1, y; branch x, same, other
//	same: y = mul x, x; jump loop                =>    loop: jump loop
func propagateConstants(c *pass.Context, f *ir.Func) {
	s := solver{uses: pass.Uses(f), facts: make([]fact, f.NumValues()), reached: make([]bool, f.NumBlocks()), taken: map[edge]bool{}}
	s.take(edge{nil, f.Entry()})
	for len(s.work) > 0 {
		v := s.work[len(s.work)-1]
		s.work = s.work[:len(s.work)-1]
		s.visit(v)
	}
	for _, b := range f.Blocks {
		if pass.Choices(b) > 0 && s.facts[b.Term().Args[0].ID].level == constant {
			pass.Decide(b, pass.Chosen(b, s.facts[b.Term().Args[0].ID].imm))
			c.Count("branches decided", 1)
		}
	}
	for _, b := range f.Blocks {
		for _, v := range slices.Clone(b.Values) {
			if v.Op != ir.OpConst && s.facts[v.ID].level == constant {
				v.Forward(pass.Constant(f, v.Type, s.facts[v.ID].imm))
				c.Count("constants found", 1)
			}
		}
	}
	f.Sweep()
	f.RemoveUnreachable()
}

type level uint8

const (
	unseen level = iota
	constant
	varying
)

type fact struct {
	level level
	imm   int64
}

func meet(a, b fact) fact {
	switch {
	case a.level == unseen:
		return b
	case b.level == unseen || a == b:
		return a
	}
	return fact{level: varying}
}

type edge struct{ from, to *ir.Block }

type solver struct {
	uses    [][]pass.Use
	facts   []fact // by value ID
	reached []bool // by block ID
	taken   map[edge]bool
	work    []*ir.Value
}

func (s *solver) take(e edge) {
	if !s.taken[e] {
		s.taken[e] = true
		s.reached[e.to.ID] = true
		s.work = append(s.work, e.to.Values...)
	}
}

func (s *solver) visit(v *ir.Value) {
	b := v.Block
	if !s.reached[b.ID] {
		return
	}
	if v.Op.IsTerminator() {
		for i, succ := range b.Succs {
			if i >= pass.Choices(b) || s.mayChoose(b, i) {
				s.take(edge{b, succ})
			}
		}
		return
	}
	if lower := meet(s.facts[v.ID], s.evaluate(v)); lower != s.facts[v.ID] {
		s.facts[v.ID] = lower
		for _, use := range s.uses[v.ID] {
			s.work = append(s.work, use.User)
		}
	}
}

func (s *solver) mayChoose(b *ir.Block, i int) bool {
	x := s.facts[b.Term().Args[0].ID]
	return x.level == varying || x.level == constant && pass.Chosen(b, x.imm) == i
}

func (s *solver) evaluate(v *ir.Value) (result fact) {
	if v.Op == ir.OpConst {
		return fact{constant, v.Imm}
	}
	if v.Op == ir.OpPhi {
		for i, pred := range v.Block.Preds {
			if s.taken[edge{pred, v.Block}] {
				result = meet(result, s.facts[v.Args[i].ID])
			}
		}
		return result
	}
	var operands []int64
	for _, arg := range v.Args {
		if s.facts[arg.ID].level != constant {
			return s.facts[arg.ID]
		}
		operands = append(operands, s.facts[arg.ID].imm)
	}
	if imm, ok := pass.Evaluate(v, operands...); ok {
		return fact{constant, imm}
	}
	return fact{level: varying}
}
