package ir

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// funcParser reads one function. Operands are looked up, and numbers typed, once the whole module is read.
type funcParser struct {
	*parser
	f       *Func
	block   *Block
	defined []*Block
	labels  map[string]*Block
	// firstUse holds each label that has been named but not yet defined.
	firstUse map[*Block]token
	locals   map[string]*Local
	values   map[string]*Value
	uses     []use
	regionText
}

// use is an operand that waits to be resolved.
type use struct {
	user    *Value
	index   int
	token   token
	literal *Value // nil for a named value
	pred    *Block // for a phi
}

func (p *parser) function(name token) Symbol {
	f := &Func{Name: name.text, source: &source{file: p.file}}
	p.module.Funcs = append(p.module.Funcs, f)
	fp := &funcParser{
		parser: p, f: f, labels: map[string]*Block{}, firstUse: map[*Block]token{},
		locals: map[string]*Local{}, values: map[string]*Value{},
	}
	params := fp.header()
	if p.accept('{') {
		p.expectEnd()
		fp.body(name)
		f.Entry().Insert(0, params...)
		p.checks = append(p.checks, fp.resolve)
	}
	return f
}

func (p *funcParser) header() (params []*Value) {
	f := p.f
	p.expect('(', `"("`)
	for !p.accept(')') {
		if len(f.Params) > 0 {
			p.expect(',', `"," or ")"`)
		}
		name := p.peek()
		named := p.accept('%')
		t := p.valueType()
		if named {
			v := p.newValue(OpParam, t, name.place)
			v.Imm, v.NonNull = int64(len(f.Params)), p.acceptWord("nonnull")
			p.define(name, v)
			params = append(params, v)
		}
		f.Params = append(f.Params, t)
	}
	for p.peek().kind == tokenWord {
		switch {
		case p.acceptWord("noinline"):
			f.Inline = InlineNever
		case p.acceptWord("inline"):
			f.Inline = InlineAlways
		case p.acceptWord("rare"):
			f.Rare = true
		case p.acceptWord("runtime"):
			f.Runtime = true
		case p.acceptWord("encoded"):
			f.Encoded = true
		default:
			f.Result = p.valueType()
		}
	}
	return params
}

func (p *funcParser) body(name token) {
	for {
		if !p.nextLine() {
			name.fail(`%s has no closing "}"`, name)
		}
		switch first := p.peek(); {
		case p.accept('}'):
			p.closeBlock(first)
			if p.block == nil {
				first.fail("%s has no instructions", name)
			}
			p.checkLabels()
			return
		case p.tokens[1].kind == ':':
			p.closeBlock(first)
			p.openBlock()
		case p.acceptWord("local"):
			p.declareLocal()
		case p.acceptWord("region"):
			p.declareRegion()
		default:
			p.instruction()
		}
		p.expectEnd()
	}
}

func (p *funcParser) closeBlock(at token) {
	if p.block != nil && p.block.Term() == nil {
		at.fail("block %q ends without a terminator", p.block.Name)
	}
}

func (p *funcParser) openBlock() {
	name := p.peek()
	p.block = p.label(tokenWord)
	if _, pending := p.firstUse[p.block]; !pending {
		name.fail("label %s is defined twice", name)
	}
	delete(p.firstUse, p.block)
	p.defined = append(p.defined, p.block)
	p.next()
	p.placement(&p.block.Scope)
}

func (p *funcParser) checkLabels() {
	for _, b := range p.f.Blocks {
		if t, pending := p.firstUse[b]; pending {
			t.fail("label %q is not defined", t.text)
		}
	}
	p.f.Blocks = p.defined
}

func (p *funcParser) label(kind tokenKind) *Block {
	t := p.expect(kind, "a label")
	b := p.labels[t.text]
	if b == nil {
		b = p.f.NewBlock(nil)
		b.Name, p.labels[t.text], p.firstUse[b] = t.text, b, t
	}
	return b
}

