package cil_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/pipeline/internal/frontend/cil"
	"ehlab/pipeline/internal/frontend/cil/bail"
)

// survive imports image as a program and as a corpus. Either may be refused, but not through a
// bug, and what is accepted must be valid IR.
func survive(t *testing.T, image []byte) (accepted bool) {
	t.Helper()
	check := func(refusal error, verify func() error) {
		if errors.Is(refusal, bail.ErrInternal) {
			t.Fatal(refusal)
		}
		if refusal == nil {
			require.NoError(t, verify())
		}
	}
	m, err := cil.Import("a.dll", image, cil.Libraries{})
	check(err, func() error { return verify(m) })
	if lib, err := cil.NewCorpus(fstest.MapFS{"a.dll": {Data: image}}).Open("a.dll"); err == nil {
		for _, method := range lib.Methods() {
			f, err := lib.Import(method, true)
			check(err, func() error { return verifyWithCallees(f) })
		}
	}
	return err == nil
}

func FuzzImport(f *testing.F) {
	for _, w := range assemblies() {
		f.Add(w.Program)
	}
	f.Fuzz(func(t *testing.T, image []byte) { survive(t, image) })
}

func TestDamagedAssembliesAreRefusedOrValid(t *testing.T) {
	t.Parallel()
	random, all := rand.New(rand.NewPCG(1, 1)), assemblies()
	const rounds = 600
	accepted := 0
	for range rounds {
		image := slices.Clone(all[random.IntN(len(all))].Program)
		for range 1 + random.IntN(3) {
			image[random.IntN(bytes.Index(image, []byte("<Module>")))] = byte(random.Int()) >> random.IntN(8)
		}
		if survive(t, image) {
			accepted++
		}
	}
	if accepted == 0 || accepted == rounds {
		t.Errorf("%d of %d were accepted", accepted, rounds)
	}
}

func TestTruncatedAndForeignFiles(t *testing.T) {
	t.Parallel()
	whole := assemblies()[0].Program
	for size := 2; size < len(whole); size += 37 {
		_, err := cil.Import("cut.dll", whole[:size], cil.Libraries{})
		wantError(t, err, "cut.dll: ", "truncated")
	}
	self, err := os.Executable()
	require.NoError(t, err)
	const cliEntry = 24 + 96 + 14*8 // from the PE signature to the CLI header's entry among the data directories
	native := slices.Clone(whole)
	clear(native[bytes.Index(native, []byte("PE\x00\x00"))+cliEntry:][:8])
	for _, image := range [][]byte{nil, []byte("class Program {}"), readFile(t, self), native} {
		_, err := cil.Import("foreign.dll", image, cil.Libraries{})
		assert.ErrorIs(t, err, cil.ErrNotManaged, len(image))
	}
}

func TestInvalidILIsRefusedWithItsPlace(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ code, want string }{
		{"nop pop ret", "IL_0001: pop finds too few values"},
		{"ldc.i4.0 ret", "IL_0001: ret leaves values on the stack"},
		{"nop", "control runs off the end"},
		{"ldc.i4.0 ldc.r8 1.0 add pop ret", "add needs f64, not i32"},
		{"ldloc.3 pop ret", "ldloc 3 names no variable"},
		{"rethrow", "rethrow is not inside a catch"},
		{"endfinally", "endfinally is not directly inside a finally"},
		{"L: ldc.i4.0 br L", "the stack has 1 values here, but 0 on another path"},
		{".try { ret } finally { endfinally }", "ret is inside a try"},
		{".try { br L } finally { endfinally } L: ret", "control goes from inside a try"},
		{".try { leave L } finally { leave L } L: ret", "control goes from inside a finally"},
		{"br M .try { nop M: leave L } finally { endfinally } L: ret", "control goes into a try"},
		{"A: nop B: nop C: leave L D: endfinally E: endfinally L: ret .try A to C finally handler D to E .try B to D finally " +
			"handler E to L", "overlaps"},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			source := writeFile(t, "bad.il", ".assembly extern mscorlib {} .assembly bad {} .method static void Main() { .entrypoint "+c.code+" }")
			_, err := importFile(t, assemble(t, source))
			wantError(t, err, "program.dll: <Module>.Main: invalid IL", c.want)
		})
	}
}
