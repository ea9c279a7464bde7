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
	image, _ := openCore()
	where := origin.NewFinder(image, image, classLibrary, nil)
	u := where.Universe()
	core, matched := u.Module(image), map[string]bool{}
	for row := 1; row <= core.Rows(meta.MethodDef); row++ {
		_, isPatch := core.Attribute(meta.TypeDef.Token(core.Owner(meta.TypeMethods, row)), "PatchAttribute")
		if !isPatch || core.Int(meta.MethodFlags, row)&accessMask != public {
			continue
		}
		m := core.Method(meta.MethodDef.Token(row), types.Context{})
		if m.Name != ".ctor" {
			matched[m.Class.Name+"."+m.Name+" "+m.Token.String()] = resolvesTo(m.Class.Home(), m.MethodDef)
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
