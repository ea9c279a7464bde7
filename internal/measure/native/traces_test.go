package native_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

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
		assert.Equal(t, child.Exited, got.Ending, source)
		assert.Equal(t, 134, got.Status, source)
		assert.Contains(t, got.Stderr, want, source)
	}
}
