package meta_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
)

// MethodSpec is stored after nearly all other tables, so it is found only if their rows are sized rightly.
// The first file is a ReadyToRun image with wide indexes, and the second plain IL with narrow ones.
func TestTablesAgreeWithAnotherReader(t *testing.T) {
	sdk := dotnettest.SDK(t)
	reader := dotnettest.Compile(t, "testdata/rows.cs")
	for _, file := range []string{filepath.Join(sdk.ClassLibrary, "System.Private.CoreLib.dll"), reader} {
		want, err := sdk.Expected(t.Context(), reader, file)
		require.NoError(t, err, want.Stderr)
		require.Zero(t, want.Status, want.Stderr)
		assert.Equal(t, want.Stdout, listRows(t, file))
	}
}

func listRows(t *testing.T, file string) string {
	image, err := os.ReadFile(file)
	require.NoError(t, err)
	a, err := meta.Open(file, image)
	require.NoError(t, err)
	var text strings.Builder
	for row := 1; row <= a.Rows(meta.MethodDef); row++ {
		fmt.Fprintln(&text, a.Int(meta.MethodRVA, row), a.Int(meta.MethodSignature, row))
	}
	for row := 1; row <= a.Rows(meta.MethodSpec); row++ {
		fmt.Fprintln(&text, uint32(a.Ref(meta.MethodSpecMethod, row)), a.Int(meta.MethodSpecArguments, row))
	}
	return text.String()
}

func TestDecodeExpandsShortFormsAndTargets(t *testing.T) {
	body := meta.Body{Code: []byte{
		0x15,       // ldc.i4.m1
		0x1F, 0x80, // ldc.i4.s -128
		0xFE, 0x0C, 0x01, 0x01, // ldloc 257
		0x2B, 0xF7, // br.s 0
		0x45, 1, 0, 0, 0, 0xEF, 0xFF, 0xFF, 0xFF, // switch (1)
	}}
	want := []meta.Instruction{
		{Op: meta.LdcI4, Arg: -1}, {Op: meta.LdcI4, Offset: 1, Arg: -128}, {Op: meta.Ldloc, Offset: 3, Arg: 257},
		{Op: meta.Br, Offset: 7}, {Op: meta.Switch, Offset: 9, Arg: 1},
	}
	assert.Equal(t, want, body.Decode(nil))
	assert.Equal(t, 1, body.SwitchTarget(want[4], 0))
	for _, code := range [][]byte{{0x24}, {0xFE}, {0xFE, 0xFF}, {0x20, 1}, {0x45, 0xFF, 0xFF, 0xFF, 0xFF}} {
		if bail.Run(func() { (&meta.Body{Code: code}).Decode(nil) }) == nil {
			t.Errorf("% x is decoded", code)
		}
	}
}
