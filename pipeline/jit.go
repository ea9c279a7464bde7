package pipeline

import "ehlab/pipeline/ir"

// Compile takes one of a's methods from IL to machine code, as a JIT would. The result is that of Import
// without callees and then CompileFunc, but the storage of the IR is used again for the next method.
func (a *Assembly) Compile(m Method, o Options) (compiled *Func, err error) {
	err = a.library.ImportBriefly(m, func(f *ir.Func) error {
		compiled, err = CompileFunc(f, o)
		return err
	})
	return compiled, err
}
