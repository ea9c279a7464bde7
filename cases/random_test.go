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

	"github.com/stretchr/testify/require"

	"ehlab/cases/internal/random"
	"ehlab/cases/internal/suite"
	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/irtest"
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
				require.NoError(t, err)
				program, err := load(c, os.DirFS(dotnettest.SDK(t).ClassLibrary))
				require.NoError(t, err)

				var interpreted strings.Builder
				_, err = program.Interpret(limited(t), pipeline.InterpretOptions{Stdout: &interpreted, Stderr: &interpreted})
				require.NoError(t, err)
				compareMethods(t, generated, want, interpreted.String())
				if !t.Failed() {
					runBothWaysOfCollecting(t, c, irtest.Compile(t, program, pipeline.Options{Encoding: encoding, Check: true}))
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
	filetest.Write(t, c.Source, p.Source)
	require.NoError(t, c.Rebuild(t.Context(), sdk))
	stdout, status, err := c.Expected()
	require.NoError(t, err)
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
