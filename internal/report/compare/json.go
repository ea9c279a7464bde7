package compare

import (
	"encoding/json"
	"io"
)

// WriteJSON writes the whole comparison, and what the gate finds in it. No list is cut short or null.
func (c *Comparison) WriteJSON(w io.Writer, gate Gate) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Regressions []string `json:"regressions"`
		Warnings    []string `json:"warnings"`
		Broke       []string `json:"broke"`
		Mended      []string `json:"mended"`
		Missing     []string `json:"missing"`
		Totals      []Row    `json:"totals"`
		Workloads   []Row    `json:"workloads"`
	}{listed(c.Regressions(gate)), listed(c.Warnings), listed(c.Broke), listed(c.Mended), listed(c.Missing),
		listed(c.Totals), listed(c.Workloads)})
}

func listed[T any](items []T) []T { return append([]T{}, items...) }
