package experiment

import (
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/internal/spec"
)

// The verdict reads only the most realistic workloads of a run, so those get all the rounds. The others are only
// shown, and get enough for an interval.
const (
	shownShare       = 3
	leastShownRounds = 5
)

func (e *Experiment) shownRounds() int {
	return min(e.Samples, max(leastShownRounds, e.Samples/shownShare))
}

// compileRounds is for the workloads. Where there is a corpus, it decides compile time in their stead.
func (e *Experiment) compileRounds() int {
	if e.corpus != nil && len(e.corpus.Methods) > 0 {
		return e.shownRounds()
	}
	return e.Samples
}

// A standing orders workloads as the summary's bases do, the most realistic first.
type standing func(*subject) int

var realism = map[spec.Kind]int{spec.Libraries: 0, spec.User: 1, spec.Realistic: 1, spec.Stress: 2, spec.Control: 3}

func compileStanding(s *subject) int { return realism[s.Kind] }

// runStanding puts a workload that mostly throws after the calm ones of its kind.
func runStanding(s *subject) int {
	if s.Throwing && s.Kind != spec.Libraries {
		return 2*realism[s.Kind] + 1
	}
	return 2 * realism[s.Kind]
}

// takingPart lists the workloads that are sampled in a round. A user's own are in all.
func (e *Experiment) takingPart(round int, of standing) []*subject {
	timed := lists.Filter(e.subjects, func(s *subject) bool { return s.broken == "" })
	if len(timed) == 0 || round < e.shownRounds() {
		return timed
	}
	best := of(slices.MinFunc(timed, func(a, b *subject) int { return of(a) - of(b) }))
	return slices.DeleteFunc(timed, func(s *subject) bool { return of(s) != best && s.Kind != spec.User })
}

// countTurns is how often takingPart lists a workload, over all rounds.
func (e *Experiment) countTurns(of standing) (turns int) {
	for round := range e.Samples {
		turns += len(e.takingPart(round, of))
	}
	return turns
}
