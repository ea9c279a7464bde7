package cil

import (
	"encoding/binary"
	"strconv"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// maxValues bounds the instructions made in one import. Whatever else a small file could make huge is
// charged to the same budget, at these rates.
const (
	maxValues = 4_000_000

	bytesPerValue      = 64 // of names, static data and frames
	stackItemsPerValue = 64 // walked over
	pairsPerValue      = 32 // of types compared
)

// linker makes the symbols of one import, named and numbered in the order in which they are asked for.
type linker struct {
	u *types.Universe
	// program is nil in the corpus, where helpers are external and nothing needs to be complete.
	program *program
	module  ir.Module
	budget  int // of values
	limit   int // what the budget was at first

	workspace *workspace

	// root is the method that a corpus is importing, and rootIsNamed tells that its code asked for its symbol.
	root        *ir.Func
	rootIsNamed bool
	// sharesCallees holds if no callee will be given a body. Its symbol then never changes, and can serve later imports.
	sharesCallees bool

	names     map[string]int
	funcs     map[*types.Method]*ir.Func
	stubs     map[*ir.Func]*ir.Func
	selectors map[*types.Method]*ir.Selector
	classes   map[*types.Type]*class
	records   map[*types.Type]*ir.Data
	states    map[*types.Type]*ir.Data
	statics   map[*types.Field]*ir.Data
	literals  map[string]*ir.Data
	externals map[string]*ir.Func
	aliases   map[aliasKey]ir.Alias

	// What has been asked for, in order.
	reached   []*types.Method
	slots     []*types.Method
	known     []*class
	instances []*class
	described []*types.Type
}

type class struct {
	ir.Class
	typ          *types.Type
	instantiated bool
}

func newLinker(u *types.Universe) *linker {
	return &linker{
		u: u, budget: maxValues, limit: maxValues, workspace: &workspace{}, names: map[string]int{},
		funcs: map[*types.Method]*ir.Func{}, stubs: map[*ir.Func]*ir.Func{},
		selectors: map[*types.Method]*ir.Selector{}, classes: map[*types.Type]*class{},
		records: map[*types.Type]*ir.Data{}, states: map[*types.Type]*ir.Data{},
		statics: map[*types.Field]*ir.Data{}, literals: map[string]*ir.Data{},
		externals: map[string]*ir.Func{}, aliases: map[aliasKey]ir.Alias{},
	}
}

// reset forgets all symbols, and keeps the storage.
func (l *linker) reset() {
	clear(l.names)
	clear(l.funcs)
	clear(l.stubs)
	clear(l.selectors)
	clear(l.classes)
	clear(l.records)
	clear(l.states)
	clear(l.statics)
	clear(l.literals)
	clear(l.externals)
	clear(l.aliases)
	m := &l.module
	m.Funcs, m.Data, m.Classes, m.Selectors = m.Funcs[:0], m.Data[:0], m.Classes[:0], m.Selectors[:0]
	l.reached, l.slots, l.known, l.instances, l.described = l.reached[:0], l.slots[:0], l.known[:0], l.instances[:0], l.described[:0]
	l.budget = maxValues
	l.rootIsNamed = false
}

// uniqueName numbers the second and later uses of a name.
func uniqueName(uses map[string]int, name string) string {
	known := len(uses)
	if uses[name]++; len(uses) == known {
		return uniqueName(uses, name+"#"+strconv.Itoa(uses[name]))
	}
	return name
}

func (l *linker) name(wanted string) string {
	l.spend(len(wanted) / bytesPerValue)
	return uniqueName(l.names, wanted)
}

// lack notes that a program needs something which does not exist.
func (l *linker) lack(what string) {
	if l.program != nil {
		l.program.lack(what)
	}
}

func (l *linker) requireType(t *types.Type) {
	if t.Def != nil && t.Def.Module == nil && l.program != nil {
		l.lack("type " + t.String())
	}
}

func (l *linker) allow(values int) {
	l.budget = values
	l.limit = values
}

func (l *linker) spend(values int) {
	if l.budget -= values; l.budget < 0 {
		bail.Out("the code is too large: it needs more than %d instructions", l.limit)
	}
}

// passedAs is the IR type of an argument of type t.
func passedAs(t *types.Type) ir.Type {
	if t.Kind == types.Struct {
		return ir.Ptr
	}
	return t.Mem.Widened()
}

// thisType is the type of `this` in t's methods.
func thisType(t *types.Type) *types.Type {
	if t.IsValue() {
		return t.ByRefTo()
	}
	return t
}

// lower gives the IR form of a signature. owner is needed only if it has a `this`.
func lower(s *types.Signature, owner *types.Type) (params []ir.Type, result ir.Type) {
	params = make([]ir.Type, 0, len(s.Params)+2)
	if s.HasThis {
		params = append(params, passedAs(thisType(owner)))
	}
	for _, p := range s.Params {
		params = append(params, passedAs(p))
	}
	if s.Result.Kind == types.Struct {
		return append(params, ir.Ptr), ir.Void
	}
	return params, s.Result.Mem.Widened()
}

func (l *linker) newFunc(name string, params []ir.Type, result ir.Type) *ir.Func {
	f := &ir.Func{Name: l.name(name), Params: params, Result: result}
	l.module.Funcs = append(l.module.Funcs, f)
	return f
}

// function is m's symbol. Whoever runs the import gives it a body, or leaves it external.
func (l *linker) function(m *types.Method) *ir.Func {
	f := l.funcs[m]
	if f == nil {
		f = l.declare(m, m.String())
	}
	if f == l.root {
		l.rootIsNamed = true
	}
	if l.program != nil {
		if m.Module == nil {
			l.lack(m.String())
		}
		l.program.noteUse(f)
	}
	return f
}

func (l *linker) declare(m *types.Method, wanted string) *ir.Func {
	name := l.name(wanted)
	f := m.External
	if !l.sharesCallees || f == nil || f.Name != name {
		params, result := lower(m.Signature(), m.Owner)
		f = &ir.Func{Name: name, Params: params, Result: result, Inline: m.InlineHint()}
	}
	if l.sharesCallees {
		m.External = f
	}
	l.module.Funcs = append(l.module.Funcs, f)
	l.funcs[m] = f
	l.reached = append(l.reached, m)
	return f
}

// external stands for an operation that cannot be translated. In a program it is a stub.
func (l *linker) external(name string, result ir.Type, params ...ir.Type) *ir.Func {
	known := l.externals[name] != nil
	f := l.routine(name, result, params...)
	if l.program != nil && !known && !isHostRoutine(name) {
		l.program.writeStub(f, strings.TrimPrefix(strings.TrimSuffix(name, "$address"), "rt."))
	}
	return f
}

// isHostRoutine tells rt.write from rt.box<T> and from T.field$address.
func isHostRoutine(name string) bool {
	return strings.HasPrefix(name, "rt.") && !strings.Contains(name, "<")
}

// routine is a function that has no method behind it. Its name determines its signature.
func (l *linker) routine(name string, result ir.Type, params ...ir.Type) *ir.Func {
	if l.externals[name] == nil {
		l.externals[name] = l.newFunc(name, params, result)
	}
	return l.externals[name]
}

func (l *linker) selector(m *types.Method) *ir.Selector {
	if m.Module == nil {
		l.lack(m.String())
	}
	slot := m.Slot()
	s := l.selectors[slot]
	if s == nil {
		s = &ir.Selector{Name: l.name(slot.String() + "$slot")}
		l.selectors[slot], l.slots = s, append(l.slots, slot)
		l.module.Selectors = append(l.module.Selectors, s)
	}
	return s
}

func (l *linker) class(t *types.Type) *ir.Class { return &l.classOf(t).Class }

func (l *linker) classOf(t *types.Type) *class {
	l.requireType(t)
	c := l.classes[t]
	if c != nil {
		return c
	}
	c = &class{typ: t, Class: ir.Class{Name: l.name(t.String())}}
	if base := t.Base(); base != nil {
		c.Base = l.class(base)
	}
	if l.program != nil {
		c.Info = l.record(t)
	}
	l.classes[t], l.known = c, append(l.known, c)
	l.module.Classes = append(l.module.Classes, &c.Class)
	return c
}

// instantiate is the class of t, of which the program makes objects or boxes.
func (l *linker) instantiate(t *types.Type) *ir.Class {
	c := l.classOf(t)
	if c.instantiated {
		return &c.Class
	}
	switch {
	case t.IsArray():
		c.Size, c.ElemSize = ir.ElementsOffset, t.Elem.Size()
	case t.Code == types.String:
		c.Size, c.ElemSize = ir.ElementsOffset, ir.U16.Size()
	default:
		c.Size = (t.InstanceSize() + 7) &^ 7
	}
	c.instantiated, l.instances = true, append(l.instances, c)
	if l.program != nil {
		l.program.inhabit(t)
	}
	return &c.Class
}

// relateClasses tells each instantiated class which others it may be cast to.
func (l *linker) relateClasses() {
	var targets []*class
	// kin lists the instances that descend from each target's definition. Arrays have none, so they are under nil.
	kin := map[*types.Def][]*class{}
	for _, c := range l.known {
		onlyBasesLeadThere := c.typ.Def != nil && len(c.typ.Args) == 0 && !c.typ.IsInterface()
		if !onlyBasesLeadThere {
			targets = append(targets, c)
			kin[c.typ.Def] = nil
		}
	}
	if len(targets) == 0 {
		return
	}
	for _, c := range l.instances {
		for _, def := range ancestry(c.typ) {
			if others, wanted := kin[def]; wanted {
				kin[def] = append(others, c)
			}
		}
	}
	for _, target := range targets {
		l.spend(len(kin[target.typ.Def]) / pairsPerValue)
		for _, c := range kin[target.typ.Def] {
			if c.typ.IsA(target.typ) && !c.typ.DerivesFrom(target.typ) {
				c.Also = append(c.Also, &target.Class)
			}
		}
	}
}

func (l *linker) newData(name string, size int) *ir.Data {
	d := &ir.Data{Name: l.name(name), Size: size}
	l.module.Data = append(l.module.Data, d)
	return d
}

// record is t's System.Type object, which a program fills in later.
func (l *linker) record(t *types.Type) *ir.Data {
	l.requireType(t)
	if l.records[t] == nil {
		l.records[t], l.described = l.newData(t.String()+"$type", 0), append(l.described, t)
		if l.program != nil {
			l.program.recorded[l.records[t]] = t
		}
	}
	return l.records[t]
}

func (l *linker) static(f *types.Field) *ir.Data {
	if f.IsOpaque() {
		l.lack(f.String())
		if l.program != nil && l.program.inLibrary {
			bail.Out("it uses %v", f)
		}
	}
	if l.statics[f] == nil {
		d := l.newData(f.String(), f.Type().Size())
		d.Bytes = f.Data()
		l.spend(d.Size / bytesPerValue)
		l.statics[f] = d
	}
	return l.statics[f]
}

// literal is the string object for UTF-16 text. A zero follows it, for code that pins it.
func (l *linker) literal(text []byte) *ir.Data {
	d := l.literals[string(text)]
	if d == nil {
		l.spend(len(text) / bytesPerValue)
		d = l.newData("str."+strconv.Itoa(len(l.literals)), ir.ElementsOffset+len(text)+2)
		d.Bytes = append(make([]byte, ir.ElementsOffset, ir.ElementsOffset+len(text)), text...)
		binary.LittleEndian.PutUint32(d.Bytes[ir.LengthOffset:], uint32(len(text)/2))
		d.Relocs = []ir.Reloc{{Sym: l.instantiate(l.u.Primitive(types.String))}}
		l.literals[string(text)] = d
	}
	return d
}

// aliasKey names a class of memory by the path to it: a field, on its own or inside a struct that
// lies in another class, or the elements of arrays.
type aliasKey struct {
	within  ir.Alias
	field   *types.Field
	element *types.Type
	scalar  ir.Type
}

func (l *linker) alias(key aliasKey) ir.Alias {
	a := l.aliases[key]
	if a == ir.AliasAny {
		a = ir.Alias(len(l.aliases) + 1)
		l.aliases[key] = a
	}
	return a
}

// fieldAlias is the class of f in an object, or in a struct that lies in class within.
func (l *linker) fieldAlias(within ir.Alias, f *types.Field) ir.Alias {
	switch owner := f.Owner; {
	case f.IsStatic():
		return l.alias(aliasKey{field: f})
	case owner.Kind == types.Scalar:
		return within
	case owner.HasOverlaps(), owner.Code == types.String && l.program != nil: // whose characters are also read as an array's
		return ir.AliasAny
	case owner.Kind != types.Struct:
		if l.program != nil && owner == l.program.typeType && recordFields[f.Name] {
			l.program.demanded[f.Name] = true
			return ir.AliasConst
		}
		return l.alias(aliasKey{field: f})
	case within == ir.AliasAny:
		return ir.AliasAny
	}
	return l.alias(aliasKey{within: within, field: f})
}

// elementAlias gives one class to all arrays that may be cast to each other.
func (l *linker) elementAlias(element *types.Type) ir.Alias {
	switch mem := element.Mem; mem {
	case ir.Void:
		return l.alias(aliasKey{element: element})
	case ir.U8:
		return l.alias(aliasKey{scalar: ir.I8})
	case ir.U16:
		return l.alias(aliasKey{scalar: ir.I16})
	case ir.Ptr:
		return l.alias(aliasKey{scalar: ir.I64})
	default:
		if element.Kind == types.Opaque {
			return ir.AliasAny
		}
		return l.alias(aliasKey{scalar: mem})
	}
}

// bodyOf reads the IL of a method that has some.
func bodyOf(m *types.Method) meta.Body { return m.Module.Body(m.Token.Row()) }
