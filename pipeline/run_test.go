package pipeline_test

import (
	"strings"
	"testing"

	"ehlab/internal/input/irtest"
	"ehlab/pipeline"
)

func TestInterpretersClockIsPastZero(t *testing.T) {
	p := irtest.Load(t, "func @main() i32 {\n%now = call @rt.now()\n%running = cmp gt %now, 1000000000\nreturn %running\n}")
	if status, err := p.Interpret(t.Context(), pipeline.InterpretOptions{}); status != 1 || err != nil {
		t.Errorf("got status %d, %v", status, err)
	}
}

func TestHeapLimitIsChecked(t *testing.T) {
	p := irtest.Load(t, "func @main() {\nreturn\n}")
	for _, limit := range []int64{-1, pipeline.MinHeapLimit - 1, pipeline.MaxHeapLimit + 1} {
		_, err := p.Interpret(t.Context(), pipeline.InterpretOptions{HeapLimit: limit})
		if err == nil || !strings.Contains(err.Error(), "between 4 MiB and 256 GiB") {
			t.Errorf("a limit of %d gave %v", limit, err)
		}
	}
}
