package cost

import (
	"math"
	"slices"
	"sync"

	"ehlab/pipeline/ir"
)

// A shared machine has spells of some milliseconds in which everything takes 40% longer. One that hits a single turn would move a mean
// of twelve rounds by 3%. So a turn is taken again if its pace is far from that of the others of its batch. A pace is the turn's time
// over the best that the same compiler has had on the same functions, so an encoding that is always slow is never taken again for it.
const (
	paceTolerance = 0.05
	mostRetakes   = 2
)

// bests holds a series' least time for each function. Rounds on several cores share it.
type bests struct {
	mu sync.Mutex
	ns map[*ir.Func]float64
}

// takeUndisturbed takes each turn, and leaves in its jobs the last take.
func (field Field) takeUndisturbed(turns []turn, take func(turn) error) error {
	paces := make([]float64, len(turns))
	for i, t := range turns {
		if err := take(t); err != nil {
			return err
		}
		paces[i] = field.pace(t)
	}
	usual := slices.Sorted(slices.Values(paces))[len(paces)/2]
	for range mostRetakes {
		for i, t := range turns {
			// A pace is NaN in the first round, which compares as false.
			if math.Abs(math.Log(paces[i]/usual)) > paceTolerance {
				if err := take(t); err != nil {
					return err
				}
				paces[i] = field.pace(t)
			}
		}
	}
	for _, j := range slices.Concat(turns...) {
		field[j.series[0]].bests.improve(j.f, j.ns)
	}
	return nil
}

// pace is NaN unless each of the turn's functions has been timed before.
func (field Field) pace(t turn) float64 {
	var taken, best float64
	for _, j := range t {
		taken += j.ns
		best += field[j.series[0]].bests.of(j.f)
	}
	return taken / best
}

func (b *bests) of(f *ir.Func) float64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	if ns, known := b.ns[f]; known {
		return ns
	}
	return math.NaN()
}

func (b *bests) improve(f *ir.Func, ns float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if best, known := b.ns[f]; !known || ns < best {
		b.ns[f] = ns
	}
}

// startBests gives the series that have none an empty record.
func (field Field) startBests() {
	for _, s := range field {
		if s.bests == nil {
			s.bests = &bests{ns: map[*ir.Func]float64{}}
		}
	}
}
