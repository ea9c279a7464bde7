package fuzz

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/input/witness"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

func TestQuickSlice(t *testing.T) {
	const programs = 50
	reports := 0
	result, err := Run(t.Context(), Options{
		Seed: 1, Count: programs * gen.Functions, Encodings: reprs.All(), Progress: func(Progress) { reports++ },
	})
	require.NoError(t, err)
	for _, f := range result.Failures {
		t.Fatalf("miscompiled:\n%s", f.Text)
	}
	assert.Equal(t, programs, result.Programs)
	assert.Equal(t, programs, reports)
	assert.NotEmpty(t, result.Shapes, "no shape was counted")
	for _, shape := range result.Shapes {
		if shape.Executed == 0 || shape.Executed > shape.Generated {
			t.Errorf("%s: generated %d times, executed %d", shape.Name, shape.Generated, shape.Executed)
		}
	}
}

// setupOf reads the flags of the command in a saved failure.
func setupOf(t *testing.T, text string) (s Setup) {
	_, command, _ := strings.Cut(text, "; eh-lab exec ")
	command, _, _ = strings.Cut(command, "\n")
	for words := strings.Fields(command); len(words) > 1; words = words[1:] {
		switch value := words[1]; words[0] {
		case "--encoding":
			for _, e := range reprs.All() {
				if e.Name() == value {
					s.Encoding = e
				}
			}
		case "--without":
			s.Without = append(s.Without, eh.Safeguard(value))
		case "--skip":
			s.Skip = append(s.Skip, value)
		case "--handler-locals":
			s.HandlerLocals = value
		case "--clone-limit":
			s.CloneLimit = value
		case "--unwinder":
			s.Unwinder = value
		case "--registers":
			s.Registers, _ = strconv.Atoi(value)
		}
	}
	s.Stress = strings.Contains(command, "--stress-collector")
	if s.Encoding == nil {
		t.Fatalf("no command with an encoding in:\n%s", text)
	}
	return s
}

// Each file is a reduced failure, since fixed. Its header says how it once went wrong.
func TestRegressions(t *testing.T) {
	for _, file := range filetest.Glob(t, "testdata/regressions/*.ehir") {
		text := filetest.Read(t, file)
		s := setupOf(t, text)
		for _, s.Encoding = range reprs.All() {
			if v := mustJudge(t, text, s); v.Failed() {
				expected, actual := v.Describe()
				t.Errorf("%s under %s:\nexpected: %s\nactual: %s", file, s.Encoding.Name(), expected, actual)
			}
		}
	}
}

// searchLimit bounds the functions in which the fuzzer must find a safeguard's absence.
const searchLimit = 6000

// The fuzzer must notice each safeguard's absence under each encoding that has it.
func TestFindsEachFault(t *testing.T) {
	nativetest.Need(t)
	eachSafeguard(t, func(t *testing.T, e eh.Encoding, s eh.Safeguard) {
		if name, _, _ := witness.Find(e.Name(), s); strings.HasSuffix(name, ".calledge.ehir") {
			t.Skip("it shows only for a tail call or a negative length in a try, which are not generated")
		}
		t.Parallel()
		c := newCampaign(Options{Seed: 1, Count: searchLimit, Encodings: []eh.Encoding{e}, Setup: Setup{Without: []eh.Safeguard{s}}, Workers: 1})
		found := c.find(t.Context())
		if len(found) == 0 {
			t.Fatalf("nothing fails in %d functions; error %v", c.progress.Functions, c.err)
		}
		safe := found[0].Trusted()
		if mustJudge(t, found[0].text, safe).Failed() {
			t.Errorf("seed %d fails with the safeguard on", found[0].seed)
		}
	})
}

