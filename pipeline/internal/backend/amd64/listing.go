package amd64

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/arch/x86/x86asm"
)

// Line is one line of a listing: the function's name, a label or an instruction.
type Line struct {
	Text string
	// Offset is that of the instruction, or of the one after the label. It is -1 for the name.
	Offset             int
	IsLabel, IsPadding bool
}

// Listing disassembles o in Intel syntax. Jump targets get labels, so that a change in one place
// does not show as a change everywhere, and relocated fields are named.
func (o *Object) Listing() string {
	var out strings.Builder
	for _, line := range o.Lines() {
		out.WriteString(line.Text + "\n")
	}
	return out.String()
}

// Lines is Listing, line by line.
func (o *Object) Lines() []Line {
	d := disassembly{labels: map[int]int{}, fields: map[int]Reloc{}}
	if err := d.decode(o); err != nil {
		return []Line{{Text: fmt.Sprintf("%s: %v", o.Name, err), Offset: -1}}
	}
	lines := []Line{{Text: o.Name + ":", Offset: -1}}
	for _, in := range d.insts {
		if number := d.labels[in.offset]; number != 0 {
			lines = append(lines, Line{Text: fmt.Sprintf("L%d:", number), Offset: in.offset, IsLabel: true})
		}
		lines = append(lines, Line{Text: "  " + d.describe(in), Offset: in.offset, IsPadding: in.Op == x86asm.NOP})
	}
	return lines
}

// A disassembly's maps are keyed by offsets in the code.
type disassembly struct {
	insts  []placedInst
	labels map[int]int   // the number of each jump target
	fields map[int]Reloc // the relocated ones
}

type placedInst struct {
	x86asm.Inst
	offset int
}

func (in placedInst) end() int { return in.offset + in.Len }

// fieldBytes is the size of a relocated field.
const fieldBytes = 4

func (d *disassembly) decode(o *Object) error {
	isTarget := map[int]bool{}
	for _, r := range o.Relocs {
		if r.InData && r.Kind == OwnCode {
			isTarget[int(r.Addend(o))] = true
		} else if !r.InData {
			d.fields[int(r.Offset)] = r
		}
	}
	for offset := 0; offset < len(o.Code); {
		inst, err := x86asm.Decode(o.Code[offset:], 64)
		if err != nil {
			return fmt.Errorf("byte %d: %w", offset, err)
		}
		in := placedInst{inst, offset}
		d.insts = append(d.insts, in)
		offset = in.end()
		if rel, jumps := inst.Args[0].(x86asm.Rel); jumps && d.lastField(in) == "" {
			isTarget[offset+int(rel)] = true
		}
	}
	for _, in := range d.insts {
		if isTarget[in.offset] {
			d.labels[in.offset] = len(d.labels) + 1
		}
	}
	return nil
}

// lastField names what the last bytes of an instruction refer to, if they are relocated.
func (d *disassembly) lastField(in placedInst) string {
	r, relocated := d.fields[in.end()-fieldBytes]
	if in.Len <= fieldBytes || !relocated {
		return ""
	}
	return r.name()
}

func (d *disassembly) describe(in placedInst) string {
	if in.Op == x86asm.NOP {
		return "nop"
	}
	text := x86asm.IntelSyntax(in.Inst, 0, nil)
	if rel, jumps := in.Args[0].(x86asm.Rel); jumps {
		mnemonic, _, _ := strings.Cut(text, " ")
		return mnemonic + " " + cmp.Or(d.lastField(in), fmt.Sprintf("L%d", d.labels[in.end()+int(rel)]))
	}
	// An immediate ends its instruction, and any other relocated field is a displacement.
	// The immediate is named first, since a name may hold a comma or a bracket.
	fieldsEnd := in.end()
	if name := d.lastField(in); name != "" && slices.ContainsFunc(in.Args[:], isImmediate) {
		addend := strings.LastIndex(text, " ") + 1
		text = text[:addend] + "offset " + sum(name, text[addend:])
		fieldsEnd -= fieldBytes
	}
	for at := in.offset; at < fieldsEnd; at++ {
		r, relocated := d.fields[at]
		switch {
		case !relocated:
		case r.Kind == Slot || r.Kind == Column: // an offset in a class, and no address
			return text + "  ; " + r.name()
		default:
			before, rest, _ := strings.Cut(text, "[")
			address, after, _ := strings.Cut(rest, "]")
			return before + "[" + sum(r.name(), address) + "]" + after
		}
	}
	return text
}

func isImmediate(arg x86asm.Arg) bool {
	_, is := arg.(x86asm.Imm)
	return is
}

// sum joins a name to what the disassembler made of its field: "", "0x0", "-0x8" or "rax+0x10".
func sum(name, rest string) string {
	switch {
	case rest == "" || rest == "0x0":
		return name
	case strings.Contains(rest, "r"): // a register comes first
		return rest + "+" + name
	case strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "+"):
		return name + rest
	}
	return name + "+" + rest
}

func (r Reloc) name() string {
	switch r.Kind {
	case Column:
		return "is " + r.Sym.SymbolName()
	case OwnCode, OwnData:
		return "own data"
	}
	return r.Sym.SymbolName()
}
