package pass

import "ehlab/pipeline/ir"

// Use is an operand: User.Args[Index].
type Use struct {
	User  *ir.Value
	Index int
}

// Block is where the operand is read. A phi reads it at the end of a predecessor.
func (u Use) Block() *ir.Block {
	if u.User.Op == ir.OpPhi {
		return u.User.Block.Preds[u.Index]
	}
	return u.User.Block
}

// Uses lists the uses of each value of f, by its ID.
func Uses(f *ir.Func) [][]Use {
	uses := make([][]Use, f.NumValues())
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			for i, arg := range v.Args {
				uses[arg.ID] = append(uses[arg.ID], Use{v, i})
			}
		}
	}
	return uses
}

// Liveness says where values and locals may still be read, going by the edges.
type Liveness struct {
	blocks int
	uses   [][]Use
	// By local ID: the blocks that get it before they set it, and those that set it.
	readers, writers [][]*ir.Block
}

// Liveness analyses the function as it is now. Unlike the graph's analyses, it is never kept.
func (c *Context) Liveness() *Liveness {
	c.checkIn()
	f := c.f
	l := &Liveness{blocks: f.NumBlocks(), uses: Uses(f)}
	l.readers = make([][]*ir.Block, f.NumLocals())
	l.writers = make([][]*ir.Block, f.NumLocals())
	lastSeen := make([]*ir.Block, f.NumLocals())
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			switch {
			case v.Op == ir.OpSet:
				l.writers[v.Local.ID] = append(l.writers[v.Local.ID], b)
			case v.Op != ir.OpGet:
				continue
			case lastSeen[v.Local.ID] != b:
				l.readers[v.Local.ID] = append(l.readers[v.Local.ID], b)
			}
			lastSeen[v.Local.ID] = b
		}
	}
	return l
}

// Range is where one value or local is live.
type Range struct {
	in, out []bool // by block ID
}

// In reports whether it is live on entry to b, before the phis.
func (r Range) In(b *ir.Block) bool { return r.in[b.ID] }

// Out reports whether it is live at the end of b.
func (r Range) Out(b *ir.Block) bool { return r.out[b.ID] }

// Value is the live range of v.
func (l *Liveness) Value(v *ir.Value) Range {
	var readers []*ir.Block
	for _, use := range l.uses[v.ID] {
		if use.Block() != v.Block {
			readers = append(readers, use.Block())
		}
	}
	r := l.walk(readers, []*ir.Block{v.Block})
	for _, use := range l.uses[v.ID] {
		if use.User.Op == ir.OpPhi {
			r.out[use.Block().ID] = true
		}
	}
	return r
}

// Local is the live range of a local that only get and set reach.
func (l *Liveness) Local(local *ir.Local) Range {
	return l.walk(l.readers[local.ID], l.writers[local.ID])
}

// walk goes back from the tops of readers, as far as the ends of writers.
func (l *Liveness) walk(readers, writers []*ir.Block) Range {
	r := Range{make([]bool, l.blocks), make([]bool, l.blocks)}
	writes := make([]bool, l.blocks)
	for _, b := range writers {
		writes[b.ID] = true
	}
	for work := append([]*ir.Block(nil), readers...); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if r.in[b.ID] {
			continue
		}
		r.in[b.ID] = true
		for _, pred := range b.Preds {
			r.out[pred.ID] = true
			if !writes[pred.ID] {
				work = append(work, pred)
			}
		}
	}
	return r
}
