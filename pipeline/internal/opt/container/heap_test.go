package container

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestHeapGivesItsLeastItem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var heap MinHeap
	var sorted []int32
	for range 5000 {
		if len(sorted) == 0 || random.IntN(5) < 3 {
			x := random.Int32N(100)
			heap.Push(x)
			at, _ := slices.BinarySearch(sorted, x)
			sorted = slices.Insert(sorted, at, x)
			continue
		}
		require.Equal(t, sorted[0], heap.Pop())
		sorted = sorted[1:]
	}
}
