package turns

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/pipeline"
)

// compile plays a pipeline of fold, promote and fold again, given each pass's running total.
func compile(firstFold, promote, bothFolds int) []Count {
	var log Recorder
	turn := func(pass, what string, total int) {
		log.Observe(pipeline.Snapshot{Func: "f", Pass: pass, Achieved: []pipeline.Achievement{{What: what, N: total}}})
	}
	log.Observe(pipeline.Snapshot{Func: "f", Pass: pipeline.InputStage})
	turn("fold", "instructions folded", firstFold)
	turn("promote", `"reads" promoted`, promote)
	turn("fold", "instructions folded", bothFolds)
	return Parse(log.text())
}

func TestALaterTurnIsNotBlamedOnTheFirst(t *testing.T) {
	got := Gaps([][]Count{compile(2, 0, 2), compile(2, 3, 6)})
	want := []Gap{
		{Counter{2, "promote", `"reads" promoted`}, []int{0, 3}},
		{Counter{3, "fold", "instructions folded"}, []int{0, 4}},
	}
	assert.Equal(t, want, got)
}

func TestTidyingIsNoGap(t *testing.T) {
	tidy := Counter{1, "simplify", "blocks removed"}
	decide := Counter{1, "simplify", "branches decided"}
	got := Gaps([][]Count{{{tidy, 5}, {decide, 1}}, {{tidy, 9}, {decide, 2}}})
	assert.Equal(t, []Gap{{decide, []int{1, 2}}}, got)
}
