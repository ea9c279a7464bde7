package corpus

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/lists"
	"ehlab/internal/base/progress"
	"ehlab/internal/input/source"
	"ehlab/internal/results"
	"ehlab/internal/spec"
	"ehlab/internal/spec/catalog"
	"ehlab/reprs"
)

var (
	silent = progress.New(io.Discard)
	plain  = spec.Variant{Name: "plain", Skip: []string{"clone-finally"}}
)

// compiled uses the stress workloads' assemblies as a corpus.
func compiled(t *testing.T, variant spec.Variant, more ...source.Library) *Corpus {
	t.Helper()
	libraries, err := new(source.Loader).Libraries(t.Context(), "../../../workloads", "stress")
	require.NoError(t, err)
	c := Open(append(libraries, more...))
	require.NoError(t, c.Compile(t.Context(), new(catalog.Catalog).Arms(reprs.All()[:3], variant), silent))
	return c
}

func TestRowsDoNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := compiled(t, plain)
	runtime.GOMAXPROCS(4)
	assert.Empty(t, cmp.Diff(one.Corpus, compiled(t, plain).Corpus, cmpopts.IgnoreFields(results.Safeguard{}, "Ns")))
	if len(one.Methods) < 10 || len(one.where(complete)) != len(one.Methods) {
		t.Errorf("%d of %d methods compiled: %v %v", len(one.where(complete)), len(one.Methods), one.Skipped, one.Complaints)
	}
}

func TestDamagedFilesAreListedAndOthersPassedOver(t *testing.T) {
	image, err := os.ReadFile("../../../workloads/realistic/parser.dll")
	require.NoError(t, err)
	dir := t.TempDir()
	var more []source.Library
	for name, content := range map[string][]byte{"cut.dll": image[:len(image)/2], "native.dll": []byte("\x7fELF")} {
		more = append(more, source.Library{Path: filepath.Join(dir, name), File: name})
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o666))
	}
	c := compiled(t, plain, more...)
	require.Len(t, c.Skipped, 1)
	assert.Equal(t, "cut.dll", c.Skipped[0].Assembly)
}

func TestCheckerCountsMethodsMiscompiledWithoutASafeguard(t *testing.T) {
	unguarded := plain
	unguarded.Without = []string{"finally-liveness"}
	c := compiled(t, unguarded)
	var losses []Loss
	complaints := make([]int, len(c.arms))
	for i, arm := range c.arms {
		losses = append(losses, Loss{Encoding: arm.Options.Encoding, Safeguard: arm.Options.Without[0]})
		complaints[i] = len(lists.Filter(c.Complaints, func(k results.Complaint) bool { return k.Arm == arm.Arm }))
	}
	// Explicitexit does not declare the safeguard, and implicit cannot do without it.
	stakes, err := c.Stakes(t.Context(), losses, silent)
	if err != nil || stakes[0].Rejected == 0 || stakes[1] != (Stake{}) {
		t.Fatalf("stakes %v, error %v", stakes, err)
	}
	for i, stake := range stakes {
		if stake.Rejected != complaints[i] || stake.Changed < stake.Rejected {
			t.Errorf("%v: stake %+v, but %d complaints", c.arms[i].Arm, stake, complaints[i])
		}
	}
}

func TestEveryMoverKeepsItsTurnsWhenListingsHaveNoRoom(t *testing.T) {
	c := compiled(t, plain)
	var roomy results.Listings
	require.NoError(t, c.ListMovers(t.Context(), &roomy))
	turns := map[*results.Row]string{}
	room := 0
	for _, m := range c.Methods {
		for _, row := range m.Rows {
			if row != nil && row.Turns != 0 {
				turns[row] = roomy.Text(row.Turns)
				room += len(turns[row])
				row.Turns, row.Listing = 0, 0
			}
		}
	}
	var tight results.Listings
	tight.Add(strings.Repeat("x", results.MaxListingBytes-room))
	require.NoError(t, c.ListMovers(t.Context(), &tight))
	require.NotEmpty(t, turns)
	for row, want := range turns {
		require.Equal(t, want, tight.Text(row.Turns))
	}
}

func TestMoversAreListedAndEveryArmIsTimed(t *testing.T) {
	c := compiled(t, plain)
	var listings results.Listings
	require.NoError(t, c.ListMovers(t.Context(), &listings))
	movers := slices.Concat(c.movers(1, 1), c.movers(1, -1), c.movers(2, 1), c.movers(2, -1))
	for _, index := range movers {
		for _, row := range c.Methods[index].Rows {
			assert.NotEmpty(t, listings.Text(row.Listing), c.Methods[index].Name)
		}
	}
	require.NoError(t, c.Time(t.Context(), 2, rand.New(rand.NewPCG(1, 1)), silent))
	if last := c.Arms[2]; len(movers) == 0 || len(last.CompileNs) != 2 || len(c.TwinCompileNs) != 2 || last.TimedMethods != len(c.Methods) {
		t.Errorf("%d movers, the last arm %+v, the twin %v", len(movers), last, c.TwinCompileNs)
	}
}
