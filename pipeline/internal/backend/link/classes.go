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

func (img *Image) layOutClasses() classLayout {
	l := classLayout{slots: map[ir.Symbol]int32{}, columns: map[ir.Symbol]int32{}, methods: make([][]*ir.Func, len(img.classes))}
	for i, class := range img.tested {
		l.columns[class] = int32(8 + i)
	}
	for _, selector := range img.selectors {
		var having []int
		for i, class := range img.classes {
			if class.Lookup(selector) != nil {
				having = append(having, i)
			}
		}
		slot := 0
		for slices.ContainsFunc(having, func(i int) bool { return slot < len(l.methods[i]) && l.methods[i][slot] != nil }) {
			slot++
		}
		for _, i := range having {
			l.methods[i] = append(l.methods[i], make([]*ir.Func, max(0, slot+1-len(l.methods[i])))...)
			l.methods[i][slot] = img.classes[i].Lookup(selector)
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
