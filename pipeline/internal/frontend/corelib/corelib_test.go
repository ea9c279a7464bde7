package corelib

import (
	"bytes"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/pipeline/internal/frontend/corelib/internal/build"
)

// What the library does is tested by the programs under cases/, against .NET's output.

func TestImagesAreCurrent(t *testing.T) {
	for a, embedded := range map[build.Assembly][]byte{build.Core: Image, build.Adapter: Adapter} {
		image, err := a.Compile(t.Context(), dotnettest.SDK(t))
		require.NoError(t, err)
		if !bytes.Equal(image, embedded) {
			t.Errorf("%s is stale: run go generate ./pipeline/internal/frontend/corelib", a.File)
		}
	}
}

// A member whose signature differs from .NET's is one that no program can reach.
func TestSignaturesAreDotNets(t *testing.T) {
	sdk := dotnettest.SDK(t)
	tool := dotnettest.Compile(t, "testdata/signatures.cs")
	outcome, err := sdk.Expected(t.Context(), tool, "corelib.dll", sdk.ClassLibrary)
	require.NoError(t, err, outcome.Stderr)
	require.Zero(t, outcome.Status, outcome.Stderr)
	assert.Empty(t, outcome.Stdout, ".NET has none of these")
}

// A program would miss these silently, since it need not name them.
func TestNoTypeLacksAnOverrideOrAnInterface(t *testing.T) {
	outcome, err := dotnettest.SDK(t).Expected(t.Context(), dotnettest.Compile(t, "testdata/omissions.cs"), "corelib.dll")
	require.NoError(t, err, outcome.Stderr)
	require.Zero(t, outcome.Status, outcome.Stderr)
	// These inherit a method that gives the same results, or are handles that only compilers use.
	harmless := regexp.MustCompile(`(?m)^System\.(ValueType|MulticastDelegate|Reflection\.MemberInfo|Runtime\w+Handle) .*\n`)
	assert.Empty(t, harmless.ReplaceAllString(outcome.Stdout, ""))
	assert.NotEmpty(t, outcome.Stdout)
}
