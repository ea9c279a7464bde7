package link

import (
	"errors"
	"slices"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// gaps keeps track of what a program needs and nothing has. Libraries name much that they never run,
// so what only they need becomes a stub: a function that ends the program, and says what is missing.
// What the program's own code needs is refused at once.
type gaps struct {
	missing map[string]string   // what is refused, with the first function that uses it
	ends    map[*ir.Func]string // the stubs, with what each stands for
	named   map[*ir.Func]string // what the program's own code calls, with the first function that does
}

func newGaps() gaps {
	return gaps{missing: map[string]string{}, ends: map[*ir.Func]string{}, named: map[*ir.Func]string{}}
}

// Lack notes something that does not exist. A library's code goes on to a stub when it uses it.
func (p *program) Lack(what string) {
	if _, known := p.missing[what]; !known && !p.inLibrary {
		p.missing[what] = p.user
	}
}

// NoteUse records a call of f by the function being worked on.
func (p *program) NoteUse(f *ir.Func) {
	if !p.inLibrary && p.named[f] == "" {
		p.named[f] = p.user
	}
}

// WriteStub gives f a body that ends the program.
func (p *program) WriteStub(f *ir.Func, what string) {
	defer p.enterLibrary()()
	p.ends[f] = what
	f.Inline = ir.InlineNever
	f.Rare = true
	t := emit.Glue(f)
	t.CallFunc(p.Function(p.RuntimeMethod("Missing", 1)), t.Global(p.Text(what)))
	t.Block.End(ir.OpUnreachable, nil)
}

// enterLibrary makes what is reached count as a library's, until leave is called.
func (p *program) enterLibrary() (leave func()) {
	was := p.inLibrary
	p.inLibrary = true
	return func() { p.inLibrary = was }
}

// translateOrStub makes a stub of a library's method that cannot be translated.
func (p *program) translateOrStub(m *types.Method, f *ir.Func) {
	declared := *f
	err := bail.Run(func() { p.Translate(m, f) })
	if err == nil {
		return
	}
	if p.Budget < 0 || errors.Is(err, bail.ErrInternal) {
		bail.Out("%w", err)
	}
	*f = declared
	p.WriteStub(f, m.String()+" ("+err.Error()+")")
}

// unimplemented stands for a virtual method that a class has no body for.
func (p *program) unimplemented(slot *types.Method) *ir.Func {
	if p.unimplementeds[slot] == nil {
		params, result := symbols.Lower(slot.Signature(), p.Types.Primitive(types.Object))
		p.unimplementeds[slot] = p.NewFunc(slot.String()+"$missing", params, result)
		p.WriteStub(p.unimplementeds[slot], slot.String())
	}
	return p.unimplementeds[slot]
}

// refuseNamedStubs refuses the calls in the program's own code that can only end in a stub.
func (p *program) refuseNamedStubs() {
	for _, m := range p.Reached {
		f := p.Funcs[m]
		user := p.named[f]
		if user == "" || m.Module == nil || m.Module.Assembly == p.finder.Main && m.HasBody() {
			continue
		}
		if what := p.certainEnd(f, 0); what != "" {
			if p.ends[f] == "" {
				what = m.String() + ", which needs " + what
			}
			p.missing[what] = user
		}
	}
}

// maxCertainDepth bounds the calls that certainEnd follows.
const maxCertainDepth = 4

// certainEnd is what is missing if f reaches a stub before any branch, and otherwise "".
func (p *program) certainEnd(f *ir.Func, depth int) string {
	if p.ends[f] != "" || f.IsExternal() || depth == maxCertainDepth {
		return p.ends[f]
	}
	for _, v := range f.Entry().Values {
		if v.Op != ir.OpCall {
			continue
		}
		if what := p.certainEnd(v.Sym.(*ir.Func), depth+1); what != "" {
			return what
		}
	}
	return ""
}

func (p *program) missingError() error {
	var lines []string
	for what, user := range p.missing {
		lines = append(lines, "\n  "+what+", used by "+user)
	}
	slices.Sort(lines)
	for _, name := range p.finder.Absent {
		lines = append(lines, "\n  the assembly "+name+", which is not in the program's folder")
	}
	if p.finder.Borrows() {
		return errors.New("the program needs what neither it, the core library nor the IL of .NET's class library has:" + strings.Join(lines, ""))
	}
	return errors.New("the program needs .NET's class library; install the .NET 10 SDK, and set DOTNET_ROOT to its folder:" +
		strings.Join(lines, ""))
}

func (p *program) DefersGaps() bool { return p.inLibrary }
