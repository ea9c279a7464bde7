package stats

import "math"

// The functions here treat the members of a total, such as workloads or probes, as a sample of
// those that could have been chosen. Each resample draws as many again, with replacement. Lists of
// one length with the same key get the same draws, so what all encodings share cancels in a ratio.

// ResampleGeomean is the geometric mean of one or more members, each with its own uncertainty.
func ResampleGeomean(members []Estimate, key string) Estimate {
	mean := Geomean(members)
	mean.draws = make([]float64, Draws)
	random := seeded(key, len(members))
	for d := range mean.draws {
		var sum float64
		for range members {
			sum += members[random.IntN(len(members))].Draw(d)
		}
		mean.draws[d] = sum / float64(len(members))
	}
	return mean
}

// maxBlocks bounds the number of blocks that ResampleSum draws from.
const maxBlocks = 200

// ResampleSum is the sum of one or more counts, or 1 if that is less. It draws blocks of
// neighbours, because the methods of one type or library resemble each other.
func ResampleSum(counts []float64, key string) Estimate {
	blocks := make([]float64, min(len(counts), maxBlocks))
	var total float64
	for i, count := range counts {
		blocks[i*len(blocks)/len(counts)] += count
		total += count
	}
	e := Estimate{log: math.Log(max(1, total)), draws: make([]float64, Draws)}
	random := seeded(key, len(blocks))
	for d := range e.draws {
		var sum float64
		for range blocks {
			sum += blocks[random.IntN(len(blocks))]
		}
		e.draws[d] = math.Log(max(1, sum))
	}
	return e
}
