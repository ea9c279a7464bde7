package link

import (
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// Followed blindly, a program that parses JSON reaches a serializer, a database, an HTTP client and TLS.
// So a library's block ends where it cannot go on, and the rest of it reaches nothing:
//
//	if (converter != null)
//	    converter.Write(value, CreateSerializer());    // no converter is ever made
//
// This is optimistic rapid type analysis. A class is taken to have no objects until one is made, and the
// functions that relied on that are then translated again. Only code that cannot run is left out.
type pruning struct {
	inhabited map[*types.Def]bool            // the classes and interfaces that have objects
	relying   map[*types.Def][]*types.Method // on each of the others having none
	stale     []*types.Method                // those whose reliance has failed
	isStale   map[*types.Method]bool
}

func newPruning() pruning {
	return pruning{inhabited: map[*types.Def]bool{}, relying: map[*types.Def][]*types.Method{}, isStale: map[*types.Method]bool{}}
}

// Inhabit notes that t has objects.
func (p *program) Inhabit(t *types.Type) {
	for _, def := range t.Ancestry() {
		p.inhabited[def] = true
		for _, m := range p.relying[def] {
			if !p.isStale[m] {
				p.isStale[m] = true
				p.stale = append(p.stale, m)
			}
		}
		delete(p.relying, def)
	}
}

// retranslate reports whether there was a stale function.
func (p *program) retranslate() bool {
	if len(p.stale) == 0 {
		return false
	}
	m := p.stale[0]
	p.stale = p.stale[1:]
	delete(p.isStale, m)
	f := p.Funcs[m]
	*f = ir.Func{Name: f.Name, Params: f.Params, Result: f.Result, Inline: f.Inline, Rare: f.Rare}
	p.define(m)
	return true
}

// ImpossibleCall follows a null check that always fails, unless unsafe code has lied about a type.
func (p *program) ImpossibleCall() *ir.Func {
	return p.sharedStub("call", "unsafe code that lies about a class (the program makes no such object)")
}

func (p *program) Prunes() bool { return p.finder.Borrows() && p.inLibrary }

func (p *program) IsHopeless(m *types.Method) bool { return p.finder.IsHopeless(m) }

func (p *program) Answer(m *types.Method) (answer, known bool) { return p.finder.Answer(m) }

func (p *program) AssumeUninhabited(def *types.Def, user *types.Method) bool {
	if !p.inhabited[def] {
		p.relying[def] = append(p.relying[def], user)
	}
	return !p.inhabited[def]
}

func (p *program) Borrows() bool { return p.finder.Borrows() }

func (p *program) IsOwn(m *types.Module) bool { return p.finder.IsOwn(m) }
