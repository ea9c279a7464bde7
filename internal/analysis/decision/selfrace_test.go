package decision

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"ehlab/internal/base/progress"
	"ehlab/internal/experiment"
	"ehlab/internal/input/source"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/spec/config"
	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

var (
	selfRaces  = flag.Int("self-races", 0, "race an encoding against itself this many times, on this machine's clock")
	sideBySide = flag.Bool("side-by-side", false, "time those races side by side")
)

// twin is an encoding under another name.
type twin struct{ eh.Encoding }

func (twin) Name() string { return "twin" }

func TestRealSelfRace(t *testing.T) {
	if *selfRaces == 0 {
		t.Skip("it measures real times; ask for it with -self-races 20")
	}
	ties, blindTies := 0, 0
	for seed := range *selfRaces {
		r := raceTwins(t, seed+1)
		got := recommend(r)
		if len(got.Encodings) == 2 {
			ties++
		}
		// The lab knows identical code by its hash. Without that, the clock alone must find the tie.
		for i := range r.Workloads {
			w := &r.Workloads[i]
			w.Cells[1].CodeHash = "another"
			w.Cells[1].RunNs = w.Twin.RunNs
			w.Cells[1].SideBySideNs = w.Twin.SideBySideNs
			w.Twin = nil
		}
		blind := recommend(r)
		if len(blind.Encodings) == 2 {
			blindTies++
		}
		t.Logf("seed %d: %q, and by the clock alone %q", seed+1, got.Encodings, blind.Encodings)
	}
	t.Logf("%d of %d runs are ties, and %d by the clock alone", ties, *selfRaces, blindTies)
	if 20*min(ties, blindTies) < 19**selfRaces {
		t.Error("fewer than 19 in 20 are ties")
	}
}

func raceTwins(t *testing.T, seed int) *results.Results {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	const settings = `
encodings: [%s, twin]
workloads: [cache, iterators, pool, serializer, transactions]
variants: [{name: no-cloning, skip: [clone-finally]}]
fuzz: {count: 0}
hazards: false
probes: false
seed: %d
side_by_side: %t
`
	original := reprs.All()[0]
	path := filepath.Join(t.TempDir(), config.FileName)
	check(os.WriteFile(path, fmt.Appendf(nil, settings, original.Name(), seed, *sideBySide), 0o666))
	known, err := catalog.New(twin{original})
	check(err)
	c, err := config.Load(path, known.Known())
	check(err)
	loader, err := source.NewLoader()
	check(err)
	defer loader.Close()
	e, err := experiment.Prepare(t.Context(), experiment.Plan{Config: c}, known, loader, progress.New(io.Discard))
	check(err)
	r, err := e.Run(t.Context())
	check(err)
	return r
}
