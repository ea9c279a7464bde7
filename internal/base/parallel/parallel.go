// Package parallel spreads work over the cores. Callers give each index a slot of its own to fill, so
// that results do not depend on how many cores there are.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work with 0 to n-1. It hands out no more indexes once ctx is cancelled or a call has
// failed, and returns the error of the lowest index.
func For(ctx context.Context, n int, work func(i int) error) error {
	errs := make([]error, n)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if errs[i] = work(i); errs[i] != nil {
					next.Store(int64(n))
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}
