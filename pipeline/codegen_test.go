package pipeline_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/irtest"
	"ehlab/pipeline"
	"ehlab/reprs"
)

var (
	expectations = regexp.MustCompile(`(?m)((?:^; (?:has|lacks) .*\n)+)func @(\w+)`)
	firstLoop    = regexp.MustCompile(`(?ms)^(L\d+):\n.*?^  j\w+ (L\d+)\n`)
)

// Comments above each function in codegen.txt give patterns that its assembly has or lacks, under every encoding.
func TestGeneratedCodeHasTheExpectedShape(t *testing.T) {
	text := filetest.Read(t, "testdata/codegen.txt")
	p, cases := irtest.Load(t, text), expectations.FindAllStringSubmatch(text, -1)
	require.NotEmpty(t, cases, "no cases")
	for _, c := range cases {
		for _, e := range reprs.All() {
			f := irtest.CompileFunc(t, p, c[2], pipeline.Options{Encoding: e, Check: true})
			for line := range strings.Lines(c[1]) {
				verb, pattern, _ := strings.Cut(strings.TrimSpace(line[2:]), " ")
				if regexp.MustCompile(pattern).MatchString(f.Listing()) != (verb == "has") {
					t.Errorf("%s: want code that %s %s, got\n%s", e.Name(), verb, pattern, f.Listing())
				}
			}
		}
	}
}

// pressure keeps idle values alive across a loop that updates busy ones.
func pressure(idle, busy int) string {
	var before, loop, after strings.Builder
	for i := range idle + busy {
		fmt.Fprintf(&before, "local $v%[1]d i64\n%%first%[1]d = load i64 @cells+%d\nset $v%[1]d, %%first%[1]d\n", i, 8*i)
		if i < busy {
			fmt.Fprintf(&loop, "%%old%[1]d = get $v%[1]d\n%%new%[1]d = add i64 %%old%[1]d, 7\nset $v%[1]d, %%new%[1]d\n", i)
		}
		fmt.Fprintf(&after, "%%last%[1]d = get $v%[1]d\nstore i64 @cells+%d, %%last%[1]d\n", i, 8*i+8)
	}
	return "data @cells size 1024\nfunc @main() {\n" + before.String() + "jump loop\nloop:\n" + loop.String() +
		"%more = cmp lt %new0, 1000\nbranch %more, loop, end\nend:\n" + after.String() + "return\n}"
}

func TestAllocatorUsesEveryRegisterAndSpillsOutsideLoops(t *testing.T) {
	for _, c := range []struct {
		idle, busy int
		spills     bool
	}{{0, 15, false}, {2, 14, true}, {20, 12, true}} {
		p := irtest.Load(t, pressure(c.idle, c.busy))
		f := irtest.CompileFunc(t, p, "main", pipeline.Options{Encoding: reprs.All()[0], Check: true})
		loop := firstLoop.FindString(f.Listing())
		if (f.Spills > 0) != c.spills || strings.Count(loop, "add") != c.busy || strings.Contains(loop, "rsp") ||
			strings.Contains(loop, "mov") {
			t.Errorf("%d idle and %d busy values: %d spills in\n%s", c.idle, c.busy, f.Spills, f.Listing())
		}
	}
}
