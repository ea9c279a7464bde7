package workloads

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
)

func TestGeneratedFilesAreFresh(t *testing.T) {
	sums := filetest.Read(t, "generated.sha256")
	sources, err := fs.Glob(Files, "*/*.cs")
	require.NoError(t, err)
	require.NotEmpty(t, sources)
	for _, source := range sources {
		for _, ext := range []string{".cs", ".dll", ".out"} {
			file := strings.TrimSuffix(source, ".cs") + ext
			content, err := Files.ReadFile(file)
			require.NoError(t, err)
			assert.Contains(t, sums, fmt.Sprintf("%x  %s\n", sha256.Sum256(content), file), "run go generate ./workloads")
		}
	}
}
