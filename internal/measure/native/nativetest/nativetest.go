// Package nativetest runs the native code of tests, or skips them on a machine that cannot.
package nativetest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ehlab/internal/base/child"
	"ehlab/internal/measure/native"
	"ehlab/pipeline"
)

// limits stop only a program that has gone wrong.
var limits = child.Limits{Time: 5 * time.Minute, OutputBytes: 64 << 20}

// Need skips a test unless this machine runs native code.
func Need(t testing.TB) {
	t.Helper()
	if !pipeline.CanRunNative {
		t.Skip("native code needs linux/amd64")
	}
}

// Run runs a build in the layout that shuffle seeds. It gives runner its folder and its limits.
func Run(t testing.TB, runner native.Runner, build *pipeline.Build, shuffle uint64) native.Run {
	t.Helper()
	Need(t)
	runner.Scratch, runner.Limits = t.TempDir(), limits
	run, err := runner.Run(t.Context(), build, shuffle)
	require.NoError(t, err)
	return run
}

// Link writes a build's executable, and returns its path.
func Link(t testing.TB, build *pipeline.Build, o pipeline.LinkOptions) string {
	t.Helper()
	image, err := build.Link(o)
	require.NoError(t, err)
	path, err := native.WriteTemp(t.TempDir(), image)
	require.NoError(t, err)
	return path
}

// Execute runs an executable as a user would, measuring nothing.
func Execute(t testing.TB, path string) child.Result {
	t.Helper()
	Need(t)
	result, err := native.Execute(t.Context(), path, limits)
	require.NoError(t, err)
	return result
}
