package reduce

import (
	"slices"

	"ehlab/pipeline/ir"
)

func (m *module) blocks() (blocks []*ir.Block) {
	for _, f := range m.Funcs {
		blocks = append(blocks, f.Blocks...)
	}
	return blocks
}

func (m *module) values() (values []*ir.Value) {
	for _, b := range m.blocks() {
		values = append(values, b.Values...)
	}
	return values
}

func (m *module) regions() (regions []*ir.Region) {
	for _, f := range m.Funcs {
		regions = append(regions, f.Regions...)
	}
	return regions
}

// isInherited reports whether s is a function or class of the module's base.
func (m *module) isInherited(s ir.Symbol) bool {
	switch s := s.(type) {
	case *ir.Func:
		return !slices.Contains(m.Funcs, s)
	case *ir.Class:
		return !slices.Contains(m.Classes, s)
	}
	return false
}

// tidy finishes the edits, and drops the blocks, locals and symbols that nothing names any more.
func (m *module) tidy(prune bool) {
	for _, f := range m.Funcs {
		if f.IsExternal() {
			continue
		}
		f.RemoveUnreachable()
		f.Sweep()
		for dropUnused(f, prune) {
			f.Sweep()
		}
	}
	m.dropUnusedSymbols()
}

// dropUnused drops literals and locals that are never used. If prune is set, so go other values
// without an effect, and assignments to locals that are never read.
func dropUnused(f *ir.Func, prune bool) (changed bool) {
	used, read, named := make([]bool, f.NumValues()), make([]bool, f.NumLocals()), make([]bool, f.NumLocals())
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			for _, arg := range v.Args {
				used[arg.ID] = true
			}
			if v.Local != nil {
				named[v.Local.ID], read[v.Local.ID] = true, read[v.Local.ID] || v.Op != ir.OpSet
			}
		}
	}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			dead := !used[v.ID] && !v.HasEffect() || v.Op == ir.OpSet && !read[v.Local.ID]
			if dead && (prune || v.Op.IsLiteral()) {
				v.Delete()
				changed = true
			}
		}
	}
	f.Locals = slices.DeleteFunc(f.Locals, func(l *ir.Local) bool { return !named[l.ID] })
	return changed
}

type symbolSet map[ir.Symbol]bool

func (m *module) dropUnusedSymbols() {
	used := symbolSet{}
	used.add(m.Func(ir.MainFunc))
	for _, s := range m.Flatten().Selectors {
		if s.Name == ir.DeinitSelector {
			used.add(s) // it is called without being named
		}
	}
	for before := 0; before != len(used); {
		before = len(used)
		for _, c := range m.Classes {
			for _, method := range c.Methods {
				if used[c] && used[method.Selector] {
					used.add(method.Func)
				}
			}
		}
	}
	for _, c := range m.Classes {
		c.Methods = slices.DeleteFunc(c.Methods, func(method ir.Method) bool { return !used[method.Selector] })
		c.Also = slices.DeleteFunc(c.Also, func(also *ir.Class) bool { return !used[also] })
	}
	m.Funcs, m.Data = keepUsed(m.Funcs, used), keepUsed(m.Data, used)
	m.Classes, m.Selectors = keepUsed(m.Classes, used), keepUsed(m.Selectors, used)
}

func keepUsed[S ir.Symbol](symbols []S, used symbolSet) []S {
	return slices.DeleteFunc(symbols, func(s S) bool { return !used[s] })
}

func (used symbolSet) add(s ir.Symbol) {
	if s == nil || used[s] {
		return
	}
	used[s] = true
	switch s := s.(type) {
	case *ir.Func:
		used.addBody(s)
	case *ir.Data:
		for _, r := range s.Relocs {
			used.add(r.Sym)
		}
	case *ir.Class:
		if s.Base != nil {
			used.add(s.Base)
		}
		if s.Info != nil {
			used.add(s.Info)
		}
		if s.Holds != nil && s.Holds.Pointee != nil {
			used.add(s.Holds.Pointee)
		}
	}
}

func (used symbolSet) addBody(f *ir.Func) {
	for _, b := range f.Blocks {
		if b.IsPad() && b.Scope.Class != nil {
			used.add(b.Scope.Class)
		}
		for _, v := range b.Values {
			used.add(v.Sym)
		}
	}
}
