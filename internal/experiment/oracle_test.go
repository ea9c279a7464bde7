package experiment

import (
	"testing"

	"ehlab/internal/base/child"
	"ehlab/internal/results"
)

func TestOracle(t *testing.T) {
	for _, c := range []struct {
		oracle oracle
		run    child.Result
		want   string
	}{
		{oracle{Output: "a\nb\n"}, child.Result{Stdout: "a\nb\n"}, ""},
		{oracle{Output: "a\nb\n"}, child.Result{Stdout: "a\n"}, `line 2 of the output is "", but should be "b"`},
		{oracle{Output: "a\n"}, child.Result{Stdout: "a\nb\n"}, `line 2 of the output is "b", but should be ""`},
		{oracle{Status: 3}, child.Result{}, "the exit status is 0, but should be 3"},
		{oracle{Output: "1 ms"}, child.Result{Stdout: "20 ms"}, `line 1 of the output is "20 ms", but should be "1 ms"`},
		{oracle{Output: "1 ms", Clocked: true}, child.Result{Stdout: "20.5 ms"}, ""},
		{oracle{Output: "1 ms", Clocked: true}, child.Result{Stdout: "1 s"}, `line 1 of the output is "1 s", but should be "1 ms"`},
		{oracle{Output: "7   1,200 ms|", Clocked: true}, child.Result{Stdout: "7      20 ms|"}, ""},
		{oracle{Output: "E\n   at P.F(Int32 n) in /p.cs:line 3\n--- End of stack trace from previous location ---\n   at " +
			"P.Main()\nnext", Traced: true},
			child.Result{Stdout: "E\n   at P.Main()\nnext"}, ""},
		{oracle{Output: "Trace: at P.F()\n   at P.Main()", Traced: true}, child.Result{Stdout: "Trace: at P.Main()"}, ""},
		{oracle{Output: "look at P.F()"}, child.Result{Stdout: "look at P.G()"},
			`line 1 of the output is "look at P.G()", but should be "look at P.F()"`},
		{oracle{Output: "at 5 (a)", Traced: true}, child.Result{Stdout: "at 6 (a)"},
			`line 1 of the output is "at 6 (a)", but should be "at 5 (a)"`},
	} {
		if status, detail := c.oracle.judge(c.run); detail != c.want || (status == results.OK) != (c.want == "") {
			t.Errorf("%+v judges %+v as %s: %s; want %q", c.oracle, c.run, status, detail, c.want)
		}
	}
}
