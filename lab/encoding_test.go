package lab_test

import (
	"path/filepath"
	"testing"

	"ehlab/internal/base/filetest"
)

// The first two examples of the page are a user's whole module.
func TestAnEncodingFromPartsInAnotherModule(t *testing.T) {
	t.Parallel()
	module := t.TempDir()
	examples := goExamples(t, "encodings.md")
	for i, name := range []string{"main.go", "main_test.go"} {
		filetest.Write(t, filepath.Join(module, name), examples[i])
	}
	buildModule(t, module)
	goIn(t, module, "test", "-vet=off", ".")
}
