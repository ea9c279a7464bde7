package link

import (
	"hash/fnv"
	"maps"
	"slices"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// ProgramRecord is the one record of the whole program.
func (p *program) ProgramRecord() *ir.Data {
	if p.whole == nil {
		p.whole = p.newRecord("ProgramRecord", "program", objectWriter.describeProgram)
	}
	return p.whole
}

func (w objectWriter) describeProgram(field string) {
	switch field {
	case "main":
		w.setAddress(field, w.Assembly(w.entry.Module))
	case "settings":
		var settings []*ir.Data
		for _, name := range slices.Sorted(maps.Keys(w.finder.Settings)) {
			settings = append(settings, w.Text(name), w.Text(w.finder.Settings[name]))
		}
		w.setArray(field, settings)
	case "types":
		array := w.setArray(field, nil)
		w.late = append(w.late, func() { appendElements(array, each(w.Described, w.Record)) })
	case "functions":
		array := w.setArray(field, nil)
		follow(w.program, &w.Reached, func(m *types.Method) {
			if m.Module != nil && m.Class.Home() != nil && !m.Class.Home().IsCore() {
				appendElements(array, []*ir.Data{w.functionRecord(m)})
			}
		})
	}
}

// functionRecord leads from the name of a frame to its method.
func (p *program) functionRecord(m *types.Method) *ir.Data {
	name := p.Funcs[m].Name
	return p.newRecord("FunctionRecord", name, func(w objectWriter, field string) {
		switch {
		case field == "hash":
			hash := fnv.New64a()
			hash.Write([]byte(name))
			w.setInt(field, int(hash.Sum64()))
		case field == "assembly":
			w.setAddress(field, p.Assembly(m.Class.Home()))
		case p.isOwn(m.Owner):
			w.setAddress(field, p.MethodRecord(m))
		}
	})
}

// Assembly is m's AssemblyRecord, or nil if m is.
func (p *program) Assembly(m *types.Module) *ir.Data {
	if m != nil && p.assemblies[m] == nil {
		p.assemblies[m] = p.newRecord("AssemblyRecord", m.Name, func(w objectWriter, field string) { w.describeAssembly(m, field) })
	}
	return p.assemblies[m]
}

func (w objectWriter) describeAssembly(m *types.Module, field string) {
	switch {
	case field == "name":
		w.setText(field, m.Name)
	case field == "fullName":
		w.setText(field, m.FullName())
	case field == "location":
		w.setText(field, w.finder.Location(m))
	case field == "resources":
		w.setArray(field, each(m.Resources(), w.resourceRecord))
	case field == "attributes":
		w.setAttributes(m, meta.Self, nil)
	case field == "entryPoint" && m == w.entry.Module:
		w.setAddress(field, w.MethodRecord(w.entry))
	case field == "types" && w.finder.IsOwn(m):
		var all []*ir.Data
		for row := 2; row <= m.Rows(meta.TypeDef); row++ { // after <Module>
			all = append(all, w.Record(m.Def(meta.TypeDef.Token(row)).Of()))
		}
		w.setArray(field, all)
	}
}

func (p *program) resourceRecord(resource meta.Resource) *ir.Data {
	return p.newRecord("ResourceRecord", resource.Name, func(w objectWriter, field string) {
		switch field {
		case "name":
			w.setText(field, resource.Name)
		case "size":
			w.setInt(field, len(resource.Data))
		case "data":
			p.Spend(len(resource.Data) / symbols.BytesPerValue)
			data := p.NewData(resource.Name+"$resource", max(len(resource.Data), 1))
			data.Bytes = resource.Data
			w.setAddress(field, data)
		}
	})
}
