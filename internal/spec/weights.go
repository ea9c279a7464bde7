package spec

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Preferences are all that a user tells the verdict's rule.
type Preferences struct {
	Weights Weights `json:"weights"`
	// Margin is the percentage by which an encoding may cost more than the cheapest, and still be cheap.
	Margin float64 `json:"margin"`
}

// DefaultPreferences are those of exp.yaml.
var DefaultPreferences = Preferences{Weights{RunTime: 3, CodeSize: 2, CompileTime: 2}, 1}

// Weights says how much each metric counts in an encoding's cost. Only their proportions matter.
type Weights struct {
	RunTime     float64 `json:"run_time"`
	CodeSize    float64 `json:"code_size"`
	CompileTime float64 `json:"compile_time"`
}

// Validate checks that the weights can rank something.
func (w Weights) Validate() error {
	all := []float64{w.RunTime, w.CodeSize, w.CompileTime}
	for _, weight := range all {
		if err := CheckAmount(weight); err != nil {
			return err
		}
	}
	if slices.Max(all) == 0 {
		return errors.New("all are zero")
	}
	return nil
}

// CheckAmount checks one weight, or a margin.
func CheckAmount(x float64) error {
	if x < 0 || math.IsNaN(x) || math.IsInf(x, 0) {
		return fmt.Errorf("%v is not a finite number of zero or more", x)
	}
	return nil
}

// RetiredWeights are those that files of earlier releases may hold. Readers drop them, with RetiredNote.
var RetiredWeights = []string{"blind_passes", "special_cases"}

// RetiredNote tells the user what became of RetiredWeights.
const RetiredNote = "The weights blind_passes and special_cases are ignored: fragility decides among the encodings within the margin."

// OrDefault replaces weights that are all zero, as those of a file that weighed only RetiredWeights are.
func (w Weights) OrDefault() Weights {
	if w == (Weights{}) {
		return DefaultPreferences.Weights
	}
	return w
}
