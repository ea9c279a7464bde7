package compare

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/lists"
	"ehlab/internal/base/suggest"
	"ehlab/internal/report/page"
	"ehlab/internal/spec"
)

// A Gate says what should fail a CI job. Whatever newly fails always does.
type Gate struct {
	// Thresholds holds the percent by which a metric may get worse. One that is absent is free to.
	Thresholds    map[summary.Key]float64
	FailOnMissing bool
}

// On reports whether the gate was asked for. Without it, nothing is a regression.
func (gate Gate) On() bool { return len(gate.Thresholds) > 0 || gate.FailOnMissing }

// ParseThresholds reads items such as "2" and "run_time=5%". A bare percentage stands for every
// metric that no item names. A later item replaces an earlier one, as with a repeated flag.
func ParseThresholds(items []string) (map[summary.Key]float64, error) {
	thresholds, named := map[summary.Key]float64{}, map[summary.Key]float64{}
	for _, item := range items {
		name, number, isNamed := strings.Cut(item, "=")
		if !isNamed {
			number = item
		}
		percent, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(number), "%"), 64)
		if err != nil || spec.CheckAmount(percent) != nil {
			return nil, fmt.Errorf("%q is not a percentage of zero or more", item)
		}
		if !isNamed {
			for _, key := range metrics {
				thresholds[key] = percent
			}
			continue
		}
		name, err = suggest.Pick("metric", name, lists.Map(metrics, func(key summary.Key) string { return string(key) }))
		if err != nil {
			return nil, err
		}
		named[summary.Key(name)] = percent
	}
	maps.Copy(thresholds, named)
	return thresholds, nil
}

// Regressions lists what a gate objects to. A time counts only if its whole interval lies beyond
// the threshold.
func (c *Comparison) Regressions(gate Gate) []string {
	if !gate.On() {
		return nil
	}
	found := slices.Clone(c.Broke)
	if gate.FailOnMissing {
		found = append(found, c.Missing...)
	}
	for _, row := range slices.Concat(c.Totals, c.Workloads) {
		for _, key := range metrics {
			f := row.Figures[key]
			percent, gated := gate.Thresholds[key]
			if gated && f != nil && f.Finding == summary.Worse && f.Lo > 1+percent/100 {
				found = append(found,
					fmt.Sprintf("%s under %s: %s %s", row.Subject, armName(row.Arm), key.Metric().Title, page.Change(f.Ratio.Value)))
			}
		}
	}
	return found
}

// beyond words the thresholds, to follow "Regressions".
func (gate Gate) beyond() string {
	percents := slices.Collect(maps.Values(gate.Thresholds))
	switch {
	case len(percents) == 0:
		return ""
	case len(percents) == len(metrics) && slices.Min(percents) == slices.Max(percents):
		return fmt.Sprintf(" beyond %g%%", percents[0])
	}
	var each []string
	for _, key := range metrics {
		if percent, gated := gate.Thresholds[key]; gated {
			each = append(each, fmt.Sprintf("%g%% in %s", percent, key.Metric().Title))
		}
	}
	return " beyond " + strings.Join(each, ", ")
}
