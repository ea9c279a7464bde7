package link

import (
	"encoding/binary"
	"maps"
	"slices"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// descriptions holds what few programs ask of a type: its assembly, with the resources, its generic definition
// and arguments, and the classes of its attributes. Each such field of System.Type is filled once some code reads it.
type descriptions struct {
	demanded   map[string]bool // the fields that are read
	progress   map[string]int  // for each, how many of the described types have it filled
	assemblies map[*types.Module]*ir.Data
	interned   *ir.Data // nil unless some code asks for the literals
}

func newDescriptions() descriptions {
	return descriptions{
		demanded: map[string]bool{},
		progress: map[string]int{}, assemblies: map[*types.Module]*ir.Data{},
	}
}

// fillOnDemand reports whether it filled anything, which may have reached more.
func (p *program) fillOnDemand() (filled bool) {
	for _, field := range []string{"assembly", "definition", "arguments", "attributes", "memberAttributes"} {
		if !p.demanded[field] {
			continue
		}
		pending := p.Described[p.progress[field]:p.filled]
		p.progress[field] = p.filled
		for _, t := range pending {
			p.workOn(t.String(), nil)
			p.recordWriter(t).fill(field)
			filled = true
		}
	}
	return filled
}

func (w recordWriter) fill(field string) {
	switch t := w.t; {
	case field == "assembly":
		for t.Elem != nil {
			t = t.Elem
		}
		if home := t.Def.Home(); home != nil {
			w.setAddress(field, w.Assembly(home))
		}
	case t.Def == nil || t.Def.Module == nil:
	case field == "attributes":
		w.setAttributes(field, t.Def.Token)
	case field == "memberAttributes":
		if t.IsEnum() {
			var members []meta.Token
			for _, f := range t.Fields() {
				members = append(members, f.Token())
			}
			w.setAttributes(field, members...)
		}
	case len(t.Args) == 0:
	case field == "definition":
		w.setAddress(field, w.Record(t.Def.Of()))
	default:
		var arguments []ir.Symbol
		for _, arg := range t.Args {
			arguments = append(arguments, w.Record(arg))
		}
		w.setList(field, arguments)
		w.setInt("argumentCount", len(arguments))
	}
}

// setAttributes lists the classes of the parents' attributes, and then a null.
func (w recordWriter) setAttributes(field string, parents ...meta.Token) {
	module := w.t.Def.Module
	var classes []ir.Symbol
	for _, parent := range parents {
		for _, constructor := range module.AttributeConstructors(parent) {
			classes = append(classes, w.Record(module.Method(constructor, types.Context{}).Owner))
		}
	}
	if list := w.setList(field, classes); list != nil {
		list.Size += ir.Ptr.Size()
	}
}

// Assembly is m's System.Reflection.Assembly object.
func (p *program) Assembly(m *types.Module) *ir.Data {
	if p.assemblies[m] != nil {
		return p.assemblies[m]
	}
	w := p.newObject(p.Types.Named("System.Reflection", "Assembly").Of(), p.NewData(m.Name+"$assembly", 0))
	p.assemblies[m] = w.data
	var names, contents []ir.Symbol
	var sizes []byte
	for _, resource := range m.Resources() {
		p.Spend(len(resource.Data) / symbols.BytesPerValue)
		data := p.NewData(resource.Name+"$resource", max(len(resource.Data), 1))
		data.Bytes = resource.Data
		names = append(names, p.Text(resource.Name))
		contents = append(contents, data)
		sizes = binary.LittleEndian.AppendUint32(sizes, uint32(len(resource.Data)))
	}
	w.setAddress("name", p.Text(m.Name))
	w.setList("resourceNames", names)
	w.setList("resources", contents)
	w.setBytes("resourceSizes", sizes)
	w.setInt("resourceCount", len(names))
	return w.data
}

// LiteralList is what String.Intern starts from. listLiterals fills it.
func (p *program) LiteralList() *ir.Data {
	if p.interned == nil {
		p.interned = p.NewData("str.all", ir.Ptr.Size())
	}
	return p.interned
}

func (p *program) listLiterals() {
	if p.interned == nil {
		return
	}
	for _, text := range slices.Sorted(maps.Keys(p.Literals)) {
		p.interned.Relocs = append(p.interned.Relocs, ir.Reloc{Offset: p.interned.Size - ir.Ptr.Size(), Sym: p.Literals[text]})
		p.interned.Size += ir.Ptr.Size()
	}
}

func (p *program) Fills(f *types.Field) bool {
	if f.Owner != p.typeType || !recordFields[f.Name] {
		return false
	}
	p.demanded[f.Name] = true
	return true
}
