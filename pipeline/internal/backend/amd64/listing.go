package amd64

import (
	"fmt"
	"strings"

	"golang.org/x/arch/x86/x86asm"
)

// Listing disassembles o in Intel syntax. Jump targets get labels, so that a change in one place
// does not show as a change everywhere, and relocated fields are named in comments.
func (o *Object) Listing() string {
	type line struct {
		offset int
		inst   x86asm.Inst
	}
	var lines []line
	labels, names := map[int]int{}, map[int]string{}
	for _, r := range o.Relocs {
		if r.InData && r.Kind == OwnCode {
			labels[int(r.Addend(o))] = 0
		} else if !r.InData {
			names[int(r.Offset)] = r.name()
		}
	}
	for offset := 0; offset < len(o.Code); {
		inst, err := x86asm.Decode(o.Code[offset:], 64)
		if err != nil {
			return fmt.Sprintf("%s: byte %d: %v\n", o.Name, offset, err)
		}
		lines, offset = append(lines, line{offset, inst}), offset+inst.Len
		if rel, jumps := inst.Args[0].(x86asm.Rel); jumps && (inst.Len < 5 || names[offset-4] == "") {
			labels[offset+int(rel)] = 0
		}
	}
	count := 0
	for _, l := range lines {
		if _, isTarget := labels[l.offset]; isTarget {
			count++
			labels[l.offset] = count
		}
	}
	var out strings.Builder
	out.WriteString(o.Name + ":\n")
	for _, l := range lines {
		if labels[l.offset] != 0 {
			fmt.Fprintf(&out, "L%d:\n", labels[l.offset])
		}
		out.WriteString("  " + describe(l.inst, l.offset, labels, names) + "\n")
	}
	return out.String()
}

func describe(inst x86asm.Inst, offset int, labels map[int]int, names map[int]string) string {
	var named []string
	for i := range inst.Len {
		if name := names[offset+i]; name != "" {
			named = append(named, name)
		}
	}
	text := x86asm.IntelSyntax(inst, 0, nil)
	mnemonic, _, _ := strings.Cut(text, " ")
	switch rel, jumps := inst.Args[0].(x86asm.Rel); {
	case jumps && len(named) > 0:
		return mnemonic + " " + named[0]
	case jumps:
		return fmt.Sprintf("%s L%d", mnemonic, labels[offset+inst.Len+int(rel)])
	case inst.Op == x86asm.NOP:
		return "nop"
	case len(named) > 0:
		return text + "  ; " + strings.Join(named, ", ")
	}
	return text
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
