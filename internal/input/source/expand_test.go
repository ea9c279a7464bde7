package source

import (
	"path/filepath"
	"strings"
	"testing"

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
			if err != nil {
				t.Errorf("%s: %v", entry, err)
			}
			all = append(all, found...)
		}
		for _, w := range Distinct(all) {
			names = append(names, w.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %q, want %q", entries, got, want)
		}
	}
	for entry, want := range map[string]string{
		"empty":    "matches no file",
		"src/*.vb": "matches no file",
		"src/[":    "syntax error in pattern",
		"src/z.cs": "no such file",
		"biultin":  `did you mean "builtin"`,
	} {
		if _, err := Workloads(dir, config.Workload{Path: entry}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", entry, err, want)
		}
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
	if got, want := strings.Join(names, "|"), `a|a x y|a "x y" < in.txt|b`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFunctionNames(t *testing.T) {
	names := []string{"A.Run", "A.RunAll", "B.Parse(int)", "B.Parse(string)", "B.Prerun"}
	for typed, want := range map[string]string{"run": "A.Run", "A::RunAll": "A.RunAll", "parse(str": "B.Parse(string)", "rerun": "B.Prerun"} {
		if i, err := match(typed, names, 0); err != nil || names[i] != want {
			t.Errorf("%s: got %s, %v; want %s", typed, names[i], err, want)
		}
	}
	if _, err := match("Parse", names, 0); err == nil || !strings.Contains(err.Error(), "fits 2 functions") {
		t.Errorf("an overloaded name gives %v", err)
	}
}
