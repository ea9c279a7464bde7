package specimen

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/reprs"
)

func TestEachEncodingHasItsOwnGraph(t *testing.T) {
	seen := map[string]string{}
	for _, encoding := range reprs.All() {
		text := Encoded(encoding)
		f, err := Parse(text)
		if err != nil {
			t.Fatalf("%s: %v in\n%s", encoding.Name(), err, text)
		}
		assert.Equal(t, text, f.String(), encoding.Name())
		text += Later(encoding)
		assert.Empty(t, seen[text], encoding.Name())
		seen[text] = encoding.Name()
	}
}
