package decision

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
)

// weightRange is the most by which a weight is multiplied or divided to test a verdict.
const weightRange = 4

// Change is a weight at which the verdict differs, the other weights staying as they are.
type Change struct {
	Criterion summary.Key `json:"criterion"`
	From      float64     `json:"from"`
	To        float64     `json:"to"`
	Winner    string      `json:"winner"` // empty for "no winner"
	// Recommended is the set at that weight, best score first.
	Recommended []string `json:"recommended"`
}

func (c contest) standings(o outcome, baseline string) []Standing {
	if o.doubt == nothingWeighed {
		return nil
	}
	random := rand.New(rand.NewPCG(1, 1))
	resampled, reweighted := map[string]float64{}, map[string]float64{}
	moved := make([]float64, len(c.weights))
	for d := range stats.Draws {
		for i, w := range c.weights {
			moved[i] = w * math.Pow(weightRange, 2*random.Float64()-1)
		}
		resampled[c.leaderIn(d, c.weights)]++
		reweighted[c.leaderIn(d, moved)]++
	}
	var standings []Standing
	for _, encoding := range o.order {
		score := o.scores[encoding].Over(o.scores[baseline]).Ratio()
		behind := !slices.Contains(o.remaining, encoding)
		standings = append(standings, Standing{encoding, score, resampled[encoding] / stats.Draws, reweighted[encoding] / stats.Draws, behind})
	}
	return standings
}

// leaderIn returns the encoding that leads by minLead in resample d, or "".
func (c contest) leaderIn(d int, weights []float64) string {
	leader, best, second := "", math.Inf(1), math.Inf(1)
	for _, encoding := range c.encodings {
		var score, total float64
		for i, criterion := range c.criteria {
			score += weights[i] * criterion.resampled[encoding].Draw(d)
			total += weights[i]
		}
		score /= total
		if score < best {
			second = best
			best = score
			leader = encoding
		} else {
			second = min(second, score)
		}
	}
	if second-best < math.Log1p(minLead) {
		return ""
	}
	return leader
}

// changes moves each weight down to zero and up to a hundred times the largest, in round
// steps, and notes the first step at which each other verdict appears.
func (c contest) changes(now outcome) []Change {
	if now.doubt == nothingWeighed {
		return nil
	}
	steps := roundSteps(slices.Max(c.givenWeights()))
	var found []Change
	for i, criterion := range c.criteria {
		at, exact := slices.BinarySearch(steps, criterion.Weight)
		down, up := slices.Clone(steps[:at]), steps[at:]
		slices.Reverse(down)
		if exact {
			up = up[1:]
		}
		for _, direction := range [][]float64{down, up} {
			seen := []string{c.verdictKey(now)}
			for _, weight := range direction {
				weights := c.givenWeights()
				weights[i] = weight
				o := c.judge(inProportion(weights))
				if o.doubt != nothingWeighed && !slices.Contains(seen, c.verdictKey(o)) {
					seen = append(seen, c.verdictKey(o))
					found = append(found, Change{criterion.Key, criterion.Weight, weight, o.winner, o.remaining})
				}
			}
		}
	}
	return found
}

// verdictKey is equal for outcomes that give the same verdict.
func (c contest) verdictKey(o outcome) string {
	return fmt.Sprintf("%q", slices.Sorted(slices.Values(o.remaining)))
}

func roundSteps(largest float64) []float64 {
	steps := []float64{0}
	middle := int(math.Floor(math.Log10(largest)))
	for exponent := middle - 2; exponent <= middle+2; exponent++ {
		for _, digit := range []int{1, 2, 3, 5, 7} {
			// Parsing gives 0.3 where multiplying by 0.1 would not, and refuses what overflows.
			step, err := strconv.ParseFloat(fmt.Sprintf("%de%d", digit, exponent), 64)
			if err == nil && step <= 100*largest {
				steps = append(steps, step)
			}
		}
	}
	return slices.Compact(steps)
}

// whatIsResampled lists in words what varies from one resample to the next.
func (c contest) whatIsResampled() string {
	var things []string
	for i, criterion := range c.criteria {
		if c.weights[i] > 0 && criterion.members != "" && !slices.Contains(things, criterion.members) {
			things = append(things, criterion.members)
		}
	}
	return "the " + list(append(things, "timings"))
}
