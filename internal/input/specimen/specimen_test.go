package specimen

import (
	"testing"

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
		if f.String() != text {
			t.Errorf("%s: the graph\n%s\nreads back as\n%s", encoding.Name(), text, f)
		}
		text += Later(encoding)
		if other := seen[text]; other != "" {
			t.Errorf("the specimen does not tell %s from %s", encoding.Name(), other)
		}
		seen[text] = encoding.Name()
	}
}