func (p *funcParser) declareLocal() {
	name := p.expect('$', "a name such as $x")
	if p.locals[name.text] != nil {
		name.fail("%s is declared twice", name)
	}
	var l *Local
	if p.acceptWord("struct") {
		l = p.f.NewStruct(name.text, int(p.integer("a size", 0, maxSize)))
	} else {
		l = p.f.NewLocal(name.text, Type(1+p.oneOf("a type or struct", typeNames[I32:I8])))
	}
	l.Uninit = p.acceptWord("uninit")
	p.locals[name.text] = l
}

func (p *funcParser) local(kind tokenKind) *Local {
	name := p.expect(kind, "a local")
	if p.locals[name.text] == nil {
		name.fail("local %q is not declared", name.text)
	}
	return p.locals[name.text]
}

func (p *funcParser) newValue(op Op, t Type, at place) *Value {
	s := p.f.source
	s.names, s.lines = append(s.names, ""), append(s.lines, at.line)
	return p.f.NewValue(op, t)
}

func (p *funcParser) define(name token, v *Value) {
	if p.values[name.text] != nil {
		name.fail("%s is defined twice", name)
	}
	p.values[name.text], p.f.source.names[v.ID] = v, name.text
}

var opsByName = func() map[string]Op {
	table := map[string]Op{}
	for op := OpException; op < opCount; op++ {
		table[op.String()] = op
	}
	return table
}()

func (p *funcParser) instruction() {
	name := p.peek()
	if p.block == nil {
		p.block = p.f.NewBlock(nil)
		p.defined = append(p.defined, p.block)
	} else if p.block.Term() != nil {
		name.fail("expected a label: the block before has ended")
	}
	named := p.accept('%')
	if named {
		p.expect('=', `"="`)
	}
	word := p.expect(tokenWord, "an instruction")
	op, known := opsByName[strings.ToLower(word.text)]
	if !known {
		word.fail("unknown instruction %s", word)
	}
	v := p.newValue(op, signatures[op].result, word.place)
	p.f.Dialects = p.f.Dialects || op.IsDialect()
	if op == OpPhi {
		p.phi(v)
	} else if op.IsTerminator() {
		p.terminator(v)
	} else {
		p.operands(v)
	}
	p.flags(v)
	p.block.Append(v)
	if named {
		p.define(name, v)
	}
}

func (p *funcParser) operands(v *Value) {
	for _, item := range v.Op.syntax() {
		switch item {
		case 'T':
			v.Type = p.valueType()
		case 'M':
			v.Mem = Type(1 + p.oneOf("a type", typeNames[I32:]))
		case 'C':
			v.Cond = Cond(p.oneOf("a condition", condNames[:]))
		case 'F':
			v.Imm = int64(p.oneOf("a fault", faultNames[:]))
		case 'O':
			v.Imm = int64(p.oneOf("an opcode", opNames()))
		case 'L':
			v.Local = p.local('$')
		case 'S':
			bind(p.parser, "a symbol", func(s Symbol) {
				v.Sym = s
				if callee, ok := s.(*Func); ok && v.Op == OpCall {
					v.Type = callee.Result
				}
			})
		case 'N':
			v.Imm = p.integer("a size", 0, maxSize)
		case 'a':
			p.operand(v, nil)
		case '+':
			v.Imm = p.offset()
		case '(':
			p.arguments(v)
		case ',':
			p.expect(',', `","`)
		}
	}
	switch v.Op {
	case OpGet:
		v.Type = v.Local.Type
	case OpLoad:
		v.Type = v.Mem.Widened()
	}
}

func (p *funcParser) arguments(v *Value) {
	p.expect('(', `"("`)
	for first := true; !p.accept(')'); first = false {
		if !first {
			p.expect(',', `"," or ")"`)
		}
		p.operand(v, nil)
	}
}

func (p *funcParser) flags(v *Value) {
	for {
		switch t := p.peek(); {
		case p.acceptWord("nonnull"):
			v.NonNull = true
		case p.acceptWord("nofault"):
			v.NoFault = true
		case p.accept('!'):
			class, err := strconv.ParseUint(t.text, 10, 31)
			if v.Alias = Alias(class); strings.EqualFold(t.text, "const") {
				v.Alias = AliasConst
			} else if err != nil {
				t.fail("expected !const or a class of memory such as !1, found %s", t)
			}
		default:
			return
		}
	}
}

