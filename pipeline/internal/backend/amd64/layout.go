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
}

type placement struct {
	// actual is the block itself, or where it leads if it is only a jump.
	actual *mir.Block
	// lastWayIn is the latest short block found that jumps here.
	lastWayIn    *mir.Block
	rank         int32
	seen, aligns bool
}

type visit struct {
	block *mir.Block
	left  int
}

// arrange puts the hot blocks first, in reverse postorder with loop exits late, and then the cold ones.
func (l *layout) arrange(f *mir.Func) {
	l.info = mir.Cleared(l.info, len(f.Blocks))
	l.order, l.cold = l.order[:0], l.cold[:0]
	l.add(f.Blocks[0])
	for _, b := range f.Blocks {
		if b.Insts[0].Op == mir.Pad {
			l.add(b)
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

// actual skips blocks that only jump, of which an endless chain keeps one, and lets the edges
// that make the same few copies on their way to one block share them.
func (l *layout) actual(b *mir.Block) *mir.Block {
	p := &l.info[b.ID]
	if p.actual == nil {
		if p.actual = b; b.Insts[0].Op == mir.Jump {
			p.actual = l.actual(b.Targets[0])
		} else if b.Term().Op == mir.Jump && len(b.Insts) <= maxShared {
			last := &l.info[b.Targets[0].ID].lastWayIn
			if *last == nil || (*last).Cold != b.Cold || !slices.EqualFunc((*last).Insts, b.Insts, sameCopy) {
				*last = b
			}
			p.actual = *last
		}
	}
	return p.actual
}

const maxShared = 5

func sameCopy(x, y mir.Inst) bool {
	x.Dst.V, x.Src[mir.A].V = y.Dst.V, y.Src[mir.A].V
	return x == y && (x.Op == mir.Move || x.Op == mir.Const || x.Op == mir.Jump)
}

func (l *layout) add(root *mir.Block) {
	start := len(l.order)
	for l.stack = append(l.stack, visit{root, len(root.Targets)}); len(l.stack) > 0; {
		top := &l.stack[len(l.stack)-1]
		if top.left == 0 {
			l.order, l.stack = append(l.order, top.block), l.stack[:len(l.stack)-1]
			continue
		}
		top.left--
		if next := l.nthChoice(top.block, top.left); !l.info[next.ID].seen {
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
				header.aligns, lastHeader = true, header.rank
			}
		}
	}
}
