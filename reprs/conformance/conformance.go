// Package conformance is the test suite that every encoding must pass, built in or not:
//
//	func TestConformance(t *testing.T) { conformance.Run(t, mine.Encoding{}) }
//
// It uses the compiler only through its front door. On a host that cannot run native code the
// checkers still judge every compilation.
package conformance

import (
	"embed"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ehlab/internal/verify/fuzz"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
)

// Each program states in a comment what it prints.
//
//go:embed programs/*.ehir
var files embed.FS

var printsLine = regexp.MustCompile(`(?m)^; prints (.*)$`)

const fuzzedFunctions = 48

// Cloning turns most finallys into faults, and the removal of regions takes others, so each
// program is also compiled with its regions as written.
var skipLists = [][]string{
	nil,
	{"clone-finally"},
	{"inline", "clone-finally", "empty-finally", "safe-try"},
	{"clone-finally", pipeline.SplitRanges, pipeline.ExactPaths},
}

type program struct{ name, text, output string }

// Run tests e.
func Run(t *testing.T, e eh.Encoding) {
	t.Run("declarations", func(t *testing.T) { checkDeclarations(t, e) })
	for _, p := range programs(t) {
		t.Run(p.name, func(t *testing.T) {
			checkBehaviour(t, e, p)
			for _, f := range prepared(t, p) {
				checkGraph(t, e, f)
			}
		})
	}
	t.Run("fuzz", func(t *testing.T) { checkGenerated(t, e) })
}

func programs(t *testing.T) (all []program) {
	names, err := fs.Glob(files, "programs/*.ehir")
	check(t, err)
	for _, name := range names {
		text, err := files.ReadFile(name)
		check(t, err)
		numbers := strings.Fields(string(printsLine.FindSubmatch(text)[1]))
		all = append(all, program{strings.TrimSuffix(path.Base(name), ".ehir"), string(text), strings.Join(numbers, "\n") + "\n"})
	}
	return all
}

func (p program) load(t *testing.T) *pipeline.Program {
	loaded, err := pipeline.LoadText(p.name+".ehir", []byte(p.text))
	check(t, err)
	return loaded
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func checkDeclarations(t *testing.T, e eh.Encoding) {
	if !regexp.MustCompile(`^[A-Za-z][\w-]*$`).MatchString(e.Name()) {
		t.Errorf("the name %q must be a letter followed by letters, digits, hyphens and underscores: "+
			"it is used in file names and benchmark keys", e.Name())
	}
	declared := e.Safeguards()
	for i, s := range declared {
		if !slices.Contains(eh.Safeguards(), s) || slices.Contains(declared[:i], s) {
			t.Errorf("%q is no safeguard, or is declared twice", s)
		}
	}
}

func checkBehaviour(t *testing.T, e eh.Encoding, p program) {
	for _, skip := range skipLists {
		for _, registers := range []int{0, pipeline.MinRegisters} {
			checkSetup(t, p, fuzz.Setup{Encoding: e, Skip: skip, Registers: registers})
		}
		if hasAllDefences(e) {
			checkSetup(t, p, fuzz.Setup{Encoding: e, Skip: skip, Blind: true})
		}
	}
}

// hasAllDefences tells an encoding that means to be right in a blind build.
func hasAllDefences(e eh.Encoding) bool {
	_, escapes := e.(eh.Escaper)
	_, defends := e.(eh.Defender)
	return escapes && defends
}

func checkSetup(t *testing.T, p program, setup fuzz.Setup) {
	verdict, err := fuzz.Judge(t.Context(), p.text, setup)
	check(t, err)
	if verdict.Expected.Output != p.output {
		t.Fatalf("the interpreter prints %q, but the program states %q", verdict.Expected.Output, p.output)
	}
	if verdict.Failed() {
		expected, actual := verdict.Describe()
		t.Errorf("with %s:\nexpected: %s\nactual: %s", strings.Join(setup.Flags(), " "), expected, actual)
	}
}

func checkGenerated(t *testing.T, e eh.Encoding) {
	campaigns := []fuzz.Options{{}, {Setup: fuzz.Setup{Skip: []string{fuzz.CloningPass}}}}
	if hasAllDefences(e) {
		campaigns = append(campaigns, fuzz.Options{Setup: fuzz.Setup{Blind: true}})
	}
	for i, o := range campaigns {
		o.Seed = uint64(1 + i*fuzzedFunctions)
		o.Count = fuzzedFunctions
		o.Encodings = []eh.Encoding{e}
		result, err := fuzz.Run(t.Context(), o)
		check(t, err)
		for _, failure := range result.Failures {
			t.Errorf("a generated program fails:\n%s", failure.Text)
		}
	}
}
