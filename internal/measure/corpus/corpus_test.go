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
	if err != nil {
		t.Fatal(err)
	}
	c := Open(append(libraries, more...))
	if err := c.Compile(t.Context(), new(catalog.Catalog).Arms(reprs.All()[:3], variant), silent); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestRowsDoNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := compiled(t, plain)
	runtime.GOMAXPROCS(4)
	if diff := cmp.Diff(one.Corpus, compiled(t, plain).Corpus, cmpopts.IgnoreFields(results.Safeguard{}, "Ns")); diff != "" {
		t.Error(diff)
	}
	if len(one.Methods) < 10 || len(one.where(complete)) != len(one.Methods) {
		t.Errorf("%d of %d methods compiled: %v %v", len(one.where(complete)), len(one.Methods), one.Skipped, one.Complaints)
	}
}

func TestDamagedFilesAreListedAndOthersPassedOver(t *testing.T) {
	image, err := os.ReadFile("../../../workloads/realistic/parser.dll")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	var more []source.Library
	for name, content := range map[string][]byte{"cut.dll": image[:len(image)/2], "native.dll": []byte("\x7fELF")} {
		more = append(more, source.Library{Path: filepath.Join(dir, name), File: name})
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if c := compiled(t, plain, more...); len(c.Skipped) != 1 || c.Skipped[0].Assembly != "cut.dll" {
		t.Errorf("skipped %+v, want cut.dll alone", c.Skipped)
	}
}

func TestCheckerCountsMethodsMiscompiledWithoutASafeguard(t *testing.T) {
	unguarded := plain
	unguarded.Without = []string{"finally-liveness"}
	c := compiled(t, unguarded)
	var losses []Loss
	complaints := make([]int, len(c.arms))
	for i, arm := range c.arms {
		losses = append(losses, Loss{Encoding: arm.Options.Encoding, Safeguard: arm.Options.Without[0]})
		complaints[i] = len(slices.DeleteFunc(slices.Clone(c.Complaints), func(k results.Complaint) bool { return k.Arm != arm.Arm }))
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
	if err := c.ListMovers(t.Context(), &roomy); err != nil {
		t.Fatal(err)
	}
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
	if err := c.ListMovers(t.Context(), &tight); err != nil || len(turns) == 0 {
		t.Fatalf("%d rows with turns (%v)", len(turns), err)
	}
	for row, want := range turns {
		if got := tight.Text(row.Turns); got != want {
			t.Fatalf("got the turns %q, want %q", got, want)
		}
	}
}

func TestMoversAreListedAndEveryArmIsTimed(t *testing.T) {
	c := compiled(t, plain)
	var listings results.Listings
	if err := c.ListMovers(t.Context(), &listings); err != nil {
		t.Fatal(err)
	}
	movers := slices.Concat(c.movers(1, 1), c.movers(1, -1), c.movers(2, 1), c.movers(2, -1))
	for _, index := range movers {
		for _, row := range c.Methods[index].Rows {
			if listings.Text(row.Listing) == "" {
				t.Errorf("%s lacks a listing", c.Methods[index].Name)
			}
		}
	}
	if err := c.Time(t.Context(), 2, rand.New(rand.NewPCG(1, 1)), silent); err != nil {
		t.Fatal(err)
	}
	if last := c.Arms[2]; len(movers) == 0 || len(last.CompileNs) != 2 || len(c.TwinCompileNs) != 2 || last.TimedMethods != len(c.Methods) {
		t.Errorf("%d movers, the last arm %+v, the twin %v", len(movers), last, c.TwinCompileNs)
	}
}
