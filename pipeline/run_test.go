package pipeline_test

import (
	"strings"
	"testing"

	"ehlab/pipeline"
)

func TestWithoutTraces(t *testing.T) {
	const (
		dotnet = "E: x\n   at P.F(Int32 n) in /p.cs:line 3\n--- End of stack trace from previous location ---\n   at P.Main()\nnext: " +
			"   at P.G()\n   at P.Main()\n"
		ours = "E: x\n   at P.Main()\nnext:    at P.Main()\n"
		want = "E: x\n   at ...\nnext:    at ...\n"
	)
	for _, output := range []string{dotnet, ours} {
		if got := pipeline.WithoutTraces(output); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	const plain = "   at home\n   at 5 (five) miles\nlook at P.F()\n"
	if got := pipeline.WithoutTraces(plain); got != plain {
		t.Errorf("text that is no trace became %q", got)
	}
}

func TestInterpretersClockIsPastZero(t *testing.T) {
	p := load(t, "func @main() i32 {\n%now = call @rt.now()\n%running = cmp gt %now, 1000000000\nreturn %running\n}")
	if status, err := p.Interpret(t.Context(), pipeline.InterpretOptions{}); status != 1 || err != nil {
		t.Errorf("got status %d, %v", status, err)
	}
}

func TestHeapLimitIsChecked(t *testing.T) {
	p := load(t, "func @main() {\nreturn\n}")
	for _, limit := range []int64{-1, pipeline.MinHeapLimit - 1, pipeline.MaxHeapLimit + 1} {
		_, err := p.Interpret(t.Context(), pipeline.InterpretOptions{HeapLimit: limit})
		if err == nil || !strings.Contains(err.Error(), "between 4 MiB and 256 GiB") {
			t.Errorf("a limit of %d gave %v", limit, err)
		}
	}
}
