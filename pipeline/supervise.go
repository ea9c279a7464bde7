package pipeline

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"ehlab/pipeline/pass"
)

// supervisor knows which method of the encoding is running, so that one that panics or never ends can be named.
type supervisor struct {
	running atomic.Pointer[string] // the method; each call has a pointer of its own
}

// call leaves the call on record if it panics.
func (s *supervisor) call(method string, run func()) {
	s.running.Store(&method)
	run()
	s.running.Store(nil)
}

// blame says that a panic was the encoding's, if one of its methods is running.
func (s *supervisor) blame(encoding string, crash error) error {
	if method := s.running.Load(); method != nil {
		return fmt.Errorf("the encoding %s panicked in %s: %w", encoding, *method, crash)
	}
	return crash
}

// overruns maps an encoding's name to the error of its first call that did not end. Go cannot stop
// a goroutine, so each further try might cost another core.
var overruns sync.Map

// watch runs work on a goroutine of its own, and gives it up once a call of the encoding has taken too long.
func (s *supervisor) watch(encoding, function string, work func()) (overrun error) {
	if earlier, ok := overruns.Load(encoding); ok {
		return earlier.(error)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	// Looks are counted, and not the time, so that a process which was stopped for a while blames nobody.
	const looks = 10
	ticker := time.NewTicker(pass.DefaultLimit / looks)
	defer ticker.Stop()
	var method *string
	for seen := 0; seen <= looks; seen++ {
		select {
		case <-done:
			return nil
		case <-ticker.C:
		}
		if now := s.running.Load(); now == nil || now != method {
			method = now
			seen = 0
		}
	}
	overrun = fmt.Errorf("the encoding %s did not end %s within %v, on %s", encoding, *method, pass.DefaultLimit, function)
	overruns.Store(encoding, overrun)
	return overrun
}
