package types

import (
	"slices"
	"strconv"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/meta"
)

// String writes t much as C# would: System.Collections.Generic.List<int>[].
func (t *Type) String() string {
	if t.name == "" {
		t.name = t.sourceName()
	}
	return t.name
}

func (t *Type) sourceName() string {
	switch {
	case t.Elem != nil:
		return t.Elem.String() + t.suffix()
	case t.Kind == typeVariable:
		return "!" + strconv.Itoa(t.Rank)
	case t.Kind == methodVariable:
		return "!!" + strconv.Itoa(t.Rank)
	case t.Code != 0 && !t.IsEnum():
		return primitives[t.Code].keyword
	}
	name, rest := t.Def.sourceName(t.Args)
	return name + bracketed("<", rest, (*Type).String, ">")
}

// sourceName gives each enclosing type as many of args as the end of its name asks for.
func (d *Def) sourceName(args []*Type) (name string, rest []*Type) {
	if d.Outer != nil {
		name, args = d.Outer.sourceName(args)
		name += "."
	}
	if d.Namespace != "" {
		name += d.Namespace + "."
	}
	stem, digits, isGeneric := strings.Cut(d.Name, "`")
	if !isGeneric {
		return name + d.Name, args
	}
	if n, err := strconv.Atoi(digits); err == nil && n > 0 && n <= len(args) {
		return name + stem + bracketed("<", args[:n], (*Type).String, ">"), args[n:]
	}
	return name + d.Name, args
}

func (t *Type) suffix() string {
	switch {
	case t.Kind == Pointer:
		return "*"
	case t.Kind == ByRef:
		return "&"
	case t.Kind == Array && t.Rank == 1:
		return "[*]"
	}
	return "[" + strings.Repeat(",", t.Rank-1) + "]"
}

// bracketed is empty for an empty list.
func bracketed(open string, list []*Type, name func(*Type) string, end string) string {
	if len(list) == 0 {
		return ""
	}
	return open + joined(list, name) + end
}

// maxListText is where a list of names is cut short, in bytes.
const maxListText = 1 << 16

func joined(list []*Type, name func(*Type) string) string {
	if len(list) == 1 {
		return name(list[0])
	}
	const usualName = 32
	var text strings.Builder
	text.Grow(usualName * len(list))
	for i, t := range list {
		if text.Len() > maxListText {
			return text.String() + ",..."
		}
		if i > 0 {
			text.WriteByte(',')
		}
		text.WriteString(name(t))
	}
	return text.String()
}

// ShortName is what Type.Name gives on .NET.
func (t *Type) ShortName() string {
	if t.Elem != nil {
		return t.Elem.ShortName() + t.suffix()
	}
	return t.Def.Name
}

// FullName is what Type.ToString gives on .NET.
func (t *Type) FullName() string {
	if t.Kind == Pointer && (t.Elem.Def.Is("Internal", "Function") || t.Elem.Def.Is("Internal", "UnmanagedFunction")) && len(t.Elem.Args) > 0 {
		last := len(t.Elem.Args) - 1
		return t.Elem.Args[last].FullName() + "(" + joined(t.Elem.Args[:last], (*Type).FullName) + ")"
	}
	if t.Elem != nil {
		return t.Elem.FullName() + t.suffix()
	}
	if t.IsGenericDefinition() {
		return t.Def.fullName() + "[" + strings.Join(t.Def.Home().TypeParameters(t.Def.Declaration().Token), ",") + "]"
	}
	return t.Def.fullName() + bracketed("[", t.Args, (*Type).FullName, "]")
}

func (d *Def) fullName() string {
	switch {
	case d.Outer != nil:
		return d.Outer.fullName() + "+" + d.Name
	case d.Namespace != "":
		return d.Namespace + "." + d.Name
	}
	return d.Name
}

// String is Owner.Name, with the type arguments, and with the parameters if the name is overloaded or unresolved.
func (m *Method) String() string {
	if m.name == "" {
		name := m.Owner.String() + "." + m.Name + bracketed("<", m.Args, (*Type).String, ">")
		if m.Module == nil || m.isOverloaded() {
			name += "(" + joined(m.Signature().Params, (*Type).String) + ")"
		}
		m.name = name
	}
	return m.name
}

func (d *MethodDef) isOverloaded() bool {
	side := d.side
	if side.overloaded == nil {
		first, end := side.members(meta.TypeMethods)
		side.overloaded = d.Module.Repeated(meta.MethodName, first, end)
	}
	_, found := slices.BinarySearch(side.overloaded, uint32(d.Module.Int(meta.MethodName, d.Token.Row())))
	return found
}
