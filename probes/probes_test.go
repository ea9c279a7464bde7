package probes_test

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/verify/fuzz"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
	"ehlab/pipeline/pass"
	"ehlab/probes"
	"ehlab/reprs"
)

var functions = flag.Int("functions", 120, "the number of generated functions on which each probe must be right")

// A probe is admitted if it is right on functions that throw but hold no region, and changes some.
// Without a region all encodings give the same graph, so one of them serves.
func TestEachProbeIsAdmitted(t *testing.T) {
	for _, p := range probes.All() {
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			with := []pass.Pass{p.Pass}
			o := fuzz.Options{Seed: 1, Count: *functions, Encodings: reprs.All()[:1], Setup: fuzz.Setup{With: with}, Flat: true, Workers: 1}
			result, err := fuzz.Run(t.Context(), o)
			require.NoError(t, err)
			for _, f := range result.Failures {
				t.Errorf("wrong without any region:\n%s", f.Text)
			}
			achieved := achievements(t, with, min(result.Programs, 20))
			if achieved[pipeline.FunctionsChanged] == 0 || achieved[pipeline.FunctionsWithRegionsChanged] > 0 {
				t.Errorf("it must change some functions, and meet no region: %v", achieved)
			}
			for _, what := range counters(t, p.Name) {
				assert.NotZero(t, achieved[what], what)
			}
		})
	}
}

func achievements(t *testing.T, with []pass.Pass, programs int) map[string]int {
	achieved := map[string]int{}
	for seed := range uint64(programs) {
		program := irtest.Load(t, gen.Profile{Flat: true}.Generate(1+seed).Text)
		build := irtest.Compile(t, program, pipeline.Options{Encoding: reprs.All()[0], With: with})
		for _, f := range build.Funcs {
			for _, a := range f.Passes[len(f.Passes)-1].Achieved {
				achieved[a.What] += a.N
			}
		}
	}
	return achieved
}

// counters lists the kinds of change that a probe's file counts.
func counters(t *testing.T, probe string) (names []string) {
	text, err := os.ReadFile(strings.ReplaceAll(probe, "-", "") + ".go")
	require.NoError(t, err)
	for _, match := range regexp.MustCompile(`Count\("(.*?)"`).FindAllSubmatch(text, -1) {
		names = append(names, string(match[1]))
	}
	return names
}

// knowing matches the names through which the API tells of exception handling, or of the kind of an edge.
var knowing = regexp.MustCompile(`(?i)region|scope|pad\b|pads\b|continuation|guard|leave|resume|dispatch|unwind|` +
	`exception|handler|finally|catch|filter|cleanup|virtual|real|normal|edgekind|kindof|thrower|throwing|opthrow|encod|safeguard|^ask$`)

var allowedImports = []string{"slices", "ehlab/pipeline/eh", "ehlab/pipeline/flow", "ehlab/pipeline/ir", "ehlab/pipeline/pass"}

// knowledge lists what a probe's source names that a probe must not know.
func knowledge(t *testing.T, source string) (found []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	require.NoError(t, err)
	for _, imported := range file.Imports {
		if path, _ := strconv.Unquote(imported.Path.Value); !slices.Contains(allowedImports, path) {
			found = append(found, path)
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok && knowing.MatchString(name.Name) {
			found = append(found, name.Name)
		}
		return true
	})
	return found
}

func TestProbesKnowNothingOfHandlers(t *testing.T) {
	files := slices.DeleteFunc(filetest.Glob(t, "*.go"), func(file string) bool { return strings.HasSuffix(file, "_test.go") })
	assert.Len(t, files, 1+len(probes.All()))
	for _, file := range files {
		text := filetest.Read(t, file)
		assert.Empty(t, knowledge(t, text), file)
	}
}

func TestAKnowingProbeIsRejected(t *testing.T) {
	for _, line := range []string{
		"var _ = b.Scope", "var _ = b.IsPad()", "var _ = b.Continuation", "var _ = f.Regions", "var _ = b.RealSuccs()",
		"var _ = b.IsVirtualEdge(c)", "var _ = ir.OpLeave", "var _ = c.Ask", `import "ehlab/reprs"`,
	} {
		assert.NotEmpty(t, knowledge(t, "package probes\n"+line), line)
	}
}
