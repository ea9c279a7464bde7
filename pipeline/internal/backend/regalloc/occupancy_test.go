package regalloc

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOccupancyAgreesWithAPlainTable(t *testing.T) {
	const end = 3*runLength*runLength + 7
	random := rand.New(rand.NewPCG(1, 1))
	randomSpan := func() span {
		from := random.Int32N(end)
		longest := int32(1) << random.IntN(13)
		return span{position(from), position(min(from+1+random.Int32N(longest), end))}
	}
	var o occupancy
	for range 20 {
		o.reset(end)
		var plain [end]uint64
		for thing := range 64 {
			s := randomSpan()
			o.add(s, 1<<thing)
			for p := s.from; p < s.to; p++ {
				plain[p] |= 1 << thing
			}
		}
		for range 500 {
			s := randomSpan()
			var want uint64
			for _, things := range plain[s.from:s.to] {
				want |= things
			}
			require.Equal(t, want, o.during(s), "during %v", s)
		}
	}
}