func (p *funcParser) phi(v *Value) {
	v.Type = p.valueType()
	for more := true; more; more = p.accept(',') {
		pred := p.label(tokenWord)
		p.expect(':', `":"`)
		p.operand(v, pred)
	}
}

func (p *funcParser) operand(v *Value, pred *Block) {
	u := use{user: v, index: len(v.Args), token: p.peek(), pred: pred}
	switch u.token.kind {
	case '%':
		p.next()
	case '@':
		u.literal = p.newValue(OpGlobal, Ptr, u.token.place)
		bind(p.parser, "a symbol", func(s Symbol) { u.literal.Sym = s })
	case '&':
		u.literal = p.newValue(OpAddr, Ptr, u.token.place)
		u.literal.Local = p.local('&')
	default:
		p.expect(tokenWord, "an operand")
		u.literal = p.newValue(OpConst, Void, u.token.place)
		if strings.EqualFold(u.token.text, "null") {
			u.literal.Type, u.token.text = Ref, "0"
		} else if p.accept(':') {
			u.literal.Type = p.valueType()
		}
		if strings.EqualFold(u.token.text, "undef") {
			u.literal.Op = OpUndef
		}
	}
	if u.literal != nil && pred == nil {
		p.block.Append(u.literal)
	}
	v.Args = append(v.Args, u.literal)
	p.uses = append(p.uses, u)
}

// resolve completes the function once every symbol is bound.
func (p *funcParser) resolve() {
	for _, u := range p.uses {
		if u.literal == nil {
			if u.user.Args[u.index] = p.values[u.token.text]; u.user.Args[u.index] == nil {
				u.token.fail("%s is not defined", u.token)
			}
		}
	}
	for _, u := range p.uses {
		if u.literal != nil && u.literal.Op == OpConst {
			typeNumber(u)
		}
	}
	p.resolveRegions()
	p.orderPhis()
	p.f.RemoveUnreachable()
	p.f.RecomputeScopes()
}

func typeNumber(u use) {
	c, text := u.literal, u.token.text
	if c.Type == Void {
		c.Type = literalType(u.user, u.index)
	}
	bits := 8 * c.Type.Size()
	if c.Type.IsFloat() && !strings.HasPrefix(text, "0x") {
		x, err := strconv.ParseFloat(text, bits)
		if c.Imm = FloatBits(c.Type, x); err == nil {
			return
		}
	} else if n, err := strconv.ParseInt(text, 0, bits); err == nil {
		c.Imm = n
		return
	} else if n, err := strconv.ParseUint(text, 0, bits); err == nil {
		if c.Imm = int64(n); c.Type == I32 && n > math.MaxInt32 {
			c.Imm = int64(int32(n))
		}
		return
	}
	u.token.fail("%s is not a value of type %s", u.token, c.Type)
}

// orderPhis puts each phi's arguments in the order of its block's predecessors.
func (p *funcParser) orderPhis() {
	for rest := p.uses; len(rest) > 0; {
		phi := rest[0].user
		listed := rest[:len(phi.Args)]
		if rest = rest[len(listed):]; phi.Op != OpPhi {
			continue
		}
		from := map[*Block]*Value{}
		for _, u := range listed {
			if from[u.pred] != nil || !slices.Contains(u.pred.Succs, phi.Block) {
				u.token.fail("%q is listed twice or is not a predecessor", u.pred.Name)
			}
			if from[u.pred] = phi.Args[u.index]; u.literal != nil {
				p.literalHome(u.pred).Append(u.literal)
			}
		}
		if len(phi.Block.Phis()) <= slices.Index(phi.Block.Values, phi) {
			listed[0].token.fail("a phi must come before the other instructions of its block")
		}
		phi.Args = nil
		for _, pred := range phi.Block.Preds {
			if from[pred] == nil {
				listed[0].token.fail("the phi has no value for predecessor %q", pred.Name)
			}
			phi.Args = append(phi.Args, from[pred])
		}
	}
}

// literalHome is where a phi's literal for the edge from pred is defined. A guard stays alone in its block.
func (p *funcParser) literalHome(pred *Block) *Block {
	if pred.Term().Op == OpGuard {
		return p.f.Entry()
	}
	return pred
}
