package ir

// Region is a protected range with its handlers: one or more catches, each with a class or a
// filter, or else one finally or one fault.
type Region struct {
	ID int32 // dense within the function
	// Guard is the block that opens the region. It is nil once an encoding has called RemoveGuards.
	Guard *Block
	Outer *Scope // the scope that holds the region
	Try   *Scope
	// Handlers are in the order of the guard's virtual edges, which is the order of the search.
	// A filter comes directly before its catch.
	Handlers []*Scope

	// body is FinallyBody for a region without a guard, whose finally may outlive its pad.
	body *Block
}

// ScopeKind says which part of its region a scope is.
type ScopeKind uint8

// The parts of a region.
const (
	ScopeTry ScopeKind = iota
	ScopeCatch
	ScopeFilter
	ScopeFinally
	ScopeFault
)

var scopeNames = [...]string{"try", "catch", "filter", "finally", "fault"}

func (k ScopeKind) String() string { return scopeNames[k] }

// Scope is one part of a region. The nil scope is the function's body.
type Scope struct {
	ID     int32 // dense within the function, from 1
	Kind   ScopeKind
	Region *Region
	// Entry is a handler's landing pad, which no jump of the program reaches. It is nil for a try,
	// and for a finally to which no throw edge leads any more.
	Entry *Block
	// Class is what a catch without a filter takes; nil takes everything.
	Class *Class
}

// Index is ID, and 0 for the function's body.
func (s *Scope) Index() int {
	if s == nil {
		return 0
	}
	return int(s.ID)
}

// Parent is the scope that holds s's region.
func (s *Scope) Parent() *Scope { return s.Region.Outer }

// Encloses reports whether inner is s or lies inside it.
func (s *Scope) Encloses(inner *Scope) bool {
	for ; inner != s; inner = inner.Parent() {
		if inner == nil {
			return false
		}
	}
	return true
}

// Try is the innermost try whose handlers see what is thrown in s; nil if it goes to the caller, or
// escapes a filter. s may be nil.
func (s *Scope) Try() *Scope {
	for ; s != nil && s.Kind != ScopeFilter; s = s.Parent() {
		if s.Kind == ScopeTry {
			return s
		}
	}
	return nil
}

// Filter is the innermost filter that is or holds s; nil if there is none. s may be nil.
func (s *Scope) Filter() *Scope {
	for s != nil && s.Kind != ScopeFilter {
		s = s.Parent()
	}
	return s
}

// CatchesAll reports whether no exception gets past r's catches.
func (r *Region) CatchesAll() bool {
	for i, h := range r.Handlers {
		isFiltered := i > 0 && r.Handlers[i-1].Kind == ScopeFilter
		if h.Kind == ScopeCatch && h.Class == nil && !isFiltered {
			return true
		}
	}
	return false
}

// HasFinally reports whether leaving r's try runs a finally.
func (r *Region) HasFinally() bool { return len(r.Handlers) > 0 && r.Handlers[0].Kind == ScopeFinally }

// FinallyBody is, in the encoded form, the block at which both r's pad and its leaves enter the finally.
func (r *Region) FinallyBody() *Block {
	if r.body != nil {
		return r.body
	}
	return r.Handlers[0].Entry.Succs[0]
}

// NewRegion makes a region without handlers inside outer.
func (f *Func) NewRegion(outer *Scope) *Region {
	r := &Region{ID: f.regionIDs, Outer: outer}
	f.regionIDs++
	r.Try = f.newScope(r, ScopeTry)
	f.Regions = append(f.Regions, r)
	return r
}

func (f *Func) newScope(r *Region, kind ScopeKind) *Scope {
	f.scopeIDs++
	return &Scope{ID: f.scopeIDs, Kind: kind, Region: r}
}

// AddHandler gives r another handler, with an empty entry block.
func (f *Func) AddHandler(r *Region, kind ScopeKind, class *Class) *Scope {
	s := f.newScope(r, kind)
	s.Class = class
	s.Entry = f.NewBlock(s)
	r.Handlers = append(r.Handlers, s)
	return s
}

// EndGuard ends b with the guard of r, which has all its handlers.
func (b *Block) EndGuard(r *Region, body *Block) {
	b.End(OpGuard, nil, body)
	for _, h := range r.Handlers {
		b.AddVirtualEdge(h.Entry)
	}
	b.Region, r.Guard = r, b
}

// RecomputeScopes derives every block's scope and every region's place from the graph alone,
// ignoring what is stored. All blocks must be reachable. Without guards the graph does not show
// where a try starts, so the stored scopes stay.
func (f *Func) RecomputeScopes() {
	if f.HasThrowEdges() {
		return
	}
	f.walkScopes(func(b *Block, s *Scope) {
		b.Scope = s
		if b.IsGuard() {
			b.Region.Outer = s
		}
	})
}

// walkScopes visits each reachable block once, a guard before its region, with the scope that
// the first edge found into it implies.
func (f *Func) walkScopes(visit func(*Block, *Scope)) {
	type item struct {
		block *Block
		scope *Scope
	}
	seen := make([]bool, f.NumBlocks())
	seen[f.Entry().ID] = true
	for work := []item{{f.Entry(), nil}}; len(work) > 0; {
		b, scope := work[len(work)-1].block, work[len(work)-1].scope
		work = work[:len(work)-1]
		visit(b, scope)
		for i, succ := range b.Succs {
			if !seen[succ.ID] {
				seen[succ.ID] = true
				work = append(work, item{succ, f.scopeAfter(b, scope, i)})
			}
		}
	}
}

// scopeAfter is the scope that the edge b.Succs[i] leads into, given that b is in scope.
func (f *Func) scopeAfter(b *Block, scope *Scope, i int) *Scope {
	succ := b.Succs[i]
	switch op := b.Term().Op; {
	case succ.IsPad():
		return succ.Scope
	case op == OpGuard:
		return b.Region.Try
	case scope == nil || op != OpLeave && op != OpResume:
		return scope
	case op == OpLeave && f.Encoded && scope.Region.HasFinally() && succ != b.Continuation:
		return scope.Region.Handlers[0]
	}
	return scope.Parent()
}

// CopyRegion makes a region like r, in the same outer scope. Its guard, pads and finally's body are
// what twin makes of r's. The caller puts blocks in its scopes.
func (f *Func) CopyRegion(r *Region, twin func(*Block) *Block) *Region {
	twinOrNil := func(b *Block) *Block {
		if b == nil {
			return nil
		}
		return twin(b)
	}
	copied := f.NewRegion(r.Outer)
	copied.Guard = twinOrNil(r.Guard)
	copied.body = twinOrNil(r.body)
	for _, h := range r.Handlers {
		s := f.newScope(copied, h.Kind)
		s.Class = h.Class
		s.Entry = twinOrNil(h.Entry)
		copied.Handlers = append(copied.Handlers, s)
	}
	return copied
}
