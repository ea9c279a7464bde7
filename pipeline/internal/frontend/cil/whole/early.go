package whole

import (
	"ehlab/pipeline/internal/frontend/cil/origin"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// Initializers finds the static constructors that can run before Main, so that no use of their classes needs a check.
type Initializers struct {
	// Early lists them, each after those that it needs.
	Early []*ir.Func

	l          *symbols.Linker
	finder     *origin.Finder
	harmless   map[*types.Type]bool
	rehearsing int // the depth of rehearsals
}

// NewInitializers has found none yet.
func NewInitializers(l *symbols.Linker, where *origin.Finder) *Initializers {
	return &Initializers{l: l, finder: where, harmless: map[*types.Type]bool{}}
}

// RanEarly reports whether typ has a static constructor, and RunsEarly has said yes to it.
func (in *Initializers) RanEarly(typ *types.Type) bool { return in.harmless[typ] }

// RunsEarly reports whether nothing can tell when typ's static constructor runs. If so it is added to
// those that run before Main, after the ones that it needs.
func (in *Initializers) RunsEarly(typ *types.Type) bool {
	constructor := typ.Initializer()
	if constructor == nil {
		return true
	}
	if _, known := in.harmless[typ]; !known {
		in.harmless[typ] = false // for a cycle of constructors
		if isHarmless(in, constructor) {
			f := in.l.Function(constructor)
			f.Inline = ir.InlineNever // its stores must stay apart from the loads that take them as constant
			in.harmless[typ], in.Early = true, append(in.Early, f)
		}
	}
	return in.harmless[typ]
}
