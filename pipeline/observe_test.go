package pipeline_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
	"ehlab/reprs"
)

// eachOrigin compiles every function of a text, and visits each line of its machine IR and assembly.
func eachOrigin(t *testing.T, text string, o pipeline.Options, visit func(pass, line string, origin pipeline.Origin)) {
	t.Helper()
	m := irtest.Parse(t, text)
	o.Observe = func(s pipeline.Snapshot) {
		if s.IR != nil {
			return
		}
		lines, origins := slices.Collect(strings.Lines(s.Text())), s.Origins()
		if len(lines) != len(origins) {
			t.Errorf("%s after %s has %d lines and %d origins", s.Func, s.Pass, len(lines), len(origins))
			return
		}
		for i, line := range lines {
			visit(s.Pass, strings.TrimSpace(line), origins[i])
		}
	}
	for _, f := range m.Funcs {
		_, err := pipeline.CompileFunc(f, o)
		require.NoError(t, err)
	}
}

func TestOriginsNameWordsOfTheirOwnLines(t *testing.T) {
	words := 0
	for _, encoding := range reprs.All() {
		eachOrigin(t, new(gen.Profile).Generate(1).Text, pipeline.Options{Encoding: encoding, Skip: []string{"clone-finally"}},
			func(pass, line string, origin pipeline.Origin) {
				for word := range origin.Words {
					words++
					if !strings.Contains(line, word) {
						t.Fatalf("under %s after %s, the line %q lacks %s", encoding.Name(), pass, line, word)
					}
				}
			})
	}
	assert.NotZero(t, words, "no line has a word with an origin")
}

func TestOriginsOfAssembly(t *testing.T) {
	const text = `
func @f(%n i32, %p ptr, %i i64) i32 {
entry:
  %big = cmp gt %n, 100
  branch %big, far, near
far:
  %at = add ptr %p, %i
  %loaded = load i32 %at+64
  %scaled = mul i32 %loaded, 12345
  store i32 %p, %scaled
  return %loaded
near:
  return 7
}`
	for _, counted := range []bool{false, true} {
		wanted := map[string][]string{
			"0x64":   {"entry", "%n"},
			"jle":    {"entry", "%big"},
			"+0x40]": {"far", "%loaded", "%p", "%i", "%at"},
			"0x3039": {"far", "%scaled", "%loaded"},
			", 0x7":  {"near"},
		}
		eachOrigin(t, text, pipeline.Options{Encoding: reprs.All()[0], Count: counted}, func(pass, line string, origin pipeline.Origin) {
			for part, want := range wanted {
				if pass != "emit" || !strings.Contains(line, part) {
					continue
				}
				assert.Equal(t, want, append([]string{origin.Block}, origin.Values...), line)
				delete(wanted, part)
			}
		})
		assert.Empty(t, wanted)
	}
}
