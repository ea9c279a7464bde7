package interp_test

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/irtest"
	"ehlab/pipeline/internal/judges/interp"
	"ehlab/pipeline/ir"
)

// run gives the lines printed, joined by spaces.
func run(t *testing.T, text string, o interp.Options) (output string, status int, err error) {
	t.Helper()
	var out strings.Builder
	o.Stdout = &out
	status, err = interp.Run(t.Context(), irtest.Parse(t, text), o)
	return strings.Join(strings.Fields(out.String()), " "), status, err
}

func mainOf(lines ...string) string {
	return "func @main() {\n" + strings.Join(lines, "\n") + "\nreturn\n}\n"
}

func TestPrograms(t *testing.T) {
	expectation := regexp.MustCompile(`; output: (.*)\n(?:; status: (.*))?`)
	for _, file := range filetest.Glob(t, "testdata/*.ehir") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text := filetest.Read(t, file)
			want := expectation.FindStringSubmatch(text)
			if want[2] == "" {
				want[2] = "0"
			}
			output, status, err := run(t, text, interp.Options{})
			require.NoError(t, err)
			assert.Equal(t, want[1], output)
			assert.Equal(t, want[2], fmt.Sprint(status))
		})
	}
}

func TestLimitsAndTraps(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"null load":      {mainOf("%x = load i32 null"), interp.ErrTrap},
		"past the heap":  {mainOf("%o = new @Exception", "store i64 %o+12, 1"), interp.ErrTrap},
		"wild address":   {mainOf("%x = load i64 -8"), interp.ErrTrap},
		"negative move":  {mainOf("%o = new @Exception", "call @rt.move(%o, %o, -1)"), interp.ErrTrap},
		"dead frame":     {"func @f() ptr {\nlocal $x i64\nreturn &x\n}\n" + mainOf("%p = call @f()", "%x = load i64 %p"), interp.ErrTrap},
		"no function":    {mainOf("%r = calli i32 12()"), interp.ErrTrap},
		"wrong arity":    {mainOf("%r = calli i32 @print()"), interp.ErrTrap},
		"no object":      {mainOf("local $x i64", "%r = isinst @Exception, &x"), interp.ErrTrap},
		"unknown extern": {"func @elsewhere()\n" + mainOf("call @elsewhere()"), interp.ErrTrap},
		"broken promise": {mainOf("nullcheck null nofault"), interp.ErrTrap},
		"unreachable":    {"func @main() {\nunreachable\n}", interp.ErrTrap},
		"recursion":      {mainOf("call @main()"), interp.ErrDepth},
		"huge alloca":    {mainOf("%p = alloca 1000000000"), interp.ErrDepth},
		"endless loop":   {"func @main() {\njump again\nagain:\njump again\n}", interp.ErrSteps},
	} {
		_, _, err := run(t, c.text, interp.Options{MaxSteps: 3_000_000})
		assert.ErrorIs(t, err, c.want, name)
	}
}

func TestStepLimitIsExact(t *testing.T) {
	const text = "func @main() {\njump next\nnext:\nreturn\n}"
	_, _, err := run(t, text, interp.Options{MaxSteps: 2})
	assert.NoError(t, err)
	_, _, err = run(t, text, interp.Options{MaxSteps: 1})
	assert.ErrorIs(t, err, interp.ErrSteps)
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m := irtest.Parse(t, "func @main() {\njump again\nagain:\njump again\n}")
	_, err := interp.Run(ctx, m, interp.Options{Visit: func(*ir.Block) { cancel() }})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestHost(t *testing.T) {
	text := mainOf("%n = call @rt.argc()", "%p = call @rt.argv(1)", "call @rt.write(1, %p, %n)", "call @rt.exit(7)", "call @print(1)")
	if output, status, err := run(t, text, interp.Options{Args: []string{"x", "hello"}}); output != "he" || status != 7 || err != nil {
		t.Errorf("got %q, status %d, error %v", output, status, err)
	}
	_, status, err := run(t, mainOf("%p = call @rt.alloc(4000000000)"), interp.Options{})
	assert.Equal(t, interp.AbortStatus, status)
	assert.ErrorIs(t, err, interp.ErrMemory)
}

func TestPaddingShowsAStrayRead(t *testing.T) {
	text := mainOf("%a = new @Exception", "%b = new @Exception", "%x = load i64 %b-8", "call @print(%x)")
	plain, _, _ := run(t, text, interp.Options{})
	if padded, _, _ := run(t, text, interp.Options{Padding: 1}); plain != "0" || padded == plain {
		t.Errorf("printed %q without padding and %q with it", plain, padded)
	}
}

func BenchmarkLoop(b *testing.B) {
	const trips, instructionsPerTrip = 1_000_000, 12
	m := irtest.Parse(b, fmt.Sprintf(`func @main() {
		local $i i32
		local $sum i32
		jump loop
	loop:
		%%i = get $i
		%%sum = get $sum
		%%square = mul i32 %%i, %%i
		%%more = xor i32 %%sum, %%square
		set $sum, %%more
		%%next = add i32 %%i, 1
		set $i, %%next
		%%again = cmp lt %%next, %d
		branch %%again, latch, done
	latch:
		jump loop
	done:
		return
	}`, trips))
	for b.Loop() {
		_, err := interp.Run(b.Context(), m, interp.Options{})
		require.NoError(b, err)
	}
	b.ReportMetric(float64(b.N)*trips*instructionsPerTrip/b.Elapsed().Seconds(), "instructions/s")
}
