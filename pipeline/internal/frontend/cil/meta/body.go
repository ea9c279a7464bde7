package meta

import "ehlab/pipeline/internal/frontend/cil/bail"

// Body is a method's code (II.25.4).
type Body struct {
	Code    []byte
	Locals  Token // a StandAloneSig, or 0
	Clauses []Clause
}

// ClauseKind is the kind of a handler.
type ClauseKind uint32

// The kinds, as they are stored.
const (
	Catch   ClauseKind = 0
	Filter  ClauseKind = 1
	Finally ClauseKind = 2
	Fault   ClauseKind = 4
)

// Range is the code from Start up to End.
type Range struct{ Start, End int }

// Holds reports whether offset lies in r.
func (r Range) Holds(offset int) bool { return r.Start <= offset && offset < r.End }

// Clause is one handler with the code that it protects.
type Clause struct {
	Kind         ClauseKind
	Try, Handler Range
	Filter       Range // of a Filter
	Class        Token // of a Catch
}

const (
	formatMask, tinyFormat, fatFormat = 3, 2, 3
	hasSections                       = 8

	clauseSection, fatSection, moreSections = 1, 0x40, 0x80

	codeTypeMask = 3 // of MethodImplFlags; 0 is IL
)

// HasBody reports whether a row of MethodDef has IL.
func (a *Assembly) HasBody(method int) bool {
	return a.Int(MethodRVA, method) != 0 && a.Int(MethodImplFlags, method)&codeTypeMask == 0
}

// Body reads the code of a method that has some.
func (a *Assembly) Body(method int) Body {
	rva := a.Int(MethodRVA, method)
	r := Reader{a.section(uint32(rva)), "method body"}
	size := r.Len()
	first := r.U8()
	if first&formatMask == tinyFormat {
		return Body{Code: r.Bytes(int(first >> 2))}
	}
	if first&formatMask != fatFormat {
		bail.Out("damaged file: a method header starts with %#02x", first)
	}
	headerSize := int(r.U8()>>4) * 4
	r.Skip(2) // .maxstack, to which .NET does not hold small methods either
	codeSize := int(r.U32())
	body := Body{Locals: Token(r.U32())}
	r.Skip(headerSize - 12)
	body.Code = r.Bytes(codeSize)
	for more := first&hasSections != 0; more; {
		r.Skip(-(rva + size - r.Len()) & 3)
		more = body.readSection(&r)
	}
	return body
}

func (b *Body) readSection(r *Reader) (more bool) {
	header := r.U32()
	fat := header&fatSection != 0
	size, clauseSize := int(header>>8&0xFF), 12
	if fat {
		size, clauseSize = int(header>>8), 24
	}
	if header&clauseSection == 0 {
		r.Skip(size - 4)
		return header&moreSections != 0
	}
	for range size / clauseSize {
		b.Clauses = append(b.Clauses, b.readClause(r, fat))
	}
	return header&moreSections != 0
}

func (b *Body) readClause(r *Reader, fat bool) Clause {
	var c Clause
	if fat {
		c.Kind = ClauseKind(r.U32())
		c.Try = b.codeRange(int(r.U32()), int(r.U32()))
		c.Handler = b.codeRange(int(r.U32()), int(r.U32()))
	} else {
		c.Kind = ClauseKind(r.U16())
		c.Try = b.codeRange(int(r.U16()), int(r.U8()))
		c.Handler = b.codeRange(int(r.U16()), int(r.U8()))
	}
	switch extra := r.U32(); c.Kind {
	case Catch:
		c.Class = Token(extra)
	case Filter:
		c.Filter = b.codeRange(int(extra), c.Handler.Start-int(extra))
	case Finally, Fault:
	default:
		bail.Out("invalid IL: a handler is of unknown kind %d", c.Kind)
	}
	return c
}

func (b *Body) codeRange(start, length int) Range {
	if length <= 0 || start+length > len(b.Code) {
		bail.Out("invalid IL: the try, filter or handler at IL_%04x is empty or outside the method", start)
	}
	return Range{start, start + length}
}
