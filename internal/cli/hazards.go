package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"ehlab/internal/input/source"
	"ehlab/internal/measure/corpus"
	"ehlab/internal/measure/native"
	"ehlab/internal/report"
	"ehlab/internal/results"
	"ehlab/internal/spec/config"
	"ehlab/internal/verify/hazards"
	"ehlab/internal/verify/probe"
	"ehlab/pipeline"
)

func (a *app) hazards() *cobra.Command {
	var encodings, libraries []string
	var witnesses, asJSON bool
	study := hazards.Study{Display: a.display}
	cmd := &cobra.Command{
		Use:   "hazards",
		Short: "Show what goes wrong under each encoding when each safeguard is switched off",
		Example: `  eh-lab hazards --witnesses
  eh-lab hazards --corpus dotnet:System.Private.CoreLib`,
		Args: takes(),
		RunE: loading(func(ctx context.Context, loader *source.Loader, _ []string) (err error) {
			if study.Encodings, err = a.known.Encodings(encodings); err != nil {
				return err
			}
			defaults, errDefaults := config.Load("", a.known.Known())
			found, err := loader.AllLibraries(ctx, libraries)
			if err = cmp.Or(errDefaults, err); err != nil {
				return err
			}
			if len(found) > 0 {
				study.Corpus = corpus.Open(found)
			}
			study.Runner = native.Runner{Scratch: loader.Scratch, Limits: defaults.Limits.Child()}
			findings, err := study.Run(ctx)
			if findings == nil {
				return err
			}
			added := probe.Options{Passes: a.known.Passes(), Encodings: study.Encodings, Dir: witnessFolder, Display: a.display}
			own, errOwn := probe.StudySafeguards(ctx, added)
			findings.Cells = append(findings.Cells, own...)
			a.display.Done()
			var errPrinting error
			if asJSON {
				errPrinting = printJSON(a, findings)
			} else {
				errPrinting = a.printHazards(findings, witnesses)
			}
			if errPrinting == nil && len(findings.Miscompiles) > 0 {
				return failed
			}
			return cmp.Or(errPrinting, err, errOwn)
		}),
	}
	cmd.Flags().StringSliceVar(&encodings, "encoding", nil, "study only these `encodings` (default all)")
	cmd.Flags().StringArrayVar(&libraries, "corpus", nil,
		"count the methods affected in this `corpus`: dotnet, dotnet:NAME, a project, file, folder or glob")
	cmd.Flags().Uint64Var(&study.Seed, "seed", 1, "the seed of the programs fuzzed where no stored witness decides")
	cmd.Flags().BoolVar(&witnesses, "witnesses", false, "show each cell's witness: both results, and the command that repeats it")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the cells, with their witnesses, as a JSON object")
	return cmd
}

func (a *app) printHazards(found *hazards.Findings, witnesses bool) error {
	if err := report.Hazards(a.stdout, &found.Hazards); err != nil {
		return err
	}
	if !pipeline.CanRunNative {
		a.say("\n" + checkersOnly)
	}
	if !witnesses {
		a.say("\nAdd --witnesses for each cell's expected and actual result, and the command that repeats it.")
	}
	for _, h := range slices.Concat(found.Cells, found.Pipeline) {
		if witnesses && h.Witness != nil {
			a.printWitness(h.Title(), *h.Witness)
		}
	}
	for _, f := range found.Miscompiles {
		a.printWitness(f.Encoding+" is wrong with all its safeguards on", f.Witness)
	}
	return nil
}

func (a *app) printWitness(title string, w results.Witness) {
	a.say("\n%s\n  expected: %s\n  actual:   %s\n  repeat:   %s", title, w.Expected, w.Actual, w.Command)
}
