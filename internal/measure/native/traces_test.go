package native_test

import (
	"strings"
	"testing"

	"ehlab/internal/base/child"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
)

func TestUnhandledExceptionPrintsItsTrace(t *testing.T) {
	for source, want := range map[string]string{
		"testdata/throws.cs":   "\n   at Program.Main()\n",
		"testdata/rethrows.cs": "lost\n   at Program.Origin()\n   at Program.Main()\n",
	} {
		_, program := compileCSharp(t, source)
		got := nativetest.Run(t, native.Runner{Input: native.Input{Args: []string{"no number"}}}, compile(t, program), 0)
		if got.Ending != child.Exited || got.Status != 134 || !strings.Contains(got.Stderr, want) {
			t.Errorf("%s: got %+v", source, got)
		}
	}
}
