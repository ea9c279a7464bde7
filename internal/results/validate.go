package results

import (
	"errors"
	"fmt"
	"slices"

	"ehlab/internal/spec"
)

// Validate checks what readers rely on: that there is a baseline, that no measure is negative,
// and that indexes are in range.
func (r *Results) Validate() error {
	if len(r.Config.Encodings) == 0 || len(r.Config.Variants) == 0 {
		return errors.New("config names no encoding or no variant")
	}
	if err := r.Config.Weights.Validate(); err != nil {
		return fmt.Errorf("weights: %w", err)
	}
	if err := spec.CheckAmount(r.Config.Margin); err != nil {
		return fmt.Errorf("margin: %w", err)
	}
	for _, w := range r.Workloads {
		for _, c := range w.Cells {
			if slices.ContainsFunc(slices.Concat(c.RunNs, c.SideBySideNs, c.CompileNs), func(ns float64) bool { return ns < 0 }) {
				return fmt.Errorf("workload %q has a negative time under %s", w.Name, c.Encoding)
			}
			if c.Static.negative() || c.Dynamic != nil && min(c.Dynamic.Instructions, c.Dynamic.FrameLoads, c.Dynamic.FrameStores) < 0 {
				return fmt.Errorf("workload %q has a negative count under %s", w.Name, c.Encoding)
			}
		}
	}
	if err := errors.Join(r.Probes.validate(), r.BlindProbes.validate()); err != nil {
		return err
	}
	if r.Corpus == nil {
		return nil
	}
	for _, m := range r.Corpus.Methods {
		if m.Assembly < 0 || m.Assembly >= len(r.Corpus.Assemblies) {
			return fmt.Errorf("corpus method %q is in assembly %d of %d", m.Name, m.Assembly, len(r.Corpus.Assemblies))
		}
		if len(m.Rows) != len(r.Corpus.Arms) {
			return fmt.Errorf("corpus method %q has %d rows for %d arms", m.Name, len(m.Rows), len(r.Corpus.Arms))
		}
		if slices.ContainsFunc(m.Rows, func(row *Row) bool { return row != nil && row.negative() }) {
			return fmt.Errorf("corpus method %q has a negative count", m.Name)
		}
	}
	return nil
}

func (s Static) negative() bool {
	return slices.ContainsFunc(s.fields(), func(n *int) bool { return *n < 0 })
}
