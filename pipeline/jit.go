package pipeline

import "ehlab/pipeline/ir"

// Compile takes one of a's methods from IL to machine code, as a JIT would. The result is that of Import
// without callees and then CompileFunc, but the passes work on the imported function itself, and its
// storage is used again for the next method.
func (a *Assembly) Compile(m Method, o Options) (compiled *Func, err error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	err = a.library.ImportBriefly(m, func(f *ir.Func, namesItself bool) error {
		u := consumeSource
		// The passes study a callee's body as it was imported, and an added pass may outlive its compilation.
		if namesItself || len(o.With) > 0 {
			u = keepSource
		}
		compiled, err = compileUsing(f, u, o, nil)
		return err
	})
	return compiled, err
}
