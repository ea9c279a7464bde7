package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ehlab/internal/base/cache"
	"ehlab/internal/base/lists"
	"ehlab/internal/base/suggest"
	"ehlab/internal/experiment"
	"ehlab/internal/input/source"
	"ehlab/internal/report"
	"ehlab/internal/results"
	"ehlab/internal/results/rundir"
	"ehlab/internal/spec"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/spec/config"
)

// witnessDir holds, in a run's folder, the programs on which probes fail.
const witnessDir = "witnesses"

type runFlags struct {
	set                                           *pflag.FlagSet
	config, out                                   string
	encodings, variants, peers, workloads, corpus []string
	samples                                       int
	seed                                          uint64
	noCache, asJSON                               bool
}

func (a *app) run() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the experiment, and write its results, reports and plots",
		Example: `  eh-lab run
  eh-lab run --config exp.yaml --out results/today
  eh-lab run --workload parser --workload my.cs --encoding implicit,backedge`,
		Args: takes(),
		RunE: loading(func(ctx context.Context, loader *source.Loader, _ []string) error {
			plan, err := f.plan(a)
			if err != nil {
				return err
			}
			loader.Cache = a.openCache(f.noCache)
			e, err := experiment.Prepare(ctx, plan, a.known, loader, a.display)
			if err != nil {
				return err
			}
			if f.out != "" {
				if _, err := report.Inventory(f.out, witnessDir); err != nil {
					return fmt.Errorf("cannot write results: %w", err)
				}
			}
			folder, err := rundir.Create(f.out)
			if err != nil {
				return err
			}
			e.WitnessDir = filepath.Join(folder.Draft, witnessDir)
			e.Cache = loader.Cache
			measured, stopped := e.Run(ctx)
			judged, err := a.publish(folder, measured, f.asJSON)
			switch {
			case err != nil || stopped != nil:
				return cmp.Or(err, stopped)
			case judged.Miscompiled():
				return failed
			case judged.MeasuredNothing():
				return errors.New("the run measured nothing that could decide")
			}
			return nil
		}),
	}
	f.set = cmd.Flags()
	f.set.StringVar(&f.config, "config", "", "the experiment's `file` (default exp.yaml if there is one, else the embedded default)")
	f.set.StringVar(&f.out, "out", "", "the `folder` for the results (default a new one under results/)")
	f.set.StringSliceVar(&f.encodings, "encoding", nil, "compare only these `encodings`; the first is the baseline")
	f.set.StringArrayVar(&f.variants, "variant", nil, "run only this `variant` of the configuration; repeatable")
	f.set.StringArrayVar(&f.workloads, "workload", nil, "run only this `workload`: a name, file, folder or glob; repeatable")
	f.set.StringArrayVar(&f.corpus, "corpus", nil, "compile only this `corpus`: dotnet, dotnet:NAME, a file, folder or glob; repeatable")
	f.set.StringSliceVar(&f.peers, "peer", nil, "race this `peer`: dotnet")
	f.set.IntVar(&f.samples, "samples", 0, "take `N` samples, whatever the configuration says")
	f.set.Uint64Var(&f.seed, "seed", 0, "use the seed `N`, whatever the configuration says")
	f.set.BoolVar(&f.noCache, "no-cache", false, "neither read nor write the cache of exact results")
	f.set.BoolVar(&f.asJSON, "json", false, "print the run's folder and its summary.json as one JSON object, instead of the verdict")
	return cmd
}

// openCache gives nil if there is to be none. A run does not need one, so a failure only draws a warning.
func (a *app) openCache(bypassed bool) *cache.Cache {
	if bypassed {
		return nil
	}
	opened, err := cache.Open()
	if err != nil {
		a.warn("running without the cache: %v", err)
	}
	return opened
}

