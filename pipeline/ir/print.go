package ir

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// String is the text of m, without its base.
func (m *Module) String() string {
	var out strings.Builder
	for _, s := range m.Selectors {
		fmt.Fprintf(&out, "selector %s\n", symbolText(s))
	}
	for _, c := range m.Classes {
		printClass(&out, c)
	}
	for _, d := range m.Data {
		printData(&out, d)
	}
	for _, f := range m.Funcs {
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		out.WriteString(f.String())
	}
	return out.String()
}

func printClass(out *strings.Builder, c *Class) {
	fmt.Fprintf(out, "class %s", symbolText(c))
	if c.Base != nil {
		fmt.Fprintf(out, " : %s", symbolText(c.Base))
	}
	fmt.Fprintf(out, " size %d", c.Size)
	if c.Holds != nil {
		fmt.Fprintf(out, " holds %s", c.Holds)
	}
	if c.ElemSize != 0 {
		fmt.Fprintf(out, " elem %d", c.ElemSize)
	}
	if c.Info != nil {
		fmt.Fprintf(out, " info %s", symbolText(c.Info))
	}
	for _, also := range c.Also {
		fmt.Fprintf(out, " is %s", symbolText(also))
	}
	for _, m := range c.Methods {
		fmt.Fprintf(out, " method %s = %s", symbolText(m.Selector), symbolText(m.Func))
	}
	out.WriteByte('\n')
}

func printData(out *strings.Builder, d *Data) {
	fmt.Fprintf(out, "data %s size %d", symbolText(d), d.Size)
	if len(d.Bytes) > 0 {
		fmt.Fprintf(out, " bytes %s", strconv.QuoteToASCII(string(d.Bytes)))
	}
	for _, r := range d.Relocs {
		fmt.Fprintf(out, " at %d = %s%s", r.Offset, symbolText(r.Sym), offsetText(r.Addend))
	}
	out.WriteByte('\n')
}

func symbolText(s Symbol) string { return "@" + quoteName(s.SymbolName()) }

func quoteName(name string) string {
	if isPlainName(name) {
		return name
	}
	return strconv.Quote(name)
}

func isPlainName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r > 127 || !isNameByte(byte(r)) })
}

func offsetText(offset int64) string {
	if offset == 0 {
		return ""
	}
	return fmt.Sprintf("%+d", offset)
}

// String is the text of f, with its blocks in reverse postorder.
func (f *Func) String() string {
	p := newPrinter(f)
	p.header()
	if f.IsExternal() {
		return p.out.String() + "\n"
	}
	p.out.WriteString(" {\n")
	for _, l := range f.Locals {
		p.declare(l)
	}
	if f.HasThrowEdges() {
		for _, r := range f.Regions {
			p.declareRegion(r)
		}
	}
	for _, b := range p.order {
		p.block(b)
	}
	return p.out.String() + "}\n"
}

// Listing is the text of one block, for drawing graphs.
type Listing struct {
	Block *Block
	Label string
	Lines []string
}

// Listings is the text of f block by block, named and ordered as by String.
func (f *Func) Listings() []Listing {
	p := newPrinter(f)
	listings := make([]Listing, len(p.order))
	for i, b := range p.order {
		listings[i] = Listing{b, p.labels[b], p.lines(b)}
	}
	return listings
}

type printer struct {
	f        *Func
	out      strings.Builder
	order    []*Block
	position map[*Block]int
	labels   map[*Block]string
	values   map[*Value]string
	locals   map[*Local]string
}

func newPrinter(f *Func) *printer {
	p := &printer{f: f, position: map[*Block]int{}, labels: map[*Block]string{}, values: map[*Value]string{}, locals: map[*Local]string{}}
	if !f.IsExternal() {
		p.order = f.ReversePostorder()
	}
	taken := map[string]bool{}
	unique := func(sigil, name, prefix string, id int32) string {
		if !isPlainName(name) {
			name = prefix + strconv.Itoa(int(id))
		}
		for taken[sigil+name] {
			name += "." + strconv.Itoa(int(id))
		}
		taken[sigil+name] = true
		return sigil + name
	}
	for _, l := range f.Locals {
		p.locals[l] = unique("$", l.Name, "l", l.ID)
	}
	for i, b := range p.order {
		p.position[b], p.labels[b] = i, unique("", b.Name, "b", b.ID)
		for _, v := range b.Values {
			if v.Type != Void && !v.Op.IsLiteral() {
				p.values[v] = unique("%", f.source.name(v), "v", v.ID)
			}
		}
	}
	return p
}

