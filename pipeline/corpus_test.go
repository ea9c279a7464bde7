package pipeline_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/pipeline"
	"ehlab/reprs"
)

func TestCoreLibCompilesUnderEveryEncoding(t *testing.T) {
	t.Parallel()
	var corpus pipeline.Corpus
	a, err := corpus.Open(filepath.Join(dotnettest.SDK(t).ClassLibrary, "System.Private.CoreLib.dll"))
	require.NoError(t, err)
	methods := a.Methods()
	if len(methods) < 500 {
		t.Fatalf("%s has only %d methods with handlers", a.Name(), len(methods))
	}
	for i, m := range methods {
		f, err := a.Import(m, i%4 == 0) // inlining makes the checks several times dearer
		require.NoError(t, err)
		for _, e := range reprs.All() {
			_, err := pipeline.CompileFunc(f, pipeline.Options{Encoding: e, Check: true})
			require.NoError(t, err, e.Name())
		}
	}
}

func TestCorpusTellsNativeFilesFromMissingOnes(t *testing.T) {
	var corpus pipeline.Corpus
	native := filepath.Join(t.TempDir(), "native.dll")
	_, err := corpus.Open(native + ".gone")
	assert.ErrorIs(t, err, os.ErrNotExist)
	filetest.Write(t, native, "\x7fELF")
	_, err = corpus.Open(native)
	assert.ErrorIs(t, err, pipeline.ErrNotManaged)
	assert.ErrorContains(t, err, "native.dll")
}
