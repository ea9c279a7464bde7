package check

import (
	"container/heap"
	"fmt"
	"slices"

	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// Allocation proves, without running f, that every use finds its value in the register or slot
// that it reads, on every path of the true flow: from each throwing instruction through the
// filters of the first pass and the finallys of the second to each catch, and through finallys on
// the normal path. A finally is checked once for each way in, and each goes on only to its own way out.
//
// Where a block has an unwind edge, the exception takes that edge, through its copies and phis. The
// result of the instruction that threw is not there yet.
func Allocation(f *mir.Func) error {
	c := &allocation{f: f, visits: make([][]*visit, len(f.Blocks)), offers: make([][]*visit, len(f.Pads)), filters: findFilters(f)}
	c.reach(f.Blocks[0], nil, nil)
	// Facts only shrink, so a use that fails on the way fails at the fixed point too.
	for len(c.stale) > 0 {
		if err := c.refresh(heap.Pop(&c.stale).(*visit)); err != nil {
			return err
		}
	}
	return nil
}

// maxEntries bounds the ways of being inside finallys, which multiply when one finally holds another.
const maxEntries = 1 << 14

type allocation struct {
	f *mir.Func
	// visits holds, by block, the contexts in which it has been reached.
	visits [][]*visit
	// offers holds the same for the exceptions that come to each try, by its ID.
	offers  [][]*visit
	stale   queue
	entries map[entry]*entry
	filters []filter
	edges   map[[2]*mir.Block]int // the index of each edge to a block with phis

	// now is the facts at the instruction being checked, and the others are buffers for those of an edge.
	now, thrown, spare facts
}

// entry says how the innermost running finally or fault was entered, and so on outwards.
type entry struct {
	handler *ir.Scope
	leave   *mir.Block // nil if it was entered at its pad
	outer   *entry
}

// visit is a block in one context, with the facts at its start; or else the same for the
// exceptions that come to a try.
type visit struct {
	block   *mir.Block
	try     *ir.Scope
	rank    int32 // the lowest is refreshed first
	running *entry
	facts   facts
	stale   bool
}

// queue is a heap of the visits whose facts have changed since they were last checked.
type queue []*visit

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].rank < q[j].rank }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(v any)        { *q = append(*q, v.(*visit)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// reach records a path to b on which s holds.
func (c *allocation) reach(b *mir.Block, running *entry, s facts) {
	c.update(&c.visits[b.ID], visit{block: b, running: running}, s)
}

// update meets s with what is known of the visit in the same context as path, among those to one place.
func (c *allocation) update(visits *[]*visit, path visit, s facts) {
	for _, v := range *visits {
		if v.running != path.running {
			continue
		}
		before := len(v.facts)
		v.facts = v.facts.intersect(s)
		if len(v.facts) < before {
			c.enqueue(v)
		}
		return
	}
	v := &visit{block: path.block, try: path.try, running: path.running, facts: slices.Clone(s), rank: c.rankOf(path)}
	*visits = append(*visits, v)
	c.enqueue(v)
}

// rankOf takes the blocks in their order. One that the allocator added follows the block that it
// comes from, and the exceptions to a try come just before its pad.
func (c *allocation) rankOf(v visit) int32 {
	if v.try != nil {
		if pad := c.f.Pads[v.try.Region.Handlers[0].ID]; pad != nil {
			return 2*pad.ID - 1
		}
		return 0
	}
	if preds := v.block.Preds; len(preds) == 1 && len(v.block.Targets) == 1 && v.block.Targets[0].ID < v.block.ID {
		return 2*preds[0].ID + 1
	}
	return 2 * v.block.ID
}

func (c *allocation) enqueue(v *visit) {
	if !v.stale {
		v.stale = true
		heap.Push(&c.stale, v)
	}
}

func (c *allocation) refresh(v *visit) error {
	v.stale = false
	if len(c.entries) > maxEntries {
		return fmt.Errorf("@%s: %w: nested finallys are entered in over %d ways", c.f.Source.Name, ErrGaveUp, maxEntries)
	}
	if v.try != nil {
		c.secondPass(v)
		return nil
	}
	c.now = append(c.now[:0], v.facts...)
	for i := range v.block.Insts {
		if err := c.step(v, &v.block.Insts[i]); err != nil {
			return err
		}
	}
	return c.exit(v)
}

// step follows the order in which mir says that an instruction acts.
func (c *allocation) step(v *visit, in *mir.Inst) error {
	if err := c.read(in); err != nil {
		return fmt.Errorf("@%s: m%d: %s: %w", c.f.Source.Name, v.block.ID, c.f.Describe(in), err)
	}
	c.now = c.now.destroy(in.Op.Clobbers())
	if in.MayThrow() {
		if err := c.throw(v, in); err != nil {
			return err
		}
	}
	c.write(in)
	return nil
}
