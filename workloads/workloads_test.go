package workloads

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"ehlab/internal/base/filetest"
)

func TestGeneratedFilesAreFresh(t *testing.T) {
	sums := filetest.Read(t, "generated.sha256")
	sources, err := fs.Glob(Files, "*/*.cs")
	if err != nil || len(sources) == 0 {
		t.Fatalf("no C# workloads: %v", err)
	}
	for _, source := range sources {
		for _, ext := range []string{".cs", ".dll", ".out"} {
			file := strings.TrimSuffix(source, ".cs") + ext
			content, err := Files.ReadFile(file)
			if err != nil || !strings.Contains(sums, fmt.Sprintf("%x  %s\n", sha256.Sum256(content), file)) {
				t.Errorf("%s has changed since the last `go generate ./workloads`", file)
			}
		}
	}
}
