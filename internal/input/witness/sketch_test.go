package witness

import (
	"strings"
	"testing"

	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

func TestEachDeclaredSafeguardHasAShortSketch(t *testing.T) {
	for _, encoding := range reprs.All() {
		for _, s := range eh.Declared(encoding) {
			if lines := strings.Count(Sketch(encoding.Name(), s), "\n"); lines < 1 || lines > 5 {
				t.Errorf("the sketch of %s under %s has %d lines; see the folder sketches", s, encoding.Name(), lines)
			}
		}
	}
}