func (s *source) name(v *Value) string {
	if s == nil || int(v.ID) >= len(s.names) {
		return ""
	}
	return s.names[v.ID]
}

func (p *printer) header() {
	f := p.f
	params := make([]string, len(f.Params))
	for i, t := range f.Params {
		params[i] = t.String()
	}
	if !f.IsExternal() {
		for _, v := range f.Entry().Values {
			if v.Op == OpParam && int(v.Imm) < len(params) {
				params[v.Imm] = p.values[v] + " " + params[v.Imm] + flagsText(v)
			}
		}
	}
	fmt.Fprintf(&p.out, "func %s(%s)", symbolText(f), strings.Join(params, ", "))
	p.word(f.Result != Void, f.Result.String())
	p.word(f.Inline == InlineNever, "noinline")
	p.word(f.Inline == InlineAlways, "inline")
	p.word(f.Rare, "rare")
	p.word(f.Runtime, "runtime")
	p.word(f.Encoded, "encoded")
}

func (p *printer) word(present bool, word string) {
	if present {
		p.out.WriteString(" " + word)
	}
}

func (p *printer) declare(l *Local) {
	fmt.Fprintf(&p.out, "  local %s", p.locals[l])
	p.word(l.Type != Void, l.Type.String())
	p.word(l.Type == Void, "struct "+strconv.Itoa(l.Size))
	p.word(l.Uninit, "uninit")
	p.out.WriteByte('\n')
}

func (p *printer) block(b *Block) {
	p.out.WriteString(p.labels[b] + ":")
	if b.Scope != nil && p.f.HasThrowEdges() {
		p.out.WriteString(" in " + b.Scope.name())
	}
	if b.Scope != nil {
		fmt.Fprintf(&p.out, "  ; %s of %s", b.Scope.Kind, p.regionName(b.Scope.Region))
	}
	p.out.WriteByte('\n')
	for _, line := range p.lines(b) {
		p.out.WriteString("  " + line + "\n")
	}
}

func (p *printer) lines(b *Block) []string {
	var lines []string
	for _, v := range b.Values {
		if v.Op.IsLiteral() || v.Op == OpParam {
			continue
		}
		line := v.Op.String() + p.operands(v) + flagsText(v)
		if v.Type != Void {
			line = p.values[v] + " = " + line
		}
		lines = append(lines, line)
	}
	return lines
}

func flagsText(v *Value) string {
	text := ""
	if v.Alias == AliasConst {
		text += " !const"
	} else if v.Alias != AliasAny {
		text += " !" + strconv.Itoa(int(v.Alias))
	}
	if v.NonNull {
		text += " nonnull"
	}
	if v.NoFault {
		text += " nofault"
	}
	return text
}

func (p *printer) operands(v *Value) string {
	switch {
	case v.Op == OpPhi:
		return " " + v.Type.String() + " " + p.phiOperands(v)
	case v.Op.IsTerminator():
		return p.terminator(v)
	}
	text, next := "", 0
	for _, item := range v.Op.syntax() {
		switch item {
		case 'T':
			text += " " + v.Type.String()
		case 'M':
			text += " " + v.Mem.String()
		case 'C':
			text += " " + v.Cond.String()
		case 'F':
			text += " " + Fault(v.Imm).String()
		case 'O':
			text += " " + Op(v.Imm).String()
		case 'L':
			text += " " + p.locals[v.Local]
		case 'S':
			text += " " + symbolText(v.Sym)
		case 'N':
			text += " " + strconv.FormatInt(v.Imm, 10)
		case 'a':
			text += " " + p.operand(v, next)
			next++
		case '+':
			text += offsetText(v.Imm)
		case '(':
			text += "(" + strings.Join(p.operandsFrom(v, next), ", ") + ")"
		case ',':
			text += ","
		}
	}
	return text
}

func (p *printer) operandsFrom(v *Value, first int) []string {
	var items []string
	for i := first; i < len(v.Args); i++ {
		items = append(items, p.operand(v, i))
	}
	return items
}

