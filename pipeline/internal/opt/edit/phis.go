package edit

import (
	"ehlab/pipeline/ir"
)

// SoleArgument is the one value, besides itself, that a phi merges; nil if there are several.
func SoleArgument(phi *ir.Value) (only *ir.Value) {
	for _, arg := range phi.Args {
		arg = arg.Resolve()
		if arg == phi || arg == only {
			continue
		}
		if only != nil {
			return nil
		}
		only = arg
	}
	return only
}

func ForwardTrivialPhis(f *ir.Func) (forwarded bool) {
	for _, b := range f.Blocks {
		for _, phi := range b.Phis() {
			if only := SoleArgument(phi); only != nil {
				phi.Forward(only)
				forwarded = true
			}
		}
	}
	if forwarded {
		f.Sweep()
	}
	return forwarded
}
