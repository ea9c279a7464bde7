package cost

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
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
	collected atomic.Uint64 // the bytes ever allocated, at the last collection
	// sampling is held for reading by each sample, and for writing by a collection.
	sampling sync.RWMutex
}

// BeginQuiet turns the collector off until End.
func BeginQuiet() *Quiet {
	q := &Quiet{percent: debug.SetGCPercent(-1), limit: debug.SetMemoryLimit(LimitAbove(ceilingBytes, 1.7))}
	q.Settle()
	return q
}

// Settle collects garbage if there is much of it. Call it before each sample.
func (q *Quiet) Settle() {
	if _, isDue := q.garbage(); !isDue {
		return
	}
	q.sampling.Lock()
	defer q.sampling.Unlock()
	if allocated, isDue := q.garbage(); isDue {
		runtime.GC()
		q.collected.Store(allocated)
	}
}

// garbage lets a large heap wait for more, since a collection costs in proportion to what is live.
func (q *Quiet) garbage() (allocated uint64, isDue bool) {
	collected := q.collected.Load()
	heap := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	allocated = heap[0].Value.Uint64()
	return allocated, allocated-collected > max(garbageBytes, heap[1].Value.Uint64()/3)
}

// during is Settle and then a sample, for samples on several goroutines: no collection starts until all have paused.
func (q *Quiet) during(sample func() error) error {
	q.Settle()
	q.sampling.RLock()
	defer q.sampling.RUnlock()
	return sample()
}

// End turns the collector on again.
func (q *Quiet) End() {
	debug.SetGCPercent(q.percent)
	debug.SetMemoryLimit(q.limit)
}
