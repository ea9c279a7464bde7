package mir

import (
	"fmt"
	"slices"
)

// Line is what one line of a listing stands for.
type Line struct {
	// Block holds the line. It is nil for the function's name.
	Block *Block
	// Inst is nil for a label and a phi.
	Inst *Inst
	// Registers are those that the line mentions, the one that it writes first.
	Registers []VReg
	// Blocks are those that it mentions.
	Blocks []*Block
}

// Label is what listings call b.
func (b *Block) Label() string { return fmt.Sprintf("m%d", b.ID) }

// Lines has an entry for each line of String.
func (f *Func) Lines() []Line {
	lines := []Line{{}}
	for _, b := range f.Blocks {
		lines = append(lines, Line{Block: b, Blocks: []*Block{b}})
		for _, phi := range b.Phis {
			lines = append(lines, Line{Block: b, Registers: append([]VReg{phi.Dst.V}, phi.Args...), Blocks: b.Preds})
		}
		for i := range b.Insts {
			lines = append(lines, f.LineOf(b, &b.Insts[i]))
		}
	}
	return lines
}

// LineOf describes an instruction of b.
func (f *Func) LineOf(b *Block, in *Inst) Line {
	line := Line{Block: b, Inst: in}
	for _, o := range slices.Concat([]Operand{in.Dst}, in.Src[:], f.ArgsOf(in)) {
		if o.V != 0 {
			line.Registers = append(line.Registers, o.V)
		}
	}
	if in == b.Term() {
		line.Blocks = append(slices.Clip(b.Targets), b.Continuation, b.Landing)
	}
	return line
}
