package lab_test

import (
	"os"
	"path/filepath"
	"testing"
)

// The first two examples of the page are a user's whole module.
func TestAnEncodingFromPartsInAnotherModule(t *testing.T) {
	t.Parallel()
	module := t.TempDir()
	examples := goExamples(t, "encodings.md")
	for i, name := range []string{"main.go", "main_test.go"} {
		check(t, os.WriteFile(filepath.Join(module, name), []byte(examples[i]), 0o666))
	}
	buildModule(t, module)
	goIn(t, module, "test", "-vet=off", ".")
}