func (p *printer) phiOperands(v *Value) string {
	preds := slices.Clone(v.Block.Preds)
	slices.SortFunc(preds, func(a, b *Block) int { return cmp.Compare(p.position[a], p.position[b]) })
	var items []string
	for _, pred := range slices.Compact(preds) {
		items = append(items, p.labels[pred]+": "+p.operand(v, slices.Index(v.Block.Preds, pred)))
	}
	return strings.Join(items, ", ")
}

func (p *printer) terminator(v *Value) string {
	b, items := v.Block, p.operandsFrom(v, 0)
	if v.Op == OpDispatch || v.Op == OpUnwind || v.Op == OpPick {
		items = append(items, p.regionName(b.Region))
	}
	for i := range b.Succs {
		if e := b.Out(i); !e.IsThrow() && (v.Op != OpGuard || e.Kind() == EdgeNormal) {
			items = append(items, p.target(e))
		}
	}
	if v.Op == OpGuard {
		items = append(items, p.handlers(b.Region)...)
	}
	text := strings.TrimRight(" "+strings.Join(items, ", "), " ")
	if b.Continuation != nil {
		text += " then " + p.labels[b.Continuation]
	}
	if b.Landing() != nil {
		text += " unwind " + p.target(b.ThrowEdge())
	}
	return text
}

func (p *printer) target(e Edge) string {
	if e.Kind() == EdgeVirtual {
		return "~" + p.labels[e.To()]
	}
	return p.labels[e.To()]
}

// regionName is the label of r's guard, or else the name in r's declaration.
func (p *printer) regionName(r *Region) string {
	if r.Guard == nil {
		return r.Try.name()
	}
	return p.labels[r.Guard]
}

func (p *printer) declareRegion(r *Region) {
	p.out.WriteString("  region " + r.Try.name())
	if r.Outer != nil {
		p.out.WriteString(" in " + r.Outer.name())
	}
	p.out.WriteString(", " + strings.Join(p.handlers(r), ", ") + "\n")
}

// name is r3 for the try of region 3, and r3.1 for its first handler.
func (s *Scope) name() string {
	region := "r" + strconv.Itoa(int(s.Region.ID))
	if s.Kind == ScopeTry {
		return region
	}
	return region + "." + strconv.Itoa(1+slices.Index(s.Region.Handlers, s))
}

func (p *printer) handlers(r *Region) []string {
	var items []string
	for i, h := range r.Handlers {
		switch {
		case i > 0 && r.Handlers[i-1].Kind == ScopeFilter:
			items[len(items)-1] += " " + p.labels[h.Entry]
		case h.Entry == nil:
			items = append(items, "finally at "+p.labels[r.body])
		case h.Class != nil:
			items = append(items, "catch "+symbolText(h.Class)+" "+p.labels[h.Entry])
		default:
			items = append(items, h.Kind.String()+" "+p.labels[h.Entry])
		}
	}
	return items
}

func (p *printer) operand(v *Value, i int) string {
	if i >= len(v.Args) {
		return "<missing>"
	}
	switch arg := v.Args[i].Resolve(); arg.Op {
	case OpUndef:
		return "undef:" + arg.Type.String()
	case OpGlobal:
		return symbolText(arg.Sym)
	case OpAddr:
		return "&" + strings.TrimPrefix(p.locals[arg.Local], "$")
	case OpConst:
		if arg.Type == Ref && arg.Imm == 0 {
			return "null"
		} else if arg.Type != literalType(v, i) {
			return numberText(arg) + ":" + arg.Type.String()
		}
		return numberText(arg)
	default:
		return cmp.Or(p.values[arg], "<undefined>")
	}
}

// numberText writes a float that is not finite as its bits, which keeps a NaN's payload.
func numberText(c *Value) string {
	switch {
	case !c.Type.IsFloat():
		return strconv.FormatInt(c.Imm, 10)
	case math.IsNaN(c.Float()) || math.IsInf(c.Float(), 0):
		return fmt.Sprintf("%#x", uint64(c.Imm)&(math.MaxUint64>>(64-8*c.Type.Size())))
	}
	return strconv.FormatFloat(c.Float(), 'g', -1, 8*c.Type.Size())
}

// Names gives what String calls each block, and each value that it names.
func (f *Func) Names() (blocks map[*Block]string, values map[*Value]string) {
	p := newPrinter(f)
	return p.labels, p.values
}
