package cil

import (
	"slices"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/meta"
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

// hopeless lists the starts of the names of .NET's classes that need its runtime or the network, but
// would reach much before they asked for it.
var hopeless = []string{
	"System.ComponentModel.ReflectTypeDescriptionProvider",
	"System.Linq.Expressions.Compiler.",
	"System.Linq.Expressions.Interpreter.",
	"System.Net.Http.HttpClientHandler",
	"System.Net.Http.SocketsHttpHandler",
	"System.Reflection.Runtime",
	"System.Runtime.CompilerServices.CallSite",
	"System.Runtime.Loader.",
	"System.RuntimeType",
	"System.Xml.Serialization.XmlSerializer.",
	"System.Xml.Serialization.XmlSerializerFactory.",
}

// isHopeless reports whether m is one of .NET's methods that can only be a stub.
func (p *program) isHopeless(m *types.Method) bool {
	if p.finder.classLibrary == nil || m.Module == nil || m.Module.IsCore() || m.Module.Assembly == p.finder.main {
		return false
	}
	if !m.HasBody() {
		return !m.Owner.IsDelegate() && m.Owner.Code != types.String && (!m.IsAbstract() || m.Owner.IsSealed())
	}
	declarer := m.Declarer() + "."
	return slices.ContainsFunc(hopeless, func(start string) bool { return strings.HasPrefix(declarer, start) })
}

// inhabit notes that t has objects.
func (p *program) inhabit(t *types.Type) {
	for _, def := range ancestry(t) {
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
	f := p.funcs[m]
	*f = ir.Func{Name: f.Name, Params: f.Params, Result: f.Result, Inline: f.Inline, Rare: f.Rare}
	p.define(m)
	return true
}

// prunes reports whether the method is one of a library, and can be translated more than once.
func (t *translator) prunes() bool {
	p := t.l.program
	return p != nil && p.finder.classLibrary != nil && p.inLibrary && !t.method.Module.IsCore() && !isSynchronized(t.method) &&
		!slices.ContainsFunc(t.code, func(in meta.Instruction) bool { return in.Op == meta.Tail })
}

// prune translates the current instruction if it cannot succeed, and reports whether that ends the block.
func (t *translator) prune() (ended bool) {
	p := t.l.program
	switch t.at.Op {
	case meta.Isinst:
		if t.isUninhabited(boxedAs(t.typeOperand()), t.peek(0)) {
			t.popLazy()
			t.pushValue(t.constant(ir.Ref, 0))
			t.at.Op = meta.Nop
		}
	case meta.Call, meta.Callvirt, meta.Newobj:
		m := t.methodOperand()
		s := m.Signature()
		if p.isHopeless(m) {
			t.end(t.l.external(m.String(), ir.Void))
			return true
		}
		if t.at.Op == meta.Callvirt && t.constraint == nil && t.isUninhabited(m.Owner, t.peek(len(s.Params))) {
			t.nullCheck(t.receiverValue(s))
			t.end(p.impossibleCall())
			return true
		}
	}
	return false
}

func (t *translator) end(stub *ir.Func) {
	t.callFunc(stub)
	t.b.End(ir.OpUnreachable, nil)
	t.constraint = nil
}

// isUninhabited reports whether no object is a typ so far, and if so relies on it. A box that is
// still pending is an object that nothing knows of yet.
func (t *translator) isUninhabited(typ *types.Type, object *operand) bool {
	p := t.l.program
	if typ.Def == nil || typ.Code == types.Object || object.boxPending || p.inhabited[typ.Def] {
		return false
	}
	p.relying[typ.Def] = append(p.relying[typ.Def], t.method)
	return true
}

// impossibleCall follows a null check that always fails, unless unsafe code has lied about a type.
func (p *program) impossibleCall() *ir.Func {
	f := p.external("an object of a class that the program never instantiates", ir.Void)
	delete(p.ends, f) // nothing is missing
	return f
}
