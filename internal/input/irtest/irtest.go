// Package irtest reads and compiles the text IR of tests, and ends a test if that fails.
package irtest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/base/lists"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// Parse reads a module that may use the prelude.
func Parse(t testing.TB, text string) *ir.Module {
	t.Helper()
	m, err := ir.Parse("test.ehir", []byte(text), pipeline.Prelude())
	require.NoError(t, err)
	return m
}

// Load reads a whole program.
func Load(t testing.TB, text string) *pipeline.Program {
	t.Helper()
	p, err := pipeline.LoadText("test.ehir", []byte(text))
	require.NoError(t, err)
	return p
}

// CompileFunc compiles the function of a name.
func CompileFunc(t testing.TB, p *pipeline.Program, name string, o pipeline.Options) *pipeline.Func {
	t.Helper()
	f, err := p.CompileFunc(p.Module().Func(name), o)
	require.NoError(t, err, o.Encoding.Name())
	return f
}

// Compile compiles a whole program.
func Compile(t testing.TB, p *pipeline.Program, o pipeline.Options) *pipeline.Build {
	t.Helper()
	build, err := p.Compile(o)
	require.NoError(t, err, o.Encoding.Name())
	return build
}

// Find lists f's instructions that have an opcode.
func Find(f *ir.Func, op ir.Op) (found []*ir.Value) {
	for _, b := range f.Blocks {
		found = append(found, lists.Filter(b.Values, func(v *ir.Value) bool { return v.Op == op })...)
	}
	return found
}
