// Package symbols gives types, methods and fields their symbols in the IR, and lists what has been asked
// for. It reads no method's body.
package symbols

import (
	"encoding/binary"
	"strconv"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// MaxValues bounds the instructions made in one import. Whatever else a small file could make huge is
// charged to the same budget, at these rates.
const (
	MaxValues = 4_000_000

	BytesPerValue      = 64 // of names, static data and frames
	StackItemsPerValue = 64 // walked over
	PairsPerValue      = 32 // of types compared
)

// Linker makes the symbols of one import, named and numbered in the order in which they are asked for.
type Linker struct {
	Types *types.Universe
	// Watcher is nil in the corpus, where nothing needs to be complete.
	watcher Watcher
	Module  ir.Module
	Budget  int // of values
	limit   int // what the budget was at first

	Calls CallNotes

	// Root is the method that a corpus is importing, and RootIsNamed tells that its code asked for its symbol.
	Root        *ir.Func
	RootIsNamed bool
	// SharesCallees holds if no callee will be given a body. Its symbol then never changes, and can serve later imports.
	SharesCallees bool

	names         map[string]int
	Funcs         map[*types.Method]*ir.Func
	Selectors     map[*types.Method]*ir.Selector
	Classes       map[*types.Type]*Class
	Records       map[*types.Type]*ir.Data
	Recorded      map[ir.Symbol]*types.Type // the inverse of Records, in a program
	states        map[*types.Type]*ir.Data
	statics       map[*types.Field]*ir.Data
	threadStatics threadStatics
	Literals      map[string]*ir.Data
	externals     map[string]*ir.Func
	aliases       map[aliasKey]ir.Alias

	// What has been asked for, in order.
	Reached   []*types.Method
	Slots     []*types.Method
	known     []*Class
	Instances []*Class
	Described []*types.Type
}

// Watcher is a program, which is told what its code needs.
type Watcher interface {
	// Lack notes something that does not exist.
	Lack(what string)
	// DefersGaps reports whether what the current function lacks ends the program only when it is reached.
	DefersGaps() bool
	// WriteStub gives f a body that ends the program.
	WriteStub(f *ir.Func, what string)
	// Inhabit notes that t has objects.
	Inhabit(t *types.Type)
	// Fills reports whether f is written at import and never again, and if so has it written.
	Fills(f *types.Field) bool
}

// Class is the symbol of a type.
type Class struct {
	ir.Class
	Typ          *types.Type
	Instantiated bool
}

func NewLinker(u *types.Universe, w Watcher) *Linker {
	return &Linker{
		Types: u, Budget: MaxValues, limit: MaxValues, watcher: w, names: map[string]int{},
		Funcs:     map[*types.Method]*ir.Func{},
		Selectors: map[*types.Method]*ir.Selector{}, Classes: map[*types.Type]*Class{},
		Records: map[*types.Type]*ir.Data{}, states: map[*types.Type]*ir.Data{},
		statics: map[*types.Field]*ir.Data{}, Literals: map[string]*ir.Data{},
		Recorded:  map[ir.Symbol]*types.Type{},
		externals: map[string]*ir.Func{}, aliases: map[aliasKey]ir.Alias{},
	}
}

// Reset forgets all symbols, and keeps the storage.
func (l *Linker) Reset() {
	clear(l.names)
	clear(l.Funcs)
	clear(l.Selectors)
	clear(l.Classes)
	clear(l.Records)
	clear(l.states)
	clear(l.statics)
	clear(l.Literals)
	clear(l.externals)
	clear(l.aliases)
	m := &l.Module
	m.Funcs, m.Data, m.Classes, m.Selectors = m.Funcs[:0], m.Data[:0], m.Classes[:0], m.Selectors[:0]
	l.Reached, l.Slots, l.known, l.Instances, l.Described = l.Reached[:0], l.Slots[:0], l.known[:0], l.Instances[:0], l.Described[:0]
	l.Budget = MaxValues
	l.RootIsNamed = false
}

// UniqueName numbers the second and later uses of a name.
func UniqueName(uses map[string]int, name string) string {
	known := len(uses)
	if uses[name]++; len(uses) == known {
		return UniqueName(uses, name+"#"+strconv.Itoa(uses[name]))
	}
	return name
}

func (l *Linker) Name(wanted string) string {
	l.Spend(len(wanted) / BytesPerValue)
	return UniqueName(l.names, wanted)
}

// Lack notes that a program needs something which does not exist.
func (l *Linker) Lack(what string) {
	if l.watcher != nil {
		l.watcher.Lack(what)
	}
}

func (l *Linker) RequireType(t *types.Type) {
	if t.Def != nil && t.Def.Module == nil && l.watcher != nil {
		l.Lack("type " + t.String())
	}
}

func (l *Linker) Allow(values int) {
	l.Budget = values
	l.limit = values
}

func (l *Linker) Spend(values int) {
	if l.Budget -= values; l.Budget < 0 {
		bail.Out("the code is too large: it needs more than %d instructions", l.limit)
	}
}

func (l *Linker) NewFunc(name string, params []ir.Type, result ir.Type) *ir.Func {
	f := &ir.Func{Name: l.Name(name), Params: params, Result: result}
	l.Module.Funcs = append(l.Module.Funcs, f)
	return f
}

// Function is m's symbol. Whoever runs the import gives it a body, or leaves it external.
func (l *Linker) Function(m *types.Method) *ir.Func {
	f := l.Funcs[m]
	if f == nil {
		f = l.Declare(m, m.String())
	}
	if f == l.Root {
		l.RootIsNamed = true
	}
	if l.watcher != nil && (m.Module == nil || m.IsUnimplemented()) {
		l.Lack(m.String())
	}
	return f
}

func (l *Linker) Declare(m *types.Method, wanted string) *ir.Func {
	name := l.Name(wanted)
	f := m.External
	if !l.SharesCallees || f == nil || f.Name != name {
		params, result := Lower(m.Signature(), m.Owner)
		f = &ir.Func{Name: name, Params: params, Result: result, Inline: m.InlineHint()}
	}
	if l.SharesCallees {
		m.External = f
	}
	l.Module.Funcs = append(l.Module.Funcs, f)
	l.Funcs[m] = f
	l.Reached = append(l.Reached, m)
	return f
}

// External stands for an operation that cannot be translated. In a program it is a stub.
func (l *Linker) External(name string, result ir.Type, params ...ir.Type) *ir.Func {
	known := l.externals[name] != nil
	f := l.Routine(name, result, params...)
	if l.watcher != nil && !known && !isHostRoutine(name) {
		l.watcher.WriteStub(f, strings.TrimPrefix(strings.TrimSuffix(name, "$address"), "rt."))
	}
	return f
}

// isHostRoutine tells rt.write from rt.box<T> and from T.field$address.
func isHostRoutine(name string) bool {
	return strings.HasPrefix(name, "rt.") && !strings.Contains(name, "<")
}

// Routine is a function that has no method behind it. Its name determines its signature.
func (l *Linker) Routine(name string, result ir.Type, params ...ir.Type) *ir.Func {
	if l.externals[name] == nil {
		l.externals[name] = l.NewFunc(name, params, result)
	}
	return l.externals[name]
}

func (l *Linker) Selector(m *types.Method) *ir.Selector {
	if m.Module == nil {
		l.Lack(m.String())
	}
	slot := m.Slot()
	s := l.Selectors[slot]
	if s == nil {
		s = &ir.Selector{Name: l.Name(slot.String() + "$slot")}
		l.Selectors[slot], l.Slots = s, append(l.Slots, slot)
		l.Module.Selectors = append(l.Module.Selectors, s)
	}
	return s
}

func (l *Linker) Class(t *types.Type) *ir.Class { return &l.classOf(t).Class }

func (l *Linker) classOf(t *types.Type) *Class {
	l.RequireType(t)
	c := l.Classes[t]
	if c != nil {
		return c
	}
	c = &Class{Typ: t, Class: ir.Class{Name: l.Name(t.String())}}
	if base := t.Base(); base != nil {
		c.Base = l.Class(base)
	}
	if l.watcher != nil {
		c.Info = l.Record(t)
	}
	l.Classes[t], l.known = c, append(l.known, c)
	l.Module.Classes = append(l.Module.Classes, &c.Class)
	return c
}

// Instantiate is the class of t, of which the program makes objects or boxes.
func (l *Linker) Instantiate(t *types.Type) *ir.Class {
	c := l.classOf(t)
	if c.Instantiated {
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
	c.Instantiated, l.Instances = true, append(l.Instances, c)
	if l.watcher != nil {
		l.watcher.Inhabit(t)
	}
	return &c.Class
}

// RelateClasses tells each instantiated class which others it may be cast to.
func (l *Linker) RelateClasses() {
	var targets []*Class
	// kin lists the instances that descend from each target's definition. Arrays have none, so they are under nil.
	kin := map[*types.Def][]*Class{}
	for _, c := range l.known {
		onlyBasesLeadThere := c.Typ.Def != nil && len(c.Typ.Args) == 0 && !c.Typ.IsInterface()
		if !onlyBasesLeadThere {
			targets = append(targets, c)
			kin[c.Typ.Def] = nil
		}
	}
	if len(targets) == 0 {
		return
	}
	for _, c := range l.Instances {
		for _, def := range c.Typ.Ancestry() {
			if others, wanted := kin[def]; wanted {
				kin[def] = append(others, c)
			}
		}
	}
	for _, target := range targets {
		l.Spend(len(kin[target.Typ.Def]) / PairsPerValue)
		for _, c := range kin[target.Typ.Def] {
			if c.Typ.IsA(target.Typ) && !c.Typ.DerivesFrom(target.Typ) {
				c.Also = append(c.Also, &target.Class)
			}
		}
	}
}

func (l *Linker) NewData(name string, size int) *ir.Data {
	d := &ir.Data{Name: l.Name(name), Size: size}
	l.Module.Data = append(l.Module.Data, d)
	return d
}

// Record is t's System.Type object, which a program fills in later.
func (l *Linker) Record(t *types.Type) *ir.Data {
	l.RequireType(t)
	if l.Records[t] == nil {
		l.Records[t], l.Described = l.NewData(t.String()+"$type", 0), append(l.Described, t)
		if l.watcher != nil {
			l.Recorded[l.Records[t]] = t
		}
	}
	return l.Records[t]
}

func (l *Linker) Static(f *types.Field) *ir.Data {
	if f.IsOpaque() {
		l.Lack(f.String())
		if l.watcher != nil && l.watcher.DefersGaps() {
			bail.Out("it uses %v", f)
		}
	}
	if l.statics[f] == nil {
		d := l.NewData(f.String(), f.Type().Size())
		d.Bytes = f.Data()
		l.Spend(d.Size / BytesPerValue)
		l.statics[f] = d
		if l.watcher != nil {
			l.threadStatics.note(f, d)
		}
	}
	return l.statics[f]
}

// Literal is the string object for UTF-16 text. A zero follows it, for code that pins it.
func (l *Linker) Literal(text []byte) *ir.Data {
	d := l.Literals[string(text)]
	if d == nil {
		l.Spend(len(text) / BytesPerValue)
		d = l.NewData("str."+strconv.Itoa(len(l.Literals)), ir.ElementsOffset+len(text)+2)
		d.Bytes = append(make([]byte, ir.ElementsOffset, ir.ElementsOffset+len(text)), text...)
		binary.LittleEndian.PutUint32(d.Bytes[ir.LengthOffset:], uint32(len(text)/2))
		d.Relocs = []ir.Reloc{{Sym: l.Instantiate(l.Types.Primitive(types.String))}}
		l.Literals[string(text)] = d
	}
	return d
}

// initializerStateSize is that of Internal.InitializerState, whose first word is not zero once the constructor has started.
const initializerStateSize = 16

func (l *Linker) InitializerState(typ *types.Type) *ir.Data {
	if l.states[typ] == nil {
		l.states[typ] = l.NewData(typ.String()+"$state", initializerStateSize)
	}
	return l.states[typ]
}

// Text is the string object for s.
func (l *Linker) Text(s string) *ir.Data { return l.Literal(meta.UTF16(s)) }

func (l *Linker) RuntimeMethod(name string, params int, args ...*types.Type) *types.Method {
	m := l.Types.Named("Internal", "Runtime").Of().Method(name, params, args...)
	if m == nil {
		bail.Out("%w: the core library has no Runtime.%s", bail.ErrInternal, name)
	}
	return m
}
