package unit

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// In a blind build no safeguard answers. The passes obey the encoding's defences instead, as a probe
// does. In any other build the functions of this file say nothing.

func (c *Context) obeysDefences() bool { return c.Blind && c.Func.Encoded && len(c.Func.Regions) > 0 }

// StatedExit is what the encoding says of b's terminator.
func (c *Context) StatedExit(b *ir.Block) eh.Effects {
	if !c.obeysDefences() {
		return eh.Effects{}
	}
	return eh.ExitEffects(c.Encoding, b)
}

// StatedEntry is what it says of the way into b.
func (c *Context) StatedEntry(b *ir.Block) eh.Effects {
	if !c.obeysDefences() {
		return eh.Effects{}
	}
	return eh.EntryEffects(c.Encoding, b)
}

// IsInterrupted reports whether it says that b's instructions which may throw belong to b's terminator.
func (c *Context) IsInterrupted(b *ir.Block) bool {
	return c.obeysDefences() && eh.IsInterrupted(c.Encoding, b)
}

// EscapingLocals lists those that it puts out of reach.
func (c *Context) EscapingLocals() (locals []*ir.Local) {
	if escaper, ok := c.Encoding.(eh.Escaper); ok && c.obeysDefences() {
		c.Call("EscapingLocals", func() { locals = escaper.EscapingLocals(c.Func) })
	}
	return locals
}
