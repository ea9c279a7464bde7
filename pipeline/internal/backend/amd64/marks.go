package amd64

import "ehlab/pipeline/internal/backend/mir"

// Mark says that the code from Offset up to the next mark was emitted for one instruction.
// Block and Inst are nil for code that belongs to no block, such as the stubs of faults.
type Mark struct {
	Offset int
	Block  *mir.Block
	Inst   *mir.Inst

	piece int
}

// marker collects the marks of one function. It is off except in Emitter.Marks.
type marker struct {
	on    bool
	marks []Mark
}

// note marks the place that the assembler has reached. Until the pieces are laid out, the
// offset counts from the start of the open piece.
func (m *marker) note(a *assembler, b *mir.Block, in *mir.Inst) {
	if m.on {
		m.marks = append(m.marks, Mark{Offset: len(a.raw) - int(a.open().start), Block: b, Inst: in, piece: len(a.pieces) - 1})
	}
}

// Marks emits f once more, and says which code came from which instruction. The offsets rise.
func (e *Emitter) Marks(f *mir.Func, counted bool) []Mark {
	e.marker = marker{on: true}
	defer func() { e.marker = marker{} }()
	e.Emit(f, counted)
	marks := e.marker.marks
	for i := range marks {
		p := &e.pieces[marks[i].piece]
		marks[i].Offset += int(p.offset)
		if counted {
			marks[i].Offset += len(countingCode(p).raw)
		}
	}
	return marks
}
