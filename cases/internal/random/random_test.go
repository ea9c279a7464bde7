package random

import (
	"math/rand/v2"
	"testing"
)

// A method that fails in a batch must be the same when it is generated alone.
func TestAMethodDependsOnlyOnItsSeed(t *testing.T) {
	for _, language := range Languages {
		batch := language.Generate(0, 8).Methods
		if alone := language.Generate(7, 1).Methods["M7"]; alone != batch["M7"] || alone == "" {
			t.Errorf("%s: alone\n%s\nin a batch\n%s", language.Name, alone, batch["M7"])
		}
	}
}

func TestVariablesAndDepthDecideWhatIsChosen(t *testing.T) {
	rules := parse(`
start:
  @[x=outer] @hides,$x,@+sets$y
    @[-x] @picks
hides:
  @[x=inner] $x
sets:
  @[y=kept]
picks:
  needs $x
  * too deep
  left
`)
	for seed := range uint64(20) {
		e := expander{rules: rules, random: rand.New(rand.NewPCG(seed, 0)), maxDepth: 1}
		if got, want := e.expand("start", variables{}, 1), "inner,outer,kept\nleft"; got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}
