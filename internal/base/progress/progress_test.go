package progress

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestALogGetsCountsButNotEveryStep(t *testing.T) {
	var log strings.Builder
	var clock time.Time
	d := New(&log)
	d.now = func() time.Time { return clock }
	d.Stage("checking", 5)
	for range 5 {
		clock = clock.Add(logInterval / 2)
		d.Step()
	}
	d.Stage("timing", 3)
	assert.Equal(t, "checking: 0 of 5\nchecking: 2 of 5\nchecking: 4 of 5\ntiming: 0 of 3\n", log.String())
}
