package spec

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Weights says how much each criterion counts in the ranking. Only their proportions matter.
type Weights struct {
	RunTime      float64 `json:"run_time"`
	CodeSize     float64 `json:"code_size"`
	CompileTime  float64 `json:"compile_time"`
	BlindPasses  float64 `json:"blind_passes"`
	SpecialCases float64 `json:"special_cases"`
}

// Validate checks that the weights can rank something.
func (w Weights) Validate() error {
	all := []float64{w.RunTime, w.CodeSize, w.CompileTime, w.BlindPasses, w.SpecialCases}
	for _, weight := range all {
		if weight < 0 || math.IsNaN(weight) || math.IsInf(weight, 0) {
			return fmt.Errorf("weights: %v is not a finite number of zero or more", weight)
		}
	}
	if slices.Max(all) == 0 {
		return errors.New("weights: all are zero")
	}
	return nil
}
