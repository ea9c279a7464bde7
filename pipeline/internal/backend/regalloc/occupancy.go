package regalloc

import "ehlab/pipeline/internal/backend/mir"

// occupancy keeps a set of 64 things, such as registers, for each position. A summary of each run
// of positions lets a long span be read without visiting all of it.
type occupancy struct {
	exact []uint64 // by position
	runs  []uint64 // the union over each runLength positions
	areas []uint64 // and over each runLength runs
}

const (
	runLength  = 32
	areaLength = runLength * runLength
)

func (o *occupancy) reset(end position) {
	o.exact = mir.Cleared(o.exact, int(end)+1)
	o.runs = mir.Cleared(o.runs, int(end)/runLength+1)
	o.areas = mir.Cleared(o.areas, int(end)/areaLength+1)
}

func (o *occupancy) add(s span, things uint64) {
	for p := s.from; p < s.to; p++ {
		o.exact[p] |= things
	}
	for run := s.from / runLength; run*runLength < s.to; run++ {
		o.runs[run] |= things
		o.areas[run/runLength] |= things
	}
}

// during is whatever is occupied at some position of spans.
func (o *occupancy) during(spans ...span) (things uint64) {
	for _, s := range spans {
		for p := s.from; p < s.to; {
			switch {
			case p%runLength != 0 || p+runLength > s.to:
				things |= o.exact[p]
				p++
			case p%areaLength != 0 || p+areaLength > s.to:
				things |= o.runs[p/runLength]
				p += runLength
			default:
				things |= o.areas[p/areaLength]
				p += areaLength
			}
		}
	}
	return things
}
