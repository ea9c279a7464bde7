package link

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// All instances of a generic class have the same virtual table on .NET, so code may take one for another and still work.
// Here each has selectors of its own, and a class that is seen in such a disguise gets the other's too.

// Disguise also serves the classes and the slots that have been dispatched.
func (p *program) Disguise(actual, expected *types.Type) {
	if slices.Contains(p.disguised[expected], actual) {
		return
	}
	p.disguised[expected] = append(p.disguised[expected], actual)
	for _, slot := range p.slotsOf[expected.Def] {
		for _, c := range p.classesOf[expected.Def] {
			if slot.Owner == expected {
				p.dispatchInDisguise(c, slot, actual)
			}
		}
	}
}

func (p *program) dispatchInDisguise(c *symbols.Class, slot *types.Method, actual *types.Type) {
	if !c.Typ.IsA(actual) || c.Lookup(p.Selectors[slot]) != nil {
		return
	}
	m := c.Typ.Resolve(slot.In(actual, slot.Args...))
	if m == nil {
		return
	}
	params, result := symbols.Lower(slot.Signature(), p.Types.Primitive(types.Object))
	converter := p.glueOrStub(m.String()+"$disguised", params, result, func(f *ir.Func) { p.WriteConverter(f, p.EntryForObject(m)) })
	c.Methods = append(c.Methods, ir.Method{Selector: p.Selectors[slot], Func: converter})
}
