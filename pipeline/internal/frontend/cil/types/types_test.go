package types_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/pipeline/internal/frontend/cil/bail"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/internal/frontend/corelib"
)

func open(t *testing.T, name string, image []byte) *meta.Assembly {
	assembly, err := meta.Open(name, image)
	require.NoError(t, err)
	return assembly
}

// onCoreLibrary resolves every other assembly to the core library.
func onCoreLibrary(t *testing.T) *types.Universe {
	core := open(t, "core", corelib.Image)
	return types.NewUniverse(core, func(string) *meta.Assembly { return core })
}

func TestNamesSizesSubtypesAndDispatchAgreeWithDotNet(t *testing.T) {
	path := dotnettest.Compile(t, "testdata/shapes.cs")
	want, errRun := dotnettest.SDK(t).Expected(t.Context(), path)
	image, errRead := os.ReadFile(path)
	require.NoError(t, errRun, want.Stderr)
	require.NoError(t, errRead, want.Stderr)
	require.Zero(t, want.Status, want.Stderr)
	subjects := meta.TypeDef.Token(3) // after <Module> and Program
	fields := onCoreLibrary(t).Module(open(t, path, image)).Def(subjects).Of().Fields()
	var got strings.Builder
	for _, field := range fields {
		got.WriteString(describe(field.Type(), fields) + "\n")
	}
	assert.Equal(t, strings.Split(want.Stdout, "\n"), strings.Split(got.String(), "\n"))
}

func describe(typ *types.Type, fields []*types.Field) string {
	text := fmt.Sprintf("%s takes %d, is", typ.FullName(), typ.Size())
	var get *types.Method
	for _, other := range fields {
		if !typ.IsA(other.Type()) {
			continue
		}
		text += " " + other.Name
		if other.Name == "ObjectSource" && !typ.IsInterface() {
			get = typ.Resolve(other.Type().Method("Get", 0))
		}
	}
	if get != nil {
		text += ", gets by " + get.Owner.FullName()
	}
	return text
}

// Types are compared by their addresses.
func TestATypeIsMadeOnce(t *testing.T) {
	u := onCoreLibrary(t)
	list := func(element types.Element) *types.Type {
		return u.Named("System.Collections.Generic", "List`1").Of(u.Primitive(element).VectorOf()).ArrayOf(2)
	}
	first, again, other := list(types.String), list(types.String), list(types.Object)
	if first != again || first == other {
		t.Errorf("got %p and %p for %v, and %p for %v", first, again, first, other, other)
	}
}

func TestATypeThatGrowsWithoutEndIsRefused(t *testing.T) {
	u := onCoreLibrary(t)
	err := bail.Run(func() {
		typ := u.Primitive(types.String)
		for range 1000 {
			typ = u.Named("System.Collections.Generic", "List`1").Of(typ)
		}
	})
	assert.ErrorContains(t, err, "must not grow without end")
}
