package reprs_test

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/input/workloads"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
	"ehlab/reprs/conformance"
)

func TestConformance(t *testing.T) {
	for _, e := range reprs.All() {
		t.Run(e.Name(), func(t *testing.T) { conformance.Run(t, e) })
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return value
	}
}

// optimized compiles one function, and also returns the IR that the backend was given.
func optimized(t *testing.T, p *pipeline.Program, name string, o pipeline.Options) (f *ir.Func, compiled *pipeline.Func) {
	o.Check, o.Observe = true, func(s pipeline.Snapshot) {
		if s.IR != nil {
			f = s.IR.Clone()
		}
	}
	compiled = irtest.CompileFunc(t, p, name, o)
	return f, compiled
}

// The graphs differ as the passes first see them, or else as the backend does.
func TestEncodingsGiveDifferentGraphs(t *testing.T) {
	p := irtest.Load(t, filetest.Read(t, "conformance/programs/two_exits.ehir"))
	seen := map[string]string{}
	for _, e := range reprs.All() {
		var shape strings.Builder
		observe := func(s pipeline.Snapshot) {
			if s.Pass == "encode" || s.Pass == pipeline.ReencodePass {
				for _, b := range s.IR.ReversePostorder() {
					fmt.Fprintln(&shape, b.Term().Op, len(b.Preds), len(b.NormalSuccs()), len(b.VirtualSuccs()))
				}
			}
		}
		o := pipeline.Options{Encoding: e, Skip: []string{"clone-finally"}, Observe: observe}
		irtest.CompileFunc(t, p, "pick", o)
		if other, same := seen[shape.String()]; same {
			t.Errorf("%s and %s both give\n%s", other, e.Name(), &shape)
		}
		seen[shape.String()] = e.Name()
	}
}

func TestControlHasTheSameBytes(t *testing.T) {
	w, _ := workloads.Lookup("no_handlers")
	p := must(pipeline.LoadAssembly(w.File, w.Program, nil))(t)
	compared := 0
	for _, f := range p.Module().Funcs {
		if f.Runtime || f.IsExternal() {
			continue
		}
		compared++
		baseline := must(p.CompileFunc(f, pipeline.Options{Encoding: reprs.All()[0]}))(t)
		for _, e := range reprs.All()[1:] {
			if got := must(p.CompileFunc(f, pipeline.Options{Encoding: e}))(t); !bytes.Equal(got.Code(), baseline.Code()) {
				t.Errorf("%s differs under %s", f.Name, e.Name())
			}
		}
	}
	assert.NotZero(t, compared, "the control has no functions")
}

func TestPipelineKnowsNoEncoding(t *testing.T) {
	files := 0
	err := filepath.WalkDir("../pipeline", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		files++
		for _, imported := range must(parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly))(t).Imports {
			if strings.HasPrefix(imported.Path.Value, `"ehlab/reprs`) {
				t.Errorf("%s imports %s", path, imported.Path.Value)
			}
		}
		source := must(os.ReadFile(path))(t)
		for _, e := range reprs.All() {
			if bytes.Contains(source, []byte(`"`+e.Name()+`"`)) {
				t.Errorf("%s names the encoding %s", path, e.Name())
			}
		}
		return nil
	})
	require.NoError(t, err)
	assert.NotZero(t, files)
}

func TestEmptyFinallyFreesTheLoop(t *testing.T) {
	t.Run("text", func(t *testing.T) {
		checkLoopKeepsOffTheStack(t, irtest.Load(t, filetest.Read(t, "testdata/empty_finally.ehir")), "run")
	})
	t.Run("C#", func(t *testing.T) {
		path := dotnettest.Compile(t, "../cases/core/empty_finally_after_inlining.cs")
		checkLoopKeepsOffTheStack(t, must(pipeline.LoadAssembly(path, must(os.ReadFile(path))(t), nil))(t), "Program.Run")
	})
}

func checkLoopKeepsOffTheStack(t *testing.T, p *pipeline.Program, name string) {
	for _, e := range reprs.All() {
		for _, skip := range [][]string{nil, {"clone-finally"}} {
			f, compiled := optimized(t, p, name, pipeline.Options{Encoding: e, Skip: skip})
			require.Len(t, flow.FindLoops(f, eh.NewLedger(e, nil, false)).All(), 1, e.Name())
			if len(f.Locals)+compiled.Regions+compiled.Spills+compiled.Reloads > 0 {
				t.Errorf("%s, skipping %v: something is on the stack:\n%s\n%s", e.Name(), skip, f, compiled.Listing())
			}
		}
		f, _ := optimized(t, p, name, pipeline.Options{Encoding: e, Skip: []string{"inline"}})
		assert.NotEmpty(t, f.Locals, e.Name())
	}
}
