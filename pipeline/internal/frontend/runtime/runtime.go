// Package runtime holds, in text IR, the prelude of programs written in text IR and the native
// runtime: start-up, output, the allocator and the unwinder. The pipeline compiles them like
// any other code. None of it holds a region, so it is the same under every encoding.
package runtime

import (
	_ "embed"
	"sync"

	"ehlab/pipeline/ir"
)

//go:embed prelude.ehir
var prelude string

//go:embed dialects.ehir
var dialects string

//go:embed host.ehir
var host string

//go:embed unwind.ehir
var unwind string

// Native is what a program is linked with. Its external functions are the program's, or the backend's stubs.
var Native = sync.OnceValue(func() *ir.Module {
	m := mustParse("unwind.ehir", unwind, mustParse("host.ehir", host, nil))
	return m.Flatten()
})

// Prelude is the base of every module that is parsed from a user's text.
var Prelude = sync.OnceValue(func() *ir.Module { return mustParse("prelude.ehir", prelude+dialects, nil) })

func mustParse(file, text string, base *ir.Module) *ir.Module {
	m, err := ir.Parse(file, []byte(text), base)
	if err != nil {
		panic(err)
	}
	return m
}
