package cases

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ehlab/cases/internal/random"
	"ehlab/cases/internal/suite"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/pipeline"
	"ehlab/reprs"
)

var (
	firstSeed = flag.Int("seed", 0, "the seed of the first generated method")
	methods   = flag.Int("methods", 100, "how many methods to generate in each language")
)

const (
	methodsPerProgram = 500
	maxReported       = 3 // methods of one program
)

// Each program runs in the interpreter, and natively under one encoding.
func TestGeneratedMethodsAgreeWithDotNet(t *testing.T) {
	encodings := reprs.All()
	for i, language := range random.Languages {
		for seed, end := *firstSeed, *firstSeed+*methods; seed < end; seed += methodsPerProgram {
			encoding := encodings[(i+seed/methodsPerProgram)%len(encodings)]
			t.Run(fmt.Sprint(language.Name, "/", seed), func(t *testing.T) {
				generated := language.Generate(seed, min(methodsPerProgram, end-seed))
				c := recordOnDotNet(t, generated, language.Extension)
				want, _, err := c.Expected()
				must(t, err)
				program, err := load(c, os.DirFS(dotnettest.SDK(t).ClassLibrary))
				must(t, err)

				var interpreted strings.Builder
				_, err = program.Interpret(limited(t), pipeline.InterpretOptions{Stdout: &interpreted, Stderr: &interpreted})
				must(t, err)
				compareMethods(t, generated, want, interpreted.String())
				if !t.Failed() {
					runNatively(t, c, program, pipeline.Options{Encoding: encoding, Check: true})
				}
			})
		}
	}
}

// recordOnDotNet makes a case of a program, in a folder that -artifacts keeps.
func recordOnDotNet(t *testing.T, p random.Program, extension string) suite.Case {
	sdk := dotnettest.SDK(t)
	if extension == ".il" {
		dotnettest.Tool(t, "ilasm")
	}
	name := filepath.Join(t.ArtifactDir(), "generated")
	c := suite.Case{Name: name, Source: name + extension}
	must(t, os.WriteFile(c.Source, []byte(p.Source), 0o600))
	must(t, c.Rebuild(t.Context(), sdk))
	stdout, status, err := c.Expected()
	must(t, err)
	if ran := len(linesByMethod(stdout)); status != 0 || ran != len(p.Methods) {
		again, _ := sdk.Expected(t.Context(), c.Assembly())
		t.Fatalf(".NET ran %d of %d methods, and exited with %d:\n%s", ran, len(p.Methods), status, again.Stderr)
	}
	return c
}

func linesByMethod(output string) map[string]string {
	lines := map[string]string{}
	for line := range strings.Lines(output) {
		name, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		lines[name] += line
	}
	return lines
}

func compareMethods(t *testing.T, p random.Program, wantOutput, gotOutput string) {
	want, got := linesByMethod(wantOutput), linesByMethod(gotOutput)
	var wrong []string
	for _, name := range slices.Sorted(maps.Keys(p.Methods)) {
		if want[name] != got[name] {
			wrong = append(wrong, name)
		}
	}
	// The shortest are the easiest to understand.
	slices.SortStableFunc(wrong, func(a, b string) int { return len(p.Methods[a]) - len(p.Methods[b]) })
	for _, name := range wrong[:min(len(wrong), maxReported)] {
		t.Errorf("%s, and %d others:\n%s\n.NET:\n%sinterpreted:\n%s", name, len(wrong)-1, p.Methods[name], want[name], got[name])
	}
}