// plan reads the configuration, and narrows it as the flags say.
func (f *runFlags) plan(a *app) (experiment.Plan, error) {
	if _, err := os.Stat(config.FileName); err == nil && !f.set.Changed("config") {
		f.config = config.FileName
		a.warn("using %s", f.config)
	}
	c, err := config.Load(f.config, a.known.Known())
	if err != nil {
		return experiment.Plan{}, err
	}
	for _, note := range c.Notes {
		a.warn("%s", note)
	}
	if f.set.Changed("samples") {
		if c.Samples = f.samples; c.Samples < 1 || c.Samples > config.MaxSamples {
			return experiment.Plan{}, fmt.Errorf("--samples: must be from 1 to %d", config.MaxSamples)
		}
	}
	if f.set.Changed("seed") {
		c.Seed = f.seed
	}
	if len(f.workloads)+len(f.corpus) > 0 {
		// Whoever names what to measure wants that, and quickly. The probes stay, since they decide.
		c.Corpus, c.Fuzz.Count = nil, 0
		c.Hazards, c.Scaling = false, false
		if len(f.workloads) == 0 {
			c.Workloads = nil
		}
	}
	return experiment.Plan{Config: c, OnlyWorkloads: f.workloads, OnlyCorpus: f.corpus}, f.chooseNames(c, a.known)
}

func (f *runFlags) chooseNames(c *config.Config, known *catalog.Catalog) error {
	names := lists.Map(c.Variants, func(v spec.Variant) string { return v.Name })
	variants, errVariants := suggest.PickAll("variant", f.variants, names)
	peers, errPeers := suggest.PickAll("peer", f.peers, []string{config.DotNet})
	encodings, errEncodings := known.Encodings(f.encodings)
	if len(variants) > 0 {
		c.Variants = slices.DeleteFunc(c.Variants, func(v spec.Variant) bool { return !slices.Contains(variants, v.Name) })
	}
	if len(peers) > 0 {
		c.Peers = slices.Compact(peers)
	}
	if len(f.encodings) > 0 {
		c.Encodings = catalog.Names(encodings)
	}
	return cmp.Or(errEncodings, errVariants, errPeers)
}

// publish puts the raw results in place first, since the reports can be rebuilt from them. A second
// interrupt, which ends the process at once, then loses nothing.
func (a *app) publish(folder *rundir.Folder, r *results.Results, asJSON bool) (*report.Report, error) {
	undraft(folder, r)
	if err := results.Save(folder.Draft, r); err != nil {
		folder.Discard()
		if judged, errJudging := report.New(r, r.Config.Preferences); errJudging == nil && !asJSON {
			err = errors.Join(err, judged.Terminal(a.stdout, ""))
		}
		return nil, err
	}
	published, err := place(folder, r.Partial)
	if err != nil {
		return nil, err
	}
	if published.Earlier != "" {
		a.warn("the run that was in %s is now in %s", published.Path, published.Earlier)
	}
	if r.Partial {
		a.warn("what was measured is in %s", published.Path)
	}
	a.display.Stage("writing the reports", 1)
	judged, err := report.New(r, r.Config.Preferences)
	if err == nil {
		err = judged.Write(published.Path)
	}
	a.display.Done()
	if err != nil {
		return nil, fmt.Errorf("the results are in %s, but the reports are not complete: %w", published.Path, err)
	}
	if asJSON {
		return judged, printJSON(a, runJSON{published.Path, judged.Summary()})
	}
	return judged, judged.Terminal(a.stdout, published.Path)
}

type runJSON struct {
	Folder  string          `json:"folder"`
	Summary json.RawMessage `json:"summary"`
}

// place gives a run a subfolder if it is partial and would displace another, or if a file of the user's has
// come to stand in its way.
func place(folder *rundir.Folder, partial bool) (rundir.Published, error) {
	earlier, err := report.Inventory(folder.Path, witnessDir)
	switch {
	case err != nil:
		return folder.PublishAside("run-")
	case partial && len(earlier) > 0:
		return folder.PublishAside("partial-")
	}
	return folder.Publish(earlier)
}

// undraft makes the witnesses and their commands name their files where they will be published.
func undraft(folder *rundir.Folder, r *results.Results) {
	// The hazards of a plug-in's safeguards share the probes' witnesses.
	for _, matrix := range []*results.Probes{r.Probes, r.BlindProbes} {
		matrix.Witnesses(func(_ string, _ results.ProbeCell, w *results.Witness) {
			w.Name, w.Command = folder.Undraft(w.Name), folder.Undraft(w.Command)
		})
	}
}
