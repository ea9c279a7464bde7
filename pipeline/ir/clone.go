package ir

import "slices"

// Clone is a deep copy of f with the same IDs. Symbols are shared, so a recursive call in the
// copy still names f.
func (f *Func) Clone() *Func { return new(Arena).Clone(f) }

// Arena holds the storage of one clone at a time, so that a compiler need not leave a function's
// worth of garbage behind each function. Its zero value is ready.
type Arena struct {
	values     pool[Value]
	blocks     pool[Block]
	locals     pool[Local]
	lists      pool[*Value]
	spareLists []*Value
	cloner
}

// pool hands out zeroed storage, and takes it all back at once.
type pool[T any] struct {
	storage      []T
	used, wanted int
}

func (p *pool[T]) take(n int) []T {
	if p.wanted += n; p.used+n > len(p.storage) {
		return make([]T, n)
	}
	p.used += n
	return p.storage[p.used-n : p.used : p.used]
}

// reclaim grows the storage to what was wanted of it.
func (p *pool[T]) reclaim() {
	if p.wanted > len(p.storage) {
		p.storage = make([]T, max(p.wanted+p.wanted/4, 2*len(p.storage)))
	} else {
		clear(p.storage[:p.used])
	}
	p.used, p.wanted = 0, 0
}

// reclaim destroys the function that a holds.
func (a *Arena) reclaim() {
	a.values.reclaim()
	a.blocks.reclaim()
	a.locals.reclaim()
	a.lists.reclaim()
	a.spareLists = nil
}

// takeList is room for the instructions of a block of the usual length.
func (a *Arena) takeList() []*Value {
	const usual, perBatch = 6, 8
	if len(a.spareLists) == 0 {
		a.spareLists = a.lists.take(usual * perBatch)
	}
	list := a.spareLists[:0:usual]
	a.spareLists = a.spareLists[usual:]
	return list
}

func table[T any](old []*T, n int) []*T {
	old = slices.Grow(old[:0], n)[:n]
	clear(old)
	return old
}

// Clone is like Func.Clone, but destroys the arena's previous clone.
func (a *Arena) Clone(f *Func) *Func {
	a.reclaim()
	g, c := *f, &a.cloner
	g.valuePool, g.blockPool, g.arena = nil, nil, a
	*c = cloner{
		table(c.values, f.NumValues()),
		table(c.blocks, f.NumBlocks()),
		table(c.locals, f.NumLocals()),
		table(c.scopes, f.NumScopes()),
	}
	g.Locals = c.cloneLocals(a.locals.take(len(f.Locals)), f.Locals)
	g.Blocks = c.cloneBlocks(&g, f.Blocks)
	g.Regions = c.cloneRegions(f.Regions)
	for _, b := range g.Blocks {
		c.relink(b)
	}
	return &g
}

// cloner maps IDs to the copies.
type cloner struct {
	values []*Value
	blocks []*Block
	locals []*Local
	scopes []*Scope
}

// block is the copy of b, which may be nil.
func (c *cloner) block(b *Block) *Block {
	if b == nil {
		return nil
	}
	return c.blocks[b.ID]
}

func (c *cloner) cloneLocals(pool []Local, from []*Local) []*Local {
	out := make([]*Local, len(from))
	for i, l := range from {
		pool[i] = *l
		out[i], c.locals[l.ID] = &pool[i], &pool[i]
	}
	return out
}

func (c *cloner) cloneBlocks(g *Func, from []*Block) []*Block {
	total := 0
	for _, b := range from {
		total += len(b.Values)
	}
	const spare = 2 // most blocks gain no more instructions than this
	values, lists := g.arena.values.take(total), g.arena.lists.take(total+spare*len(from))
	pool, out := g.arena.blocks.take(len(from)), make([]*Block, len(from))
	for i, old := range from {
		b, n := &pool[i], len(old.Values)
		*b = *old
		b.Func, b.Values = g, lists[:n:n+spare]
		b.Succs, b.Preds = append(b.inlineEdge[:0:2], old.Succs...), append(b.inlineEdge[2:2], old.Preds...)
		b.predIndex = old.predIndex.clone()
		b.succIndex = old.succIndex.clone()
		for j, oldValue := range old.Values {
			v := &values[j]
			*v = *oldValue
			v.Block = b
			v.setArgs(g, oldValue.Args)
			b.Values[j], c.values[v.ID] = v, v
		}
		values, lists = values[n:], lists[n+spare:]
		out[i], c.blocks[b.ID] = b, b
	}
	return out
}

func (c *cloner) cloneRegions(from []*Region) []*Region {
	out := make([]*Region, len(from))
	for i, old := range from {
		r := &Region{ID: old.ID, Guard: c.block(old.Guard), body: c.block(old.body)}
		r.Try = c.cloneScope(old.Try, r)
		for _, h := range old.Handlers {
			r.Handlers = append(r.Handlers, c.cloneScope(h, r))
		}
		out[i] = r
	}
	for i, old := range from {
		out[i].Outer = c.scopes[old.Outer.Index()]
	}
	return out
}

func (c *cloner) cloneScope(old *Scope, r *Region) *Scope {
	s := &Scope{ID: old.ID, Kind: old.Kind, Region: r, Entry: c.block(old.Entry), Class: old.Class}
	c.scopes[s.ID] = s
	return s
}

func (c *cloner) relink(b *Block) {
	b.Scope = c.scopes[b.Scope.Index()]
	if b.Region != nil {
		b.Region = c.scopes[b.Region.Try.ID].Region
	}
	b.Continuation = c.block(b.Continuation)
	for i, succ := range b.Succs {
		b.Succs[i] = c.blocks[succ.ID]
	}
	for i, pred := range b.Preds {
		b.Preds[i] = c.blocks[pred.ID]
	}
	for _, v := range b.Values {
		for i, arg := range v.Args {
			v.Args[i] = c.values[arg.ID]
		}
		if v.Local != nil {
			v.Local = c.locals[v.Local.ID]
		}
	}
}

// Lend has f, which has no body yet, build one in a's storage. Like Clone, it destroys the function
// that the arena held before.
func (a *Arena) Lend(f *Func) {
	a.reclaim()
	f.arena = a
	const usualBlocks, usualLocals = 64, 16
	f.Blocks = make([]*Block, 0, usualBlocks)
	f.Locals = make([]*Local, 0, usualLocals)
}
