package cil

import (
	"io/fs"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/origin"
	"ehlab/pipeline/internal/frontend/cil/types"
)

// Patches lists the public methods of the core library's patches, with whether each has a version in the class library.
func Patches(classLibrary fs.FS) map[string]bool {
	const accessMask, public = 7, 6
	core, _ := openCore()
	adapter, _ := openAdapter()
	u := origin.NewFinder(origin.Sources{Core: core, Adapter: adapter, Main: core, ClassLibrary: classLibrary}).Types
	matched := map[string]bool{}
	for _, ours := range []*types.Module{u.Module(core), u.Module(adapter)} {
		for row := 1; row <= ours.Rows(meta.MethodDef); row++ {
			_, isPatch := ours.Attribute(meta.TypeDef.Token(ours.Owner(meta.TypeMethods, row)), "PatchAttribute")
			if !isPatch || ours.Int(meta.MethodFlags, row)&accessMask != public {
				continue
			}
			m := ours.Method(meta.MethodDef.Token(row), types.Context{})
			isBound := m.Module != ours || resolvesTo(m.Class.Home(), m.MethodDef) || m.IsVirtual() && m.Slot() != m
			if m.Name != ".ctor" {
				matched[m.Class.Name+"."+m.Name+" "+m.Token.String()] = isBound
			}
		}
	}
	return matched
}

// resolvesTo reports whether one of home's own methods resolves to d.
func resolvesTo(home *types.Module, d *types.MethodDef) bool {
	for row := 1; row <= home.Rows(meta.MethodDef) && !home.IsCore(); row++ {
		if home.StringIs(meta.MethodName, row, d.Name) && home.Method(meta.MethodDef.Token(row), types.Context{}).MethodDef == d {
			return true
		}
	}
	return false
}
