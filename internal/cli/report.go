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
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

type reportFlags struct {
	weights     []string
	margin, out string
}

func (a *app) report() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:     "report DIR",
		Short:   "Rebuild a run's reports and plots from its results.json, measuring nothing",
		Example: "  eh-lab report results/reference --weights run_time=1,compile_time=0 --margin 2 --out reweighed",
		Args:    takes("DIR"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.rebuild(args[0], f) },
	}
	cmd.Flags().StringSliceVar(&f.weights, "weights", nil, "weigh the cost by these `name=weight` pairs; the others keep the run's")
	cmd.Flags().StringVar(&f.margin, "margin", "", "call an encoding cheap within this `percent` of the cheapest (default the run's)")
	cmd.Flags().StringVar(&f.out, "out", "", "write into this `folder` (default DIR)")
	return cmd
}

func (a *app) rebuild(path string, f reportFlags) error {
	r, err := results.Load(path)
	if err != nil {
		return err
	}
	preferences := r.Config.Preferences
	if preferences.Weights, err = a.reweigh(preferences.Weights, f.weights); err != nil {
		return fmt.Errorf("--weights: %w", err)
	}
	if f.margin != "" {
		if preferences.Margin, err = parseAmount(strings.TrimSuffix(f.margin, "%")); err != nil {
			return fmt.Errorf("--margin: %w", err)
		}
	}
	judged, err := report.New(r, preferences)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		path = filepath.Dir(path)
	}
	out := cmp.Or(f.out, path)
	if err := storeIn(out, r); err != nil {
		return err
	}
	if err := judged.Write(out); err != nil {
		return err
	}
	return judged.Terminal(a.stdout, out)
}

// storeIn makes out the folder of a run, unless it holds another, or files of the user's are in the way.
func storeIn(out string, r *results.Results) error {
	if _, err := report.Inventory(out); err != nil {
		return err
	}
	there, err := results.Load(out)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return results.Save(out, r)
	case err != nil:
		return err
	case !there.Started.Equal(r.Started):
		return fmt.Errorf("--out: %s holds another run", out)
	}
	var bench bytes.Buffer
	if err := results.WriteBench(&bench, r); err != nil {
		return err
	}
	return results.WriteFile(filepath.Join(out, results.BenchFile), bench.Bytes())
}

func (a *app) reweigh(w spec.Weights, pairs []string) (spec.Weights, error) {
	fields := map[string]*float64{"run_time": &w.RunTime, "code_size": &w.CodeSize, "compile_time": &w.CompileTime}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		if slices.Contains(spec.RetiredWeights, strings.ToLower(name)) {
			a.warn("--weights %s: %s", pair, spec.RetiredNote)
			continue
		}
		name, err := suggest.Pick("metric", name, slices.Sorted(maps.Keys(fields)))
		if err != nil {
			return w, err
		}
		if *fields[name], err = parseAmount(value); err != nil {
			return w, fmt.Errorf("%s: %w", name, err)
		}
	}
	return w, w.Validate()
}

func parseAmount(text string) (float64, error) {
	amount, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number, such as 2 or 0.5", text)
	}
	return amount, spec.CheckAmount(amount)
}
