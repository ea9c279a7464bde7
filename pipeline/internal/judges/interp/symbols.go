package interp

import (
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

// symbols gives every symbol an address, and finds the symbol again.
type symbols struct {
	addresses map[ir.Symbol]int64
	functions []*function // by offset in the code segment
	classes   []*ir.Class // one word each, from classBase
	classBase int64
	fault     *ir.Func
	unhandled *ir.Func
	trace     *ir.Func // nil if the program keeps no stack traces
}

// load lays out the static data of a flattened module.
func (m *machine) load(module *ir.Module) {
	m.setPadding(m.Padding)
	m.addresses = make(map[ir.Symbol]int64)
	m.fault = module.Func(ir.FaultFunc)
	m.unhandled = module.Func(ir.UnhandledFunc)
	m.isObserved = module.Func("rt.mark_roots") != nil
	m.trace = module.Func(runtime.TraceFunc)
	for i, f := range module.Funcs {
		m.addresses[f] = address(codeSegment, i)
		m.functions = append(m.functions, &function{Func: f})
	}
	for i, s := range module.Selectors {
		m.addresses[s] = address(selectorSegment, i)
	}
	m.classes, m.classBase = module.Classes, m.static(int64(len(module.Classes))*wordSize)
	for i, c := range module.Classes {
		m.addresses[c] = m.classBase + int64(i)*wordSize
	}
	for _, d := range module.Data {
		m.addresses[d] = m.static(int64(max(d.Size, 1)))
	}
	m.initialize(module)
}

func (m *machine) initialize(module *ir.Module) {
	for _, c := range module.Classes {
		if c.Info != nil {
			m.write(ir.Ptr, m.addresses[c], m.addressOf(c.Info))
		}
	}
	for _, d := range module.Data {
		copy(m.bytes(m.addresses[d], int64(d.Size)), d.Bytes)
		for _, r := range d.Relocs {
			m.write(ir.Ptr, m.addresses[d]+int64(r.Offset), m.addressOf(r.Sym)+r.Addend)
		}
	}
	for _, arg := range m.Args {
		addr := m.static(int64(len(arg)) + 1)
		copy(m.bytes(addr, int64(len(arg))), arg)
		m.argv = append(m.argv, addr)
	}
}

func (m *machine) addressOf(s ir.Symbol) int64 {
	addr, ok := m.addresses[s]
	if !ok {
		trap("@%s is not in the module", s.SymbolName())
	}
	return addr
}

func (m *machine) function(f *ir.Func) *function { return m.functionAt(m.addressOf(f)) }

func (m *machine) functionAt(addr int64) *function {
	i := uint64(addr - address(codeSegment, 0))
	if i >= uint64(len(m.functions)) {
		trap("call of %#x, which is no function", uint64(addr))
	}
	return m.functions[i]
}

func (m *machine) classOf(object int64) *ir.Class {
	offset := uint64(m.read(ir.Ptr, object) - m.classBase)
	if offset%wordSize != 0 || offset/wordSize >= uint64(len(m.classes)) {
		trap("%#x is no object", uint64(object))
	}
	return m.classes[offset/wordSize]
}

func (m *machine) method(object int64, selector *ir.Selector) int64 {
	class := m.classOf(object)
	f := class.Lookup(selector)
	if f == nil {
		trap("@%s has no method @%s", class.Name, selector.Name)
	}
	return m.addressOf(f)
}

func (m *machine) newObject(class, size int64) int64 {
	object := m.allocate(max(size, wordSize))
	m.write(ir.Ptr, object, class)
	return object
}

func (m *machine) newArray(in *instr, length int64) (int64, ir.Fault) {
	size := ir.ElementsOffset + length*int64(in.value.Sym.(*ir.Class).ElemSize)
	switch {
	case length < 0:
		return 0, ir.FaultOverflow
	case length > runtime.MaxArrayLength || size-ir.ElementsOffset > runtime.MaxArrayBytes,
		m.isImpossible(size) && in.value.MayThrow():
		m.refused = true
		return 0, ir.FaultMemory
	}
	array := m.allocateArray(size)
	m.write(ir.Ptr, array, in.imm)
	m.write(ir.I32, array+ir.LengthOffset, length)
	return array, noFault
}
