package ir

import (
	"strconv"
	"strings"
)

// regionText holds what a function's text has said about regions, until all of them are known.
type regionText struct {
	// declared holds the scopes of the regions without guards, by name.
	declared   map[string]*Scope
	regionUses []regionUse
	scopeUses  []scopeUse
}

// regionUse is a terminator that names a region: by its guard, or else as it was declared.
type regionUse struct {
	user, guard *Block
	name        token
}

// scopeUse is an "in SCOPE" of a block or a region.
type scopeUse struct {
	field **Scope
	name  token
}

func (p *funcParser) terminator(v *Value) {
	b := p.block
	if v.Op == OpRaise {
		b.Func.raises = true
	}
	if v.Op == OpGuard {
		p.guard()
		return
	}
	more := p.peek().kind != tokenEnd && !p.atThrowEdge()
	if v.Op.syntax() == "a" || v.Op == OpReturn && more || v.Op == OpResume && p.atVerdict() {
		p.operand(v, nil)
		more = p.accept(',')
	} else if v.Op == OpDispatch || v.Op == OpUnwind || v.Op == OpPick {
		p.regionName()
		more = p.accept(',')
	}
	for ; more; more = p.accept(',') {
		if p.peek().kind == '~' {
			b.AddVirtualEdge(p.label('~'))
		} else {
			b.AddEdge(p.label(tokenWord))
		}
	}
	if v.Op == OpLeave && p.acceptWord("then") {
		b.Continuation = p.label(tokenWord)
	}
	if !p.acceptWord("unwind") {
		return
	}
	if p.peek().kind == '~' {
		b.AddThrowEdge(p.label('~'), EdgeVirtual)
	} else {
		b.AddThrowEdge(p.label(tokenWord), EdgeUnwind)
	}
}

// atKeyword reports whether the line goes on with word and then a label. Alone, word is itself a label.
func (p *funcParser) atKeyword(word string) bool {
	isWord := p.peek().kind == tokenWord && strings.EqualFold(p.peek().text, word)
	return isWord && (p.tokens[1].kind == tokenWord || p.tokens[1].kind == '~')
}

func (p *funcParser) atThrowEdge() bool { return p.atKeyword("unwind") && p.tokens[2].kind == tokenEnd }

func (p *funcParser) atVerdict() bool {
	t := p.peek()
	return t.kind == '%' || t.kind == tokenWord && strings.IndexByte("+-0123456789", t.text[0]) >= 0
}

func (p *funcParser) regionName() {
	use := regionUse{user: p.block, name: p.peek()}
	if p.declared == nil {
		use.guard = p.label(tokenWord)
	} else {
		p.expect(tokenWord, "a region")
	}
	p.regionUses = append(p.regionUses, use)
}

func (p *funcParser) guard() {
	b := p.block
	if p.declared != nil {
		p.peek().fail("a function that declares its regions has no guards")
	}
	r := p.f.NewRegion(nil)
	r.Guard = b
	b.Region = r
	b.AddEdge(p.label(tokenWord))
	p.handlers(r)
	for _, h := range r.Handlers {
		b.AddVirtualEdge(h.Entry)
	}
}

// declareRegion reads "region NAME [in SCOPE], HANDLER, ...".
func (p *funcParser) declareRegion() {
	name := p.expect(tokenWord, "a name for the region")
	if p.block != nil || !p.f.Encoded {
		name.fail("a region is declared only in the encoded form, before the first instruction")
	}
	if p.declared[name.text] != nil {
		name.fail("region %s is declared twice", name)
	}
	r := p.f.NewRegion(nil)
	p.placement(&r.Outer)
	p.handlers(r)
	if len(r.Handlers) == 0 {
		name.fail("region %s has no handler", name)
	}
	if p.declared == nil {
		p.declared = map[string]*Scope{}
	}
	p.declared[name.text] = r.Try
	for i, h := range r.Handlers {
		p.declared[name.text+"."+strconv.Itoa(i+1)] = h
	}
}

// placement reads an optional "in SCOPE".
func (p *funcParser) placement(field **Scope) {
	if p.acceptWord("in") {
		p.scopeUses = append(p.scopeUses, scopeUse{field, p.expect(tokenWord, "a scope")})
	}
}

func (p *funcParser) handlers(r *Region) {
	for p.accept(',') {
		h := p.f.newScope(r, ScopeKind(1+p.oneOf("a handler", scopeNames[ScopeCatch:])))
		if h.Kind == ScopeCatch && p.peek().kind == '@' {
			bind(p.parser, "a class", func(c *Class) { h.Class = c })
		}
		if h.Kind == ScopeFinally && r.Guard == nil && p.atKeyword("at") {
			p.next()
			r.body = p.label(tokenWord)
			r.Handlers = append(r.Handlers, h)
			continue
		}
		p.handlerEntry(h)
		if h.Kind == ScopeFilter {
			p.handlerEntry(p.f.newScope(r, ScopeCatch))
		}
	}
}

func (p *funcParser) handlerEntry(h *Scope) {
	name := p.peek()
	h.Entry = p.label(tokenWord)
	if h.Entry.Scope != nil {
		name.fail("%s already starts another handler", name)
	}
	h.Entry.Scope = h
	h.Region.Handlers = append(h.Region.Handlers, h)
}

func (p *funcParser) resolveRegions() {
	for _, use := range p.scopeUses {
		*use.field = p.scope(use.name)
	}
	p.rejectCycles()
	for _, use := range p.regionUses {
		switch {
		case use.guard == nil:
			use.user.Region = p.scope(use.name).Region
		case use.guard.Term().Op != OpGuard:
			use.name.fail("block %s does not end with a guard", use.name)
		default:
			use.user.Region = use.guard.Region
		}
	}
	for _, r := range p.f.Regions {
		if r.Guard == nil && r.body == nil && r.Handlers[0].IsCleanup() && len(r.Handlers[0].Entry.Succs) > 0 {
			r.body = r.FinallyBody()
		}
	}
}

func (p *funcParser) scope(name token) *Scope {
	s := p.declared[name.text]
	if s == nil {
		name.fail("no region declares the scope %s", name)
	}
	return s
}

// rejectCycles makes sure that the declared regions form a tree.
func (p *funcParser) rejectCycles() {
	seenFrom := make([]int, p.f.NumRegions()) // the use that first led to the region, from 1
	for i, use := range p.scopeUses {
		s := *use.field
		for ; s != nil && seenFrom[s.Region.ID] == 0; s = s.Parent() {
			seenFrom[s.Region.ID] = i + 1
		}
		if s != nil && seenFrom[s.Region.ID] == i+1 {
			use.name.fail("the region of %s lies inside itself", use.name)
		}
	}
}
