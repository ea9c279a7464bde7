package compare

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/suggest"
	"ehlab/internal/report/page"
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
	const others summary.Key = "the other metrics"
	given := map[summary.Key]float64{}
	for _, item := range items {
		key := others
		name, number, named := strings.Cut(item, "=")
		if named {
			picked, err := suggest.Pick("metric", strings.TrimSpace(name), metricNames())
			if err != nil {
				return nil, err
			}
			key = summary.Key(picked)
		} else {
			number = item
		}
		percent, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(number), "%"), 64)
		if err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0) {
			return nil, fmt.Errorf("%q is not a percentage of zero or more", item)
		}
		given[key] = percent
	}
	thresholds := map[summary.Key]float64{}
	if percent, ok := given[others]; ok {
		for _, key := range metrics {
			thresholds[key] = percent
		}
	}
	delete(given, others)
	maps.Copy(thresholds, given)
	return thresholds, nil
}

func metricNames() []string {
	var names []string
	for _, key := range metrics {
		names = append(names, string(key))
	}
	return names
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
