package native

import (
	"cmp"
	"context"
	"os"
	"sync"
)

// RunSideBySide starts all the entries at once on one of Cores, where the kernel gives them turns of a few
// milliseconds, and times only each one's own turns. A slow spell of the machine then falls on all alike.
func (r Runner) RunSideBySide(ctx context.Context, core int, entries []Entry) ([]Run, error) {
	gate, latch, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer gate.Close()

	runs := make([]Run, len(entries))
	errs := make([]error, len(entries))
	var waiting, running sync.WaitGroup
	for i, entry := range entries {
		waiting.Add(1)
		running.Go(func() {
			atGate := sync.OnceFunc(waiting.Done)
			defer atGate() // if it never starts
			var pinErr error
			runs[i], errs[i] = r.run(ctx, entry, gate, func(pid int) {
				pinErr = pin(pid, core)
				atGate()
				waiting.Wait() // the time limit must not run while the others are linked
			})
			errs[i] = cmp.Or(errs[i], pinErr)
		})
	}
	waiting.Wait()
	err = latch.Close()
	running.Wait()
	return runs, cmp.Or(err, cmp.Or(errs...))
}
