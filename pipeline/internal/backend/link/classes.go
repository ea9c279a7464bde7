package link

import (
	"slices"

	"ehlab/pipeline/ir"
)

// A class is laid out around its address:
//
//	below     its functions, one word for each slot
//	word 0    its info
//	above     a byte for each class that the program tests for
//
// Selectors share a slot when no class has both, so an interface call costs what a virtual call does.
type classLayout struct {
	slots   map[ir.Symbol]int32 // negative offsets
	columns map[ir.Symbol]int32
	methods [][]*ir.Func // by the index of the class, then by slot
}

func (g *gatherer) layOutClasses() classLayout {
	l := classLayout{slots: map[ir.Symbol]int32{}, columns: map[ir.Symbol]int32{}, methods: make([][]*ir.Func, len(g.classes))}
	for i, class := range g.tested {
		l.columns[class] = int32(8 + i)
	}
	for _, selector := range g.selectors {
		slot := 0
		isTaken := func(a answer) bool { return slot < len(l.methods[a.class]) && l.methods[a.class][slot] != nil }
		for slices.ContainsFunc(g.having[selector], isTaken) {
			slot++
		}
		for _, a := range g.having[selector] {
			methods := l.methods[a.class]
			methods = append(methods, make([]*ir.Func, max(0, slot+1-len(methods)))...)
			methods[slot] = a.f
			l.methods[a.class] = methods
		}
		l.slots[selector] = int32(-8 * (slot + 1))
	}
	return l
}

// describe is the contents of class i, and the offset of its address in them.
func (l classLayout) describe(img *Image, i int) (d *ir.Data, origin int) {
	class, origin := img.classes[i], 8*len(l.methods[i])
	d = &ir.Data{Name: class.Name, Size: origin + 8 + len(img.tested)}
	d.Bytes = make([]byte, d.Size)
	for slot, f := range l.methods[i] {
		if f != nil {
			d.Relocs = append(d.Relocs, ir.Reloc{Offset: origin - 8*(slot+1), Sym: f})
		}
	}
	if class.Info != nil {
		d.Relocs = append(d.Relocs, ir.Reloc{Offset: origin, Sym: class.Info})
	}
	for column, tested := range img.tested {
		if class.IsA(tested) {
			d.Bytes[origin+8+column] = 1
		}
	}
	return d, origin
}
