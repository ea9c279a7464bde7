package ir

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on what text may ask for.
const (
	// maxTextBytes bounds the size of a file.
	maxTextBytes = 64 << 20
	// maxSize bounds each size and offset.
	maxSize = 1 << 28
)

// Parse reads the text of a module, which may name the symbols of base, and verifies it. Blocks
// that nothing reaches are dropped. An error names the file, the line and the cause.
func Parse(file string, text []byte, base *Module) (m *Module, err error) {
	if len(text) > maxTextBytes {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", file, maxTextBytes>>20)
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	defer func() {
		if r := recover(); r != nil {
			e, ok := r.(syntaxError)
			if !ok {
				panic(r)
			}
			m, err = nil, fmt.Errorf("%s:%d:%d: %s", file, e.at.line, e.at.column, e.cause)
		}
	}()
	p := &parser{
		scanner: scanner{rest: lineEnds.Replace(string(text))},
		file:    file,
		module:  &Module{Base: base},
		symbols: map[string]Symbol{},
	}
	p.inherit(p.module.Flatten())
	p.declarations()
	for _, f := range p.module.Funcs {
		if err := Verify(f); err != nil {
			return nil, err
		}
	}
	return p.module, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

type parser struct {
	scanner
	file    string
	module  *Module
	symbols map[string]Symbol
	// Symbols may be named before they are declared: bindings run once all are known, then checks.
	bindings, checks []func()
}

func (p *parser) inherit(m *Module) {
	register(p.symbols, m.Funcs)
	register(p.symbols, m.Data)
	register(p.symbols, m.Classes)
	register(p.symbols, m.Selectors)
}

func register[S Symbol](table map[string]Symbol, symbols []S) {
	for _, s := range symbols {
		table[s.SymbolName()] = s
	}
}

func (p *parser) declarations() {
	for p.nextLine() {
		kind := p.oneOf("a declaration", []string{"func", "class", "data", "selector"})
		name := p.expect('@', "a name such as @main")
		if p.symbols[name.text] != nil {
			name.fail("%s is already declared", name)
		}
		declare := [...]func(token) Symbol{p.function, p.class, p.data, p.selector}[kind]
		p.symbols[name.text] = declare(name)
		p.expectEnd()
	}
	for _, step := range slices.Concat(p.bindings, p.checks) {
		step()
	}
}

// bind reads a symbol's name, and later hands the symbol to store.
func bind[S Symbol](p *parser, what string, store func(S)) {
	name := p.expect('@', what)
	p.bindings = append(p.bindings, func() {
		symbol, ok := p.symbols[name.text].(S)
		if p.symbols[name.text] == nil {
			name.fail("%s is not declared", name)
		} else if !ok {
			name.fail("%s is not %s", name, what)
		}
		store(symbol)
	})
}

func (p *parser) selector(name token) Symbol {
	s := &Selector{Name: name.text}
	p.module.Selectors = append(p.module.Selectors, s)
	return s
}

func (p *parser) class(name token) Symbol {
	c := &Class{Name: name.text, Size: 8}
	p.module.Classes = append(p.module.Classes, c)
	if p.accept(':') {
		bind(p, "a class", func(base *Class) {
			for ancestor := base; ancestor != nil; ancestor = ancestor.Base {
				if ancestor == c {
					name.fail("%s derives from itself", name)
				}
			}
			c.Base = base
		})
	}
	sized := false
	for p.peek().kind != tokenEnd {
		switch p.oneOf("a property", []string{"size", "elem", "info", "is", "method", "holds"}) {
		case 0:
			c.Size, sized = int(p.integer("a size", 0, maxSize)), true
		case 1:
			c.ElemSize = int(p.integer("a size", 0, maxSize))
		case 2:
			bind(p, "data", func(d *Data) { c.Info = d })
		case 3:
			bind(p, "a class", func(also *Class) { c.Also = append(c.Also, also) })
		case 4:
			bind(p, "a selector", func(s *Selector) { c.Methods = append(c.Methods, Method{Selector: s}) })
			p.expect('=', `"="`)
			bind(p, "a function", func(f *Func) { c.Methods[len(c.Methods)-1].Func = f })
		case 5:
			p.holds(name, c)
		}
	}
	p.checks = append(p.checks, func() {
		for base := c.Base; base != nil && !sized; base = base.Base {
			c.Size = max(c.Size, base.Size)
		}
		checkDialectClass(name, c)
	})
	return c
}

func (p *parser) data(name token) Symbol {
	d := &Data{Name: name.text}
	p.module.Data = append(p.module.Data, d)
	needed := 0
	for p.peek().kind != tokenEnd {
		switch p.oneOf("a property", []string{"size", "bytes", "at"}) {
		case 0:
			d.Size = int(p.integer("a size", 0, maxSize))
		case 1:
			d.Bytes = []byte(p.expect(tokenString, "a string").text)
		case 2:
			i := len(d.Relocs)
			d.Relocs = append(d.Relocs, Reloc{Offset: int(p.integer("an offset", 0, maxSize))})
			p.expect('=', `"="`)
			bind(p, "a symbol", func(s Symbol) { d.Relocs[i].Sym = s })
			d.Relocs[i].Addend = p.offset()
			needed = max(needed, d.Relocs[i].Offset+8)
		}
	}
	if needed = max(needed, len(d.Bytes)); d.Size == 0 {
		d.Size = needed
	} else if d.Size < needed {
		name.fail("%s has size %d, but its contents need %d", name, d.Size, needed)
	}
	return d
}
