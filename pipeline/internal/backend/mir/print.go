package mir

import (
	"fmt"
	"strings"
)

// String is a listing for people; nothing parses it.
func (f *Func) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s:\n", f.Source.Name)
	for _, b := range f.Blocks {
		fmt.Fprintf(&out, "m%d:  ; frequency %.3g", b.ID, b.Freq)
		if b.Scope != nil {
			fmt.Fprintf(&out, ", %s of r%d", b.Scope.Kind, b.Scope.Region.ID)
		}
		out.WriteByte('\n')
		for _, phi := range b.Phis {
			fmt.Fprintf(&out, "  %s = phi", phi.Dst)
			for i, arg := range phi.Args {
				fmt.Fprintf(&out, " m%d:v%d", b.Preds[i].ID, arg)
			}
			out.WriteByte('\n')
		}
		for i := range b.Insts {
			out.WriteString("  " + f.Describe(&b.Insts[i]))
			if i == len(b.Insts)-1 {
				describeTargets(&out, b)
			}
			out.WriteByte('\n')
		}
	}
	return out.String()
}

func describeTargets(out *strings.Builder, b *Block) {
	for _, target := range b.Targets {
		fmt.Fprintf(out, " m%d", target.ID)
	}
	if b.Continuation != nil {
		fmt.Fprintf(out, " then m%d", b.Continuation.ID)
	}
	if b.Unwinds {
		fmt.Fprintf(out, " unwind m%d", b.Landing.ID)
	} else if b.Landing != nil {
		fmt.Fprintf(out, " unwind ~m%d", b.Landing.ID)
	}
}

func (o Operand) String() string {
	if o.Loc == 0 {
		return fmt.Sprintf("v%d", o.V)
	}
	return fmt.Sprintf("v%d:%s", o.V, o.Loc)
}

var condNames = strings.Fields("o no b ae e ne be a s ns p np l ge le g fe fne")
var areaNames = [...]string{Locals: "locals", Incoming: "incoming", Outgoing: "outgoing", Pool: "pool", Vtable: "vtable"}

// Describe is the text of one instruction.
func (f *Func) Describe(in *Inst) string {
	words := []string{in.Op.String()}
	if in.Dst.V != 0 {
		words = []string{in.Dst.String(), "=", in.Op.String()}
	}
	if in.Op == Branch || in.Op == SetCond || in.Op == Select || in.Op == Trap {
		words = append(words, condNames[in.Cond])
	}
	if in.Sym != 0 {
		words = append(words, "@"+f.Symbols[in.Sym].SymbolName())
	}
	for _, o := range append(in.Src[:Base:Base], f.ArgsOf(in)...) {
		if o.V != 0 {
			words = append(words, o.String())
		}
	}
	if in.Area != NoMemory {
		words = append(words, in.describeMemory())
	}
	if in.Imm != 0 || in.Op == Const {
		words = append(words, fmt.Sprint(in.Imm))
	}
	return strings.Join(words, " ")
}

func (in *Inst) describeMemory() string {
	text := areaNames[in.Area]
	if base := in.Src[Base]; base.V != 0 {
		text += "+" + base.String()
	}
	if index := in.Src[Index]; index.V != 0 {
		text += fmt.Sprintf("+%s*%d", index, 1<<in.Scale)
	}
	return fmt.Sprintf("[%s%+d]", strings.TrimPrefix(text, "+"), in.Disp)
}
