package cases

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ehlab/cases/internal/suite"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/source"
)

// These are built as a user's are, because their assemblies would hold what the SDK's generators and libraries wrote.
func TestCasesThatTheSDKBuilds(t *testing.T) {
	dotnettest.SDK(t)
	records, err := filepath.Glob("testdata/programs/*.out")
	if err != nil || len(records) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
	for _, record := range records {
		c := suite.Case{Name: strings.TrimSuffix(record, ".out")}
		c.Source = c.Name + ".cs"
		if _, err := os.Stat(c.Name); err == nil {
			c.Source = c.Name // a project's folder
		}
		t.Run(filepath.Base(c.Name), func(t *testing.T) {
			t.Parallel()
			loader, err := source.NewLoader()
			must(t, err)
			defer loader.Close()
			loaded, err := loader.Load(t.Context(), c.Source)
			must(t, err)
			runOnClassLibrary(t, c, loaded.Program)
		})
	}
}
