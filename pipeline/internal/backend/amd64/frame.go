package amd64

import (
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// FrameRow tells a debugger how to leave a function, from Offset in its code up to the next row.
// Before the first row the return address is on top of the stack.
type FrameRow struct {
	Offset int32
	// The return address lies ReturnAt bytes above the register Base. There is no caller if Base is zero.
	Base     mir.Loc
	ReturnAt int32
	// Saved is how many registers of mir.SaveOrder lie below the return address.
	Saved int32
}

// pendingRow is a row whose Offset is still one into the raw code, within a piece.
type pendingRow struct {
	FrameRow
	piece int32
}

// describeFrame starts a row after the instruction just written.
func (a *assembler) describeFrame(base mir.Loc, returnAt int32, saved int) {
	row := FrameRow{Offset: int32(len(a.raw)), Base: base, ReturnAt: returnAt, Saved: int32(saved)}
	a.rows = append(a.rows, pendingRow{row, int32(len(a.pieces) - 1)})
}

// placeRows runs once the pieces are laid out.
func (a *assembler) placeRows(counted bool) []FrameRow {
	rows := make([]FrameRow, len(a.rows))
	for i, row := range a.rows {
		p := &a.pieces[row.piece]
		within := row.Offset - p.start
		if counted && within > 0 {
			within += int32(len(countingCode(p).raw))
		}
		rows[i] = row.FrameRow
		rows[i].Offset = p.offset + within
	}
	return rows
}

// pushSaved starts a frame with a prefix of mir.SaveOrder.
func (a *assembler) pushSaved(saved []mir.Loc) {
	for i, reg := range saved {
		a.push(reg)
		a.describeFrame(mir.RSP, int32(8*(i+1)), i+1)
	}
}

func (a *assembler) popSaved(saved []mir.Loc) {
	for i, reg := range slices.Backward(saved) {
		a.pop(reg)
		a.describeFrame(mir.RSP, int32(8*i), i)
	}
}

// prologue has no probe: the stack's guard is larger than any frame.
func (e *Emitter) prologue() {
	e.pushSaved(e.saved)
	if e.frameBytes > 0 {
		e.arithImm(aluSub, 8, register(mir.RSP), int64(e.frameBytes))
		e.describeFrame(mir.RSP, e.returnAddressAt(), len(e.saved))
	}
	if e.base != mir.RSP {
		e.load(8, e.base, register(mir.RSP))
		e.describeFrame(e.base, e.returnAddressAt(), len(e.saved))
	}
}

// sharedEpilogue is the number of saved registers from which a jump to an earlier epilogue is worth its time.
const sharedEpilogue = 5

func (e *Emitter) epilogue() {
	if e.returnAddressAt() == 0 {
		e.ret()
		return
	}
	if e.epilogueAt != 0 && len(e.saved) >= sharedEpilogue {
		e.jump(always, e.epilogueAt)
		return
	}
	e.epilogueAt = e.newLabel()
	e.bind(e.epilogueAt)
	if e.base != mir.RSP {
		e.op(lea, 8, mir.RSP, at(e.base, e.frameBytes))
	} else if e.frameBytes > 0 {
		e.arithImm(aluAdd, 8, register(mir.RSP), int64(e.frameBytes))
	}
	e.describeFrame(mir.RSP, int32(8*len(e.saved)), len(e.saved))
	e.popSaved(e.saved)
	e.ret()
	e.describeFrame(e.base, e.returnAddressAt(), len(e.saved)) // for the code that follows
}
