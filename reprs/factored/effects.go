package factored

import (
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/internal/throwedges"
)

// ExitEffects implements eh.Describer.
func (Encoding) ExitEffects(b *ir.Block) eh.Effects { return throwedges.ExitEffects(b) }

// EntryEffects implements eh.Describer.
func (Encoding) EntryEffects(b *ir.Block) eh.Effects { return throwedges.EntryEffects(b) }

// EscapingLocals implements eh.Escaper.
func (Encoding) EscapingLocals(f *ir.Func) []*ir.Local { return throwedges.EscapingLocals(f) }
