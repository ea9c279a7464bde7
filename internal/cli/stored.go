package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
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
	var thresholds []string
	var gate compare.Gate
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "compare BEFORE AFTER",
		Short: "Show what changed between two runs, measuring nothing",
		Example: "  eh-lab compare results/main results/branch --threshold 2\n" +
			"  eh-lab compare results/main results/branch --threshold 0.5,run_time=5,compile_time=10 --fail-on-missing",
		Args: takes("BEFORE", "AFTER"),
		RunE: func(_ *cobra.Command, args []string) error {
			var err error
			if len(thresholds) > 0 {
				gate.Thresholds, err = compare.ParseThresholds(strings.Split(strings.Join(thresholds, ","), ","))
			}
			if err != nil {
				return fmt.Errorf("--threshold: %w", err)
			}
			return a.compareRuns(args[0], args[1], gate, asJSON)
		},
	}
	cmd.Flags().StringArrayVar(&thresholds, "threshold", nil,
		"exit with 1 if anything newly fails, or is worse by more than this `percent`; metric=percent sets it for one of instructions, code_size, run_time and compile_time")
	cmd.Flags().BoolVar(&gate.FailOnMissing, "fail-on-missing", false, "exit with 1 if anything newly fails, or was measured only in BEFORE")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the whole comparison as JSON")
	return cmd
}

func (a *app) compareRuns(beforeDir, afterDir string, gate compare.Gate, asJSON bool) error {
	before, errBefore := results.Load(beforeDir)
	after, errAfter := results.Load(afterDir)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return err
	}
	comparison := compare.Runs(before, after)
	regressions := comparison.Regressions(gate)
	if comparison.Empty() && len(regressions) == 0 {
		return errors.New("the runs have no workload or corpus method in common under any one encoding and variant")
	}
	show := comparison.Print
	if asJSON {
		show = comparison.WriteJSON
	}
	err := show(a.stdout, gate)
	if err == nil && len(regressions) > 0 {
		return failed
	}
	return err
}
