package regalloc

import "ehlab/pipeline/internal/backend/mir"

// occupancy keeps a set of 64 things, such as registers, for each position. Summaries of each run
// of positions let a long span be written and read without visiting all of it.
type occupancy struct {
	// What is occupied at a position is its entry in exact, with its run's in throughout.
	exact, throughout []uint64
	runs              []uint64 // the union over each runLength positions
	areas             []uint64 // and over each runLength runs
}

const runLength = 32

func (o *occupancy) reset(end position) {
	runs := int(end)/runLength + 1
	o.exact = mir.Cleared(o.exact, int(end)+1)
	o.throughout = mir.Cleared(o.throughout, runs)
	o.runs = mir.Cleared(o.runs, runs)
	o.areas = mir.Cleared(o.areas, runs/runLength+1)
}

// runEnd is where the run that holds p ends.
func runEnd(p position) position { return p&^(runLength-1) + runLength }

func (o *occupancy) add(s span, things uint64) {
	for p := s.from; p < s.to; p = runEnd(p) {
		run := uint32(p) / runLength
		o.runs[run] |= things
		o.areas[run/runLength] |= things
		part := o.exact[p:min(runEnd(p), s.to)]
		if len(part) == runLength {
			o.throughout[run] |= things
			continue
		}
		for i := range part {
			part[i] |= things
		}
	}
}

// during is whatever is occupied at some position of spans.
func (o *occupancy) during(spans ...span) (things uint64) {
	const areaLength = runLength * runLength
	for _, s := range spans {
		for p := s.from; p < s.to; {
			run := uint32(p) / runLength
			part := o.exact[p:min(runEnd(p), s.to)]
			switch {
			case len(part) < runLength:
				things |= o.throughout[run]
				for _, here := range part {
					things |= here
				}
				p = runEnd(p)
			case run%runLength != 0 || p+areaLength > s.to:
				things |= o.runs[run]
				p += runLength
			default:
				things |= o.areas[run/runLength]
				p += areaLength
			}
		}
	}
	return things
}
