package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"ehlab/internal/analysis/fragility"
	"ehlab/internal/base/suggest"
	"ehlab/internal/measure/corpus"
	"ehlab/internal/report"
	"ehlab/internal/results"
	"ehlab/internal/verify/probe"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/pass"
)

func (a *app) probe() *cobra.Command {
	var passes, encodings []string
	var witnesses, asJSON bool
	var seed uint32
	o := probe.Options{Display: a.display}
	cmd := &cobra.Command{
		Use:   "probe",
		Short: "Show what becomes of passes that know nothing of handlers, under each encoding",
		Long: `Add each probe, and each pass of a plug-in, to the pipeline under each encoding, and compare the
programs that it changes with the interpreter. A cell is right if it never went wrong, loud if a
verifier or a crash always said so, and silent if a program misbehaved and nothing complained.
An encoding's fragility is the share of the programs that some probe silently miscompiles.`,
		Example: `  eh-lab probe
  eh-lab probe --pass ssa-promote --encoding implicit --witnesses`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			names, errPasses := suggest.PickAll("added pass", passes, a.known.Known().With)
			picked, errEncodings := a.known.Encodings(encodings)
			if err := cmp.Or(errPasses, errEncodings); err != nil {
				return err
			}
			if o.Count < 1 || o.Count > maxProbeCount {
				return fmt.Errorf("--count must be from 1 to %d", maxProbeCount)
			}
			if o.Dir == "" {
				return errors.New("--out must name a folder")
			}
			if o.Blind && len(encodings) == 0 {
				picked = a.defended(picked)
			}
			o.Encodings, o.Set = picked, seed-1
			o.Passes = slices.DeleteFunc(a.known.Passes(), func(p pass.Pass) bool { return len(names) > 0 && !slices.Contains(names, p.Name) })
			defer corpus.RelaxCollector()()
			matrix, err := probe.Run(cmd.Context(), o)
			a.display.Done()
			if err != nil {
				return err
			}
			if !pipeline.CanRunNative {
				a.warn("native runs need linux/amd64, so no cell can be found silent here")
			}
			for _, c := range matrix.Cells[:len(picked)] {
				if c.Untried > 0 {
					a.warn("%s gets %d of %d programs wrong with no pass added, and those count against it; see eh-lab fuzz",
						c.Encoding, c.Untried, matrix.Programs)
				}
			}
			if asJSON {
				return a.printProbesAsJSON(matrix)
			}
			err = report.Probes(a.stdout, matrix)
			if witnesses {
				matrix.Witnesses(func(title string, _ results.ProbeCell, w *results.Witness) { a.printWitness(title, *w) })
			} else {
				a.say("\nAdd --witnesses for each failing cell's expected and actual result, and the command that repeats it.")
			}
			return err
		},
	}
	cmd.Flags().StringSliceVar(&passes, "pass", nil, "try only these `passes` (default the probes and the plug-ins' passes)")
	cmd.Flags().StringSliceVar(&encodings, "encoding", nil, "try only these `encodings` (default all)")
	cmd.Flags().BoolVar(&o.Blind, "blind", false, "show the passes the encodings' defences, in a blind build, instead of the bare graph")
	cmd.Flags().IntVar(&o.Count, "count", probe.DefaultCount, "offer each cell `N` generated functions, besides the C# cases")
	cmd.Flags().Uint32Var(&seed, "seed", 1, "the set of generated functions; no two seeds share one")
	cmd.Flags().StringVar(&o.Dir, "out", witnessFolder, "the `folder` for the witnesses")
	cmd.Flags().BoolVar(&witnesses, "witnesses", false, "show each failing cell's witness: both results, and the command that repeats it")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the cells, with their witnesses, as a JSON array")
	return cmd
}

// defended leaves out the encodings that cannot be built blind, and says why.
func (a *app) defended(encodings []eh.Encoding) []eh.Encoding {
	for _, e := range encodings {
		if err := eh.CheckDefences(e); err != nil {
			a.warn("%v", err)
		}
	}
	return probe.Defended(encodings)
}

// witnessFolder receives the witnesses of added passes, unless another is named.
const witnessFolder = "probe-witnesses"

// maxProbeCount bounds the memory that the programs and their findings take.
const maxProbeCount = 10_000

// probeCellJSON is an element of what probe --json prints.
type probeCellJSON struct {
	results.ProbeCell
	Missable *float64 `json:"missable,omitempty"` // for a cell that is right
}

func (a *app) printProbesAsJSON(matrix *results.Probes) error {
	cells := make([]probeCellJSON, len(matrix.Cells))
	for i, c := range matrix.Cells {
		cells[i].ProbeCell = c
		if c.Outcome == results.ProbeRight {
			cells[i].Missable = new(fragility.Missable(c))
		}
	}
	return printJSON(a, cells)
}
