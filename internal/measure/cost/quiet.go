package cost

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// garbageBytes is the least that is allocated before Settle collects it.
	garbageBytes = 48 << 20
	// ceilingBytes is where the collector steps in after all, when one sample allocates that much.
	ceilingBytes = 1500 << 20
)

// LimitAbove is a limit on memory that is never so close to what is live that the collector would run all the time.
func LimitAbove(least int64, timesLive float64) int64 {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return max(least, int64(timesLive*float64(live[0].Value.Uint64())))
}

// Quiet keeps Go's collector from running beside a timed sample, by running it between samples instead.
type Quiet struct {
	percent   int
	limit     int64
	collected uint64 // the bytes ever allocated, at the last collection
}

// BeginQuiet turns the collector off until End.
func BeginQuiet() *Quiet {
	q := &Quiet{percent: debug.SetGCPercent(-1), limit: debug.SetMemoryLimit(LimitAbove(ceilingBytes, 3))}
	q.Settle()
	return q
}

// Settle collects garbage if there is much of it. Call it before each sample.
func (q *Quiet) Settle() {
	heap := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	// A collection costs in proportion to what is live, so a large heap waits for more garbage.
	if now := heap[0].Value.Uint64(); now-q.collected > max(garbageBytes, heap[1].Value.Uint64()) {
		runtime.GC()
		q.collected = now
	}
}

// End turns the collector on again.
func (q *Quiet) End() {
	debug.SetGCPercent(q.percent)
	debug.SetMemoryLimit(q.limit)
}
