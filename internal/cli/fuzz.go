package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"ehlab/internal/base/lists"
	"ehlab/internal/measure/corpus"
	"ehlab/internal/verify/fuzz"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
)

// defaultFuzzCount ends a campaign that is given neither a count nor a time.
const defaultFuzzCount = 5000

func (a *app) fuzz() *cobra.Command {
	var flags compilerFlags
	var o fuzz.Options
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "fuzz",
		Short: "Generate programs, compare native code with the interpreter, and reduce what fails",
		Example: `  eh-lab fuzz --seed 1 --count 100000
  eh-lab fuzz --encoding implicit --without finally-liveness
  eh-lab fuzz --with unroll --no-regions`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ways, err := flags.all(a.known)
			if err != nil {
				return err
			}
			if set := cmd.Flags().Changed; set("count") && o.Count < 1 || set("time") && o.Time <= 0 || o.MaxFailures < 1 {
				return errors.New("--count, --time and --failures must be positive")
			}
			if o.Count == 0 && o.Time == 0 {
				o.Count = defaultFuzzCount
			}
			o.Encodings = lists.Map(ways, func(way pipeline.Options) eh.Encoding { return way.Encoding })
			o.Setup = fuzz.Setup{
				Without: ways[0].Without, Skip: flags.Skip, With: ways[0].With, Registers: flags.registers, Blind: flags.Blind,
				HandlerLocals: flags.HandlerLocals, CloneLimit: flags.CloneLimit, Unwinder: flags.Unwinder,
			}
			return a.campaign(cmd.Context(), o, asJSON)
		},
	}
	flags.register(cmd.Flags(), "fuzz only these `encodings` (default all)")
	cmd.Flags().Uint64Var(&o.Seed, "seed", 1, "the first program's seed; campaigns whose seeds are --count apart are disjoint")
	cmd.Flags().IntVar(&o.Count, "count", 0, fmt.Sprintf("stop after `N` functions (default %d, without --time)", defaultFuzzCount))
	cmd.Flags().DurationVar(&o.Time, "time", 0, "stop after this `time`, such as 90s or 10m")
	cmd.Flags().IntVar(&o.MaxFailures, "failures", 1, "stop after `N` failures")
	cmd.Flags().StringVar(&o.Dir, "out", "fuzz-failures", "the `folder` for reduced failures")
	cmd.Flags().BoolVar(&o.Plain, "plain", false, "never vary the registers, the passes, their settings or the collector at random")
	cmd.Flags().BoolVar(&o.Flat, "no-regions", false,
		"generate functions that throw but hold no handler, on which any added pass must be right")
	cmd.Flags().BoolVar(&o.Quick, "quick", false,
		"verify each program after every pass under only one encoding, and under the others at the end")
	cmd.Flags().BoolVar(&o.WrongOutputOnly, "no-check", false, "turn the checkers off, so that only wrong output fails")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the counts and the failures as a JSON object")
	return cmd
}

func (a *app) campaign(ctx context.Context, o fuzz.Options, asJSON bool) error {
	defer corpus.RelaxCollector()()
	if o.Count > 0 {
		a.display.Stage("fuzzing functions", o.Count)
	} else {
		a.display.Stage("fuzzing for seconds", int(o.Time.Seconds()))
	}
	reducing := false
	o.Progress = func(p fuzz.Progress) {
		if p.Reducing && !reducing {
			reducing = true
			a.display.Stage("reducing", 1)
		}
		switch {
		case reducing:
		case o.Count > 0:
			a.display.Reach(p.Functions)
		default:
			a.display.Reach(int(p.Elapsed.Seconds()))
		}
	}
	found, err := fuzz.Run(ctx, o)
	a.display.Done()
	if err != nil && found.Programs == 0 {
		return err
	}
	for i, f := range found.Failures {
		found.Failures[i].Command = strings.Replace(f.Command, filepath.Base(f.Name), f.Name, 1)
	}
	if asJSON {
		err = cmp.Or(printJSON(a, found), err)
	} else {
		err = cmp.Or(a.printCampaign(found), err)
	}
	if len(found.Failures) > 0 && len(o.Without) == 0 {
		return failed
	}
	return err
}

func (a *app) printCampaign(found fuzz.Result) error {
	var shapes strings.Builder
	for _, s := range found.Shapes {
		fmt.Fprintf(&shapes, "%s\t%9d\t%8d\n", s.Name, s.Generated, s.Executed)
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	_, err := fmt.Fprint(table, "shape\tgenerated\texecuted\n", shapes.String(), "\n")
	err = errors.Join(err, table.Flush())

	elapsed := time.Duration(found.ElapsedNs)
	a.say("%d functions in %d programs from seed %d, in %v (%.0f functions a second). Failures: %d.", found.Functions, found.Programs,
		found.Seed, elapsed.Round(100*time.Millisecond), float64(found.Functions)/elapsed.Seconds(), len(found.Failures))
	if !found.Native {
		a.say(checkersOnly)
	}
	for _, f := range found.Failures {
		title := fmt.Sprintf("%s fails on seed %d, reduced to %d lines in %s", f.Encoding, f.Seed, strings.Count(f.Text, "\n"), f.Name)
		if f.Pass != "" {
			title += "; it first goes wrong in " + f.Pass
		}
		a.printWitness(title, f.Witness)
	}
	return err
}
