package graph

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/input/specimen"
	"ehlab/pipeline/eh"
	"ehlab/reprs/backedge"
	"ehlab/reprs/factored"
	"ehlab/reprs/unwindedge"
)

func TestEachKindOfEdgeIsDrawnAsItself(t *testing.T) {
	// The specimen's try makes two calls, in one block.
	for _, c := range []struct {
		encoding                eh.Encoding
		guards, unwind, virtual int
	}{
		{backedge.Encoding{}, 1, 0, 2},
		{factored.Encoding{}, 0, 0, 1},
		{unwindedge.Encoding{}, 0, 2, 0},
	} {
		f, err := specimen.Parse(specimen.Encoded(c.encoding))
		require.NoError(t, err)
		svg, err := Sketch(f).File()
		require.NoError(t, err)
		var dot strings.Builder
		require.NoError(t, DOT(&dot, "f", []Titled{{"title", New(f)}}))
		for part, want := range map[string]int{
			`class="scope try"`: 1, `class="scope finally"`: 1, ">guard</text>": c.guards,
			`class="edge unwind"`: c.unwind, "style=bold": c.unwind,
			`class="edge virtual"`: c.virtual, "style=dashed": c.virtual,
		} {
			if got := strings.Count(string(svg)+dot.String(), part); got != want {
				t.Errorf("%s: %s occurs %d times, want %d", c.encoding.Name(), part, got, want)
			}
		}
	}
}
