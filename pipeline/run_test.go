package pipeline_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/input/irtest"
	"ehlab/pipeline"
)

func TestInterpretersClockIsPastZero(t *testing.T) {
	p := irtest.Load(t, "func @main() i32 {\n%now = call @rt.now()\n%running = cmp gt %now, 1000000000\nreturn %running\n}")
	status, err := p.Interpret(t.Context(), pipeline.InterpretOptions{})
	assert.Equal(t, 1, status)
	assert.NoError(t, err)
}

func TestHeapLimitIsChecked(t *testing.T) {
	p := irtest.Load(t, "func @main() {\nreturn\n}")
	for _, limit := range []int64{-1, pipeline.MinHeapLimit - 1, pipeline.MaxHeapLimit + 1} {
		_, err := p.Interpret(t.Context(), pipeline.InterpretOptions{HeapLimit: limit})
		assert.ErrorContains(t, err, "between 4 MiB and 256 GiB", limit)
	}
}
