package source

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/spec/config"
)

func TestWorkloadEntries(t *testing.T) {
	t.Chdir(t.TempDir())
	const dir = "my [old] lab"
	for _, file := range []string{"src/a.cs", "src/a.dll", "src/a.out", "src/B.EHIR", "src/.#a.cs", "src/deep/a.cs",
		"src/deep/c.exe", "app/app.csproj", "app/Program.cs", "app/bin/app.dll", "odd/[1].cs", "empty/x.txt"} {
		filetest.Write(t, filepath.Join(dir, file), "")
	}
	for entries, want := range map[string]string{
		"src":                   "B a",
		"src/*.cs ./src/a.cs":   "a",
		"src/**/*.cs":           dir + "/src/a.cs " + dir + "/src/deep/a.cs",
		"src/*/*.{exe,dll}":     "c",
		"app":                   "app",
		"app/**":                "app",
		"odd/[1].cs":            "[1]",
		"Parser control parser": "parser no_handlers",
	} {
		var all []Workload
		var names []string
		for entry := range strings.FieldsSeq(entries) {
			found, err := Workloads(dir, config.Workload{Path: entry})
			assert.NoError(t, err, entry)
			all = append(all, found...)
		}
		for _, w := range Distinct(all) {
			names = append(names, w.Name)
		}
		assert.Equal(t, want, strings.Join(names, " "), entries)
	}
	for entry, want := range map[string]string{
		"empty":    "matches no file",
		"src/*.vb": "matches no file",
		"src/[":    "syntax error in pattern",
		"src/z.cs": "no such file",
		"biultin":  `did you mean "builtin"`,
	} {
		_, err := Workloads(dir, config.Workload{Path: entry})
		assert.ErrorContains(t, err, want, entry)
	}
}

func TestRunsOfOneFileAreNamedByTheirInput(t *testing.T) {
	var names []string
	for _, w := range Distinct([]Workload{
		{Name: "a", File: "a.cs"},
		{Name: "a", File: "a.cs", Input: Input{Args: []string{"x", "y"}}},
		{Name: "a", File: "a.cs", Input: Input{Args: []string{"x y"}, StdinFile: "in.txt"}},
		{Name: "a", File: "a.cs", Input: Input{Args: []string{"x", "y"}}},
		{Name: "b", File: "b.cs", Input: Input{Args: []string{"1"}}},
	}) {
		names = append(names, w.Name)
	}
	assert.Equal(t, `a|a x y|a "x y" < in.txt|b`, strings.Join(names, "|"))
}

func TestFunctionNames(t *testing.T) {
	names := []string{"A.Run", "A.RunAll", "B.Parse(int)", "B.Parse(string)", "B.Prerun"}
	for typed, want := range map[string]string{"run": "A.Run", "A::RunAll": "A.RunAll", "parse(str": "B.Parse(string)", "rerun": "B.Prerun"} {
		i, err := match(typed, names, 0)
		require.NoError(t, err, typed)
		assert.Equal(t, want, names[i], typed)
	}
	_, err := match("Parse", names, 0)
	assert.ErrorContains(t, err, "fits 2 functions")
}
