package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"ehlab/internal/report/compare"
	"ehlab/internal/results"
)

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
		"exit with 1 if anything newly fails, or is worse by more than this `percent`; "+
			"metric=percent sets it for one of instructions, code_size, run_time and compile_time")
	cmd.Flags().BoolVar(&gate.FailOnMissing, "fail-on-missing", false,
		"exit with 1 if anything newly fails, or was measured only in BEFORE")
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
