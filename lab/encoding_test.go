package lab_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The first two examples of the page are a user's whole module.
func TestAnEncodingFromPartsInAnotherModule(t *testing.T) {
	t.Parallel()
	module := t.TempDir()
	examples := strings.Split(read(t, "../docs/encodings.md"), "```go\n")[1:]
	for i, name := range []string{"main.go", "main_test.go"} {
		text, _, _ := strings.Cut(examples[i], "```")
		check(t, os.WriteFile(filepath.Join(module, name), []byte(text), 0o666))
	}
	buildModule(t, module)
	goIn(t, module, "test", "-vet=off", ".")
}
