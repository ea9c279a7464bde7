package amd64

import (
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// layout orders the blocks by the machine's jumps alone, so it treats every encoding alike.
type layout struct {
	order []*mir.Block
	info  []placement // by block ID
	cold  []*mir.Block
	stack []visit
	// copies holds a block for each different way of making a few copies and jumping, by its hash.
	copies map[uint64]*mir.Block
}

type placement struct {
	// actual is the block itself, or another that does the same.
	actual       *mir.Block
	rank         int32
	seen, aligns bool
	// toPad is known once asked is set; see leadsToPad.
	toPad, asked bool
}

type visit struct {
	block *mir.Block
	left  int
}

// arrange puts the hot blocks first, in reverse postorder with loop exits late, and then the cold ones.
func (l *layout) arrange(f *mir.Func) {
	l.info = mir.Cleared(l.info, len(f.Blocks))
	l.order = l.order[:0]
	l.cold = l.cold[:0]
	l.copies = emptied(l.copies)
	l.add(f.Blocks[0])
	for _, b := range f.Blocks {
		if b.Insts[0].Op == mir.Pad {
			l.add(b)
		}
	}
	for i := 0; i < len(l.order); i++ {
		if landing := l.landingOf(l.order[i]); landing != nil && !l.info[landing.ID].seen {
			l.info[landing.ID].seen = true
			l.add(landing)
		}
	}
	hot := l.order[:0]
	for _, b := range l.order {
		if b.Cold {
			l.cold = append(l.cold, b)
		} else {
			hot = append(hot, b)
		}
	}
	l.order = append(hot, l.cold...)
	l.findInnerLoops(hot)
}

// emptied reuses m unless it is large: clearing a map costs as much as it ever held.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > 64 {
		return map[K]V{}
	}
	clear(m)
	return m
}

// actual skips blocks that only jump, of which an endless chain keeps one, and lets the edges
// that make the same copies on their way to one block share them.
func (l *layout) actual(b *mir.Block) *mir.Block {
	p := &l.info[b.ID]
	if p.actual != nil {
		return p.actual
	}
	p.actual = b
	switch {
	case !onlyCopies(b):
	case !slices.ContainsFunc(b.Insts, func(in mir.Inst) bool { return in.Op == mir.Move || in.Op == mir.Const }):
		p.actual = l.actual(b.Targets[0])
	default:
		hash := hashCopies(b)
		if twin := l.copies[hash]; twin != nil && makeSameCopies(twin, b) {
			p.actual = twin
		} else {
			l.copies[hash] = b
		}
	}
	return p.actual
}

func onlyCopies(b *mir.Block) bool {
	for i := range b.Insts {
		if op := b.Insts[i].Op; op != mir.Move && op != mir.Const && op != mir.Undef && op != mir.Jump {
			return false
		}
	}
	return true
}

func hashCopies(b *mir.Block) uint64 {
	const mix = 0x9e3779b97f4a7c15
	hash := uint64(b.Targets[0].ID)
	if b.Cold {
		hash = ^hash
	}
	for i := range b.Insts {
		in := &b.Insts[i]
		hash = (hash*mix+uint64(in.Dst.Loc)<<32+uint64(in.Src[mir.A].Loc))*mix + uint64(in.Imm) + uint64(in.Sym)
	}
	return hash
}

func makeSameCopies(x, y *mir.Block) bool {
	return x.Targets[0] == y.Targets[0] && x.Cold == y.Cold && slices.EqualFunc(x.Insts, y.Insts, func(x, y mir.Inst) bool {
		x.Dst.V = y.Dst.V
		x.Src[mir.A].V = y.Src[mir.A].V
		return x == y
	})
}

// leadsToPad reports whether an exception that reaches b gets to its pad with no code run on the
// way. The unwinder can then go there itself.
func (l *layout) leadsToPad(b *mir.Block) bool {
	b = l.actual(b)
	p := &l.info[b.ID]
	if !p.asked {
		p.asked = true
		op := b.Insts[0].Op
		p.toPad = op == mir.Pad || op == mir.Pick && !slices.ContainsFunc(b.Targets, func(t *mir.Block) bool { return !l.leadsToPad(t) })
	}
	return p.toPad
}

// landingOf is where the unwinder must enter for an exception from b; nil if it can go straight to
// the pad. If b's own check fails, the copies of its edge are made before the unwinder starts.
func (l *layout) landingOf(b *mir.Block) *mir.Block {
	if !b.Unwinds {
		return nil
	}
	site := b.LastThrow()
	if site < 0 {
		return nil
	}
	landing := b.Landing
	if op := b.Insts[site].Op; landing.OnUnwindEdge && !op.IsCall() && op != mir.Unwind {
		landing = landing.Targets[0]
	}
	if l.leadsToPad(landing) {
		return nil
	}
	return l.actual(landing)
}

func (l *layout) add(root *mir.Block) {
	start := len(l.order)
	for l.stack = append(l.stack, visit{root, len(root.Targets)}); len(l.stack) > 0; {
		top := &l.stack[len(l.stack)-1]
		if top.left == 0 {
			l.order = append(l.order, top.block)
			l.stack = l.stack[:len(l.stack)-1]
			continue
		}
		top.left--
		if next := l.nthChoice(top.block, top.left); !l.info[next.ID].seen && !l.leadsToPad(next) {
			l.info[next.ID].seen = true
			l.stack = append(l.stack, visit{next, len(next.Targets)})
		}
	}
	slices.Reverse(l.order[start:])
}

// nthChoice orders b's targets by how much it would like each to follow it.
func (l *layout) nthChoice(b *mir.Block, n int) *mir.Block {
	if b.Term().Op == mir.Branch && l.actual(b.Targets[0]).LoopDepth < l.actual(b.Targets[1]).LoopDepth {
		n = 1 - n
	}
	return l.actual(b.Targets[n])
}

func (l *layout) findInnerLoops(hot []*mir.Block) {
	lastHeader := int32(0)
	for i, b := range hot {
		l.info[b.ID].rank = int32(i + 1)
		for _, target := range b.Targets {
			if header := &l.info[l.actual(target).ID]; header.rank > lastHeader {
				header.aligns = true
				lastHeader = header.rank
			}
		}
	}
}
