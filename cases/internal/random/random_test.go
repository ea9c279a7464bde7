package random

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A method that fails in a batch must be the same when it is generated alone.
func TestAMethodDependsOnlyOnItsSeed(t *testing.T) {
	for _, language := range Languages {
		batch := language.Generate(0, 8).Methods
		alone := language.Generate(7, 1).Methods["M7"]
		assert.Equal(t, batch["M7"], alone, language.Name)
		assert.NotEmpty(t, alone, language.Name)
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
		require.Equal(t, "inner,outer,kept\nleft", e.expand("start", variables{}, 1))
	}
}
