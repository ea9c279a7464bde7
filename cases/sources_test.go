package cases

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/cases/internal/suite"
	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/source"
)

// These are built as a user's are, because their assemblies would hold what the SDK's generators and libraries wrote.
func TestCasesThatTheSDKBuilds(t *testing.T) {
	dotnettest.SDK(t)
	for _, record := range filetest.Glob(t, "testdata/programs/*.out") {
		c := suite.Case{Name: strings.TrimSuffix(record, ".out")}
		c.Source = c.Name + ".cs"
		if _, err := os.Stat(c.Name); err == nil {
			c.Source = c.Name // a project's folder
		}
		t.Run(filepath.Base(c.Name), func(t *testing.T) {
			t.Parallel()
			loader, err := source.NewLoader()
			require.NoError(t, err)
			defer loader.Close()
			loaded, err := loader.Load(t.Context(), c.Source)
			require.NoError(t, err)
			runOnClassLibrary(t, c, loaded.Program)
		})
	}
}
