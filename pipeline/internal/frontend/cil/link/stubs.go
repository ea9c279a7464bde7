package link

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// Only what runs must exist. What cannot be supported becomes a stub: a function that ends the program,
// and says what kind of thing was needed and where. Without .NET's class library nearly everything is
// missing, so there what any other assembly than the core library names is refused at once.
type gaps struct {
	missing        map[string]string // what is refused, with the first function that uses it
	unimplementeds map[*types.Method]*ir.Func
}

const installDotNet = "install the .NET 10 SDK, and set DOTNET_ROOT to its folder"

func (p *program) DefersGaps() bool { return p.inCore || p.finder.Borrows() }

func (p *program) Lack(what string) {
	if _, known := p.missing[what]; !known && !p.DefersGaps() {
		p.missing[what] = p.user
	}
}

// WriteStub is for an instruction or a field.
func (p *program) WriteStub(f *ir.Func, what string) { p.writeEnd(f, "this operation ("+what+")") }

// Refusal is a stub without parameters, for a call of m that can only end the program.
func (p *program) Refusal(m *types.Method) *ir.Func {
	return p.sharedStub(m.String(), p.finder.WhyUnsupported(m))
}

func (p *program) sharedStub(name, what string) *ir.Func {
	f := p.Routine("Internal.unsupported."+name, ir.Void)
	if f.IsExternal() {
		p.writeEnd(f, what)
	}
	return f
}

// writeEnd gives f a body that ends the program for want of what.
func (p *program) writeEnd(f *ir.Func, what string) {
	if !p.finder.Borrows() {
		what += " without .NET's class library; " + installDotNet
	}
	p.writeCall(f, "Missing", what)
}

// writeCall gives f a body that calls a helper which never returns.
func (p *program) writeCall(f *ir.Func, helper, text string) {
	*f = ir.Func{Name: f.Name, Params: f.Params, Result: f.Result, Inline: ir.InlineNever, Rare: true}
	e := emit.Glue(f)
	e.CallFunc(p.Function(p.RuntimeMethod(helper, 1)), e.Global(p.Text(text)))
	e.Block.End(ir.OpUnreachable, nil)
}

// writeOrStub lets write give f its body, and makes a stub of f if that fails. Where a type cannot be loaded
// f throws on entry, as it would on .NET.
func (p *program) writeOrStub(f *ir.Func, write func()) {
	err := bail.Run(write)
	if cause, unloadable := errors.AsType[types.LoadError](err); unloadable && p.finder.Borrows() {
		p.writeCall(f, "CannotLoad", string(cause))
		return
	}
	switch {
	case err == nil:
	case p.Budget < 0 || errors.Is(err, bail.ErrInternal) || !p.DefersGaps():
		bail.Out("%w", err)
	default:
		p.writeEnd(f, "this method's IL ("+err.Error()+")")
	}
}

// glueOrStub is a new function whose body write gives.
func (p *program) glueOrStub(name string, params []ir.Type, result ir.Type, write func(*ir.Func)) *ir.Func {
	f := p.NewFunc(name, params, result)
	p.writeOrStub(f, func() { write(f) })
	return f
}

// unlessUnloadable leaves undone what needs the layout of a type that has none. Code that uses such a type throws.
func (p *program) unlessUnloadable(do func()) {
	err := bail.Run(do)
	if _, unloadable := errors.AsType[types.LoadError](err); err != nil && !unloadable {
		bail.Out("%w", err)
	}
}

// unimplemented stands for a virtual method that a class has no body for.
func (p *program) unimplemented(slot *types.Method) *ir.Func {
	if p.unimplementeds[slot] == nil {
		params, result := symbols.Lower(slot.Signature(), p.Types.Primitive(types.Object))
		p.unimplementeds[slot] = p.NewFunc(slot.String()+"$missing", params, result)
		p.writeEnd(p.unimplementeds[slot], p.finder.WhyUnsupported(slot))
	}
	return p.unimplementeds[slot]
}

func (p *program) missingError() error {
	var text strings.Builder
	text.WriteString("the program needs .NET's class library; " + installDotNet + ":")
	for _, what := range slices.Sorted(maps.Keys(p.missing)) {
		text.WriteString("\n  " + what + ", used by " + p.missing[what])
	}
	for _, name := range p.finder.Absent {
		text.WriteString("\n  the assembly " + name + ", which is not in the program's folder")
	}
	return errors.New(text.String())
}
