// Package runtime holds, in text IR, the prelude of programs written in text IR and the native
// runtime: start-up, stacks, files, the allocator, the collector and the unwinder. The pipeline compiles
// them like any other code. None of it holds a region, so it is the same under every encoding.
package runtime

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"ehlab/pipeline/ir"
)

var (
	//go:embed prelude.ehir
	prelude string
	//go:embed dialects.ehir
	dialects string

	//go:embed process.ehir
	process string
	//go:embed stacks.ehir
	stacks string
	//go:embed files.ehir
	files string
	//go:embed allocate.ehir
	allocate string
	//go:embed collect.ehir
	collect string
	//go:embed observe.ehir
	observe string
	//go:embed unwind.ehir
	unwind string
	//go:embed trace.ehir
	trace string
)

// Native is what a program is linked with. Its external functions are the program's, or the backend's stubs.
var Native = sync.OnceValue(func() *ir.Module {
	tables := &ir.Module{Data: append(settingsData(), unmappedText, SizeClasses, classOfSize(), SiteIndex, SiteRecords, FunctionNames)}
	return mustParse("the runtime", process+stacks+files+allocate+collect+observe+unwind+trace, tables).Flatten()
})

// ManagesMemory reports whether a function of Native belongs to the allocator or the collector.
func ManagesMemory(f *ir.Func) bool {
	header := "func @" + f.Name + "("
	return slices.ContainsFunc([]string{allocate, collect, observe}, func(text string) bool { return strings.Contains(text, header) })
}

// Prelude is the base of every module that is parsed from a user's text.
var Prelude = sync.OnceValue(func() *ir.Module { return mustParse("prelude.ehir", prelude+dialects, nil) })

func mustParse(file, text string, base *ir.Module) *ir.Module {
	m, err := ir.Parse(file, []byte(text), base)
	if err != nil {
		panic(err)
	}
	return m
}