// What the fuzzer saves must be short, and fail again by its own command. Reducing is slow, so
// without -every each safeguard is tried under only the first encoding that has it.
func TestReducesEachFault(t *testing.T) {
	nativetest.Need(t)
	tried := map[eh.Safeguard]bool{}
	eachSafeguard(t, func(t *testing.T, e eh.Encoding, s eh.Safeguard) {
		if tried[s] && !*every {
			t.Skip("runs with -every")
		}
		tried[s] = true
		o := Options{Seed: 1, Count: searchLimit, Encodings: []eh.Encoding{e}, Setup: Setup{Without: []eh.Safeguard{s}}, Dir: t.TempDir()}
		result, err := Run(t.Context(), o)
		require.NoError(t, err)
		require.Len(t, result.Failures, 1)
		f := result.Failures[0]
		text := filetest.Read(t, f.Name)
		if strings.Count(text, "\n") > shortLines || !mustJudge(t, text, setupOf(t, text)).Failed() {
			t.Errorf("is long, or does not fail by its command:\n%s", text)
		}
		for _, fact := range []string{"seed " + strconv.FormatUint(f.Seed, 10), f.Expected, f.Actual, f.Command} {
			assert.Contains(t, text, fact)
		}
		// A struct's field becomes a local in sroa, which then uncovers the fault of promotion.
		promotion := []string{"promote", "sroa"}
		blamable := map[eh.Safeguard][]string{eh.FinallyWrites: promotion, eh.HandlerLocals: promotion, eh.FinallyLiveness: {"regalloc"}}
		if want := blamable[s]; want != nil && !slices.Contains(want, f.Pass) {
			t.Errorf("blames %q, want one of %q", f.Pass, want)
		}
	})
}

func TestAHangIsAFailure(t *testing.T) {
	nativetest.Need(t)
	// The catch sees a stale counter without handler-locals, and retries for ever.
	p := irtest.Load(t, `func @main() {
		local $tries i32
		jump again
	again:
		guard try, catch caught
	try:
		%before = get $tries
		%after = add i32 %before, 1
		set $tries, %after
		%e = new @Exception
		throw %e
	caught:
		%tries = get $tries
		branch %tries, enough, retry
	retry:
		leave again
	enough:
		leave done
	done:
		return
	}`)
	j := judge{Setup: without(reprs.All()[0], eh.HandlerLocals), patience: 50 * time.Millisecond}
	if v, err := j.verdict(t.Context(), p, Behaviour{}); err != nil || !v.WrongOutput() || v.Actual.Stopped != timedOut {
		t.Errorf("got %+v, error %v", v.Actual, err)
	}
}

func TestBadOptionsAreErrorsNotFailures(t *testing.T) {
	all := reprs.All()
	for want, o := range map[string]Options{
		"an encoding":     {Count: 1},
		"count or time":   {Encodings: all},
		`"emit" is not`:   {Count: 1, Encodings: all, Setup: Setup{Skip: []string{"emit"}}},
		`"luck" is not`:   {Count: 1, Encodings: all, Setup: Setup{Without: []eh.Safeguard{"luck"}}},
		"needs at least ": {Count: 1, Encodings: all, Setup: Setup{Registers: pipeline.MinRegisters - 1}},
	} {
		result, err := Run(t.Context(), o)
		assert.ErrorContains(t, err, want)
		assert.Empty(t, result.Failures)
	}
}

func TestCancellingKeepsTheResultSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	result, err := Run(ctx, Options{Time: time.Hour, Encodings: reprs.All(), Progress: func(Progress) { cancel() }})
	assert.ErrorIs(t, err, context.Canceled)
	assert.NotZero(t, result.Programs)
	assert.Empty(t, result.Failures)
}

// Generated programs depend on the seed alone and on no address, and survive printing and parsing.
func TestGeneratedProgramsRoundTrip(t *testing.T) {
	behaviour := func(text string, padding int) (Behaviour, string) {
		p := irtest.Load(t, text)
		b, err := Interpret(t.Context(), p, pipeline.InterpretOptions{Padding: padding})
		require.NoError(t, err)
		return b, p.Module().String()
	}
	for seed := range uint64(40) {
		text := new(gen.Profile).Generate(seed).Text
		require.Equal(t, new(gen.Profile).Generate(seed).Text, text, "a seed gives two programs")
		first, printed := behaviour(text, 0)
		second, reprinted := behaviour(printed, 2)
		if first != second || printed != reprinted {
			t.Fatalf("seed %d: printing and parsing changes the text or the behaviour", seed)
		}
	}
}

func TestDescriptionStartsNearTheDifference(t *testing.T) {
	v := Verdict{
		Expected: Behaviour{Output: "1\n2\n3\n4\n5\n6\n"},
		Actual:   &Behaviour{Output: "1\n2\n3\n4\n5\n", Stopped: timedOut},
	}
	expected, actual := v.Describe()
	assert.Equal(t, "prints ... 3 4 5 6, exits with 0", expected)
	assert.Equal(t, "prints ... 3 4 5, does not end", actual)
}

// BenchmarkProgram judges one program, of six functions, under every encoding.
func BenchmarkProgram(b *testing.B) {
	result, err := Run(b.Context(), Options{Seed: 1, Count: b.N * gen.Functions, Encodings: reprs.All(), Workers: 1})
	require.NoError(b, err)
	require.Empty(b, result.Failures)
}
