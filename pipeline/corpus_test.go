package pipeline_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/pipeline"
	"ehlab/reprs"
)

func TestCoreLibCompilesUnderEveryEncoding(t *testing.T) {
	t.Parallel()
	var corpus pipeline.Corpus
	a, err := corpus.Open(filepath.Join(dotnettest.SDK(t).ClassLibrary, "System.Private.CoreLib.dll"))
	if err != nil {
		t.Fatal(err)
	}
	methods := a.Methods()
	if len(methods) < 500 {
		t.Fatalf("%s has only %d methods with handlers", a.Name(), len(methods))
	}
	for i, m := range methods {
		f, err := a.Import(m, i%4 == 0) // inlining makes the checks several times dearer
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range reprs.All() {
			if _, err := pipeline.CompileFunc(f, pipeline.Options{Encoding: e, Check: true}); err != nil {
				t.Fatalf("%s: %v", e.Name(), err)
			}
		}
	}
}

func TestCorpusTellsNativeFilesFromMissingOnes(t *testing.T) {
	var corpus pipeline.Corpus
	native := filepath.Join(t.TempDir(), "native.dll")
	if _, err := corpus.Open(native + ".gone"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	filetest.Write(t, native, "\x7fELF")
	if _, err := corpus.Open(native); !errors.Is(err, pipeline.ErrNotManaged) || !strings.Contains(err.Error(), "native.dll") {
		t.Errorf("a native library gives %v", err)
	}
}
