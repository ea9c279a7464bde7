package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"ehlab/internal/base/suggest"
	"ehlab/internal/report"
	"ehlab/internal/report/compare"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

func (a *app) report() *cobra.Command {
	var weights []string
	var out string
	cmd := &cobra.Command{
		Use:     "report DIR",
		Short:   "Rebuild a run's reports and plots from its results.json, measuring nothing",
		Example: "  eh-lab report results/reference --weights run_time=1,blind_passes=0 --out reweighed",
		Args:    takes("DIR"),
		RunE: func(_ *cobra.Command, args []string) error {
			r, err := results.Load(args[0])
			if err != nil {
				return err
			}
			chosen, err := reweigh(r.Config.Weights, weights)
			if err != nil {
				return fmt.Errorf("--weights: %w", err)
			}
			dir := args[0]
			if info, err := os.Stat(dir); err == nil && !info.IsDir() {
				dir = filepath.Dir(dir)
			}
			if err := rebuild(dir, cmp.Or(out, dir), r, chosen); err != nil {
				return err
			}
			return report.Terminal(a.stdout, cmp.Or(out, dir), r, chosen)
		},
	}
	cmd.Flags().StringSliceVar(&weights, "weights", nil, "rank with these `name=weight` pairs; the others keep the run's")
	cmd.Flags().StringVar(&out, "out", "", "write into this `folder` (default DIR)")
	return cmd
}

// rebuild writes into out all that follows from the results in dir, unless out holds another run.
func rebuild(dir, out string, r *results.Results, weights spec.Weights) error {
	there, err := results.Load(out)
	switch {
	case errors.Is(err, os.ErrNotExist):
		err = results.Save(out, r)
	case err == nil && !there.Started.Equal(r.Started):
		err = fmt.Errorf("--out: %s holds another run than %s", out, dir)
	case err == nil:
		var bench bytes.Buffer
		err = cmp.Or(results.WriteBench(&bench, r), results.WriteFile(filepath.Join(out, results.BenchFile), bench.Bytes()))
	}
	if err != nil {
		return err
	}
	return report.Write(out, r, weights)
}

func reweigh(w spec.Weights, pairs []string) (spec.Weights, error) {
	fields := map[string]*float64{
		"run_time": &w.RunTime, "code_size": &w.CodeSize, "compile_time": &w.CompileTime,
		"blind_passes": &w.BlindPasses, "special_cases": &w.SpecialCases,
	}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		name, err := suggest.Pick("criterion", name, slices.Sorted(maps.Keys(fields)))
		if err != nil {
			return w, err
		}
		if *fields[name], err = strconv.ParseFloat(strings.TrimSpace(value), 64); err != nil {
			return w, fmt.Errorf("%q needs a number, as in %s=2", pair, name)
		}
	}
	return w, w.Validate()
}

func (a *app) compare() *cobra.Command {
	var threshold string
	cmd := &cobra.Command{
		Use:     "compare BEFORE AFTER",
		Short:   "Show what changed between two runs, measuring nothing",
		Example: "  eh-lab compare results/main results/branch --threshold 2",
		Args:    takes("BEFORE", "AFTER"),
		RunE: func(cmd *cobra.Command, args []string) error {
			percent, err := strconv.ParseFloat(strings.TrimSuffix(threshold, "%"), 64)
			gated := cmd.Flags().Changed("threshold")
			if gated && (err != nil || percent < 0 || math.IsNaN(percent)) {
				return fmt.Errorf("--threshold: %q is not a percentage of zero or more", threshold)
			}
			comparison, err := compareRuns(args[0], args[1])
			if err != nil {
				return err
			}
			if err := comparison.Print(a.stdout); err != nil || !gated {
				return err
			}
			regressed, err := comparison.PrintRegressions(a.stdout, percent)
			if regressed {
				return failed
			}
			return err
		},
	}
	cmd.Flags().StringVar(&threshold, "threshold", "", "exit with 1 if anything newly fails, or is worse by more than this `percent`")
	return cmd
}

func compareRuns(beforeDir, afterDir string) (*compare.Comparison, error) {
	before, errBefore := results.Load(beforeDir)
	after, errAfter := results.Load(afterDir)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return nil, err
	}
	return compare.Runs(before, after)
}
