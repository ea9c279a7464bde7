package child

import (
	"context"
	"time"
)

// WithPatience is context.WithTimeout, except that the time for which the lab is suspended does not count.
// When the limit is reached, the context's cause is context.DeadlineExceeded.
func WithPatience(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	patient, cancel := context.WithCancelCause(ctx)
	go func() {
		if exhausts(patient, limit, func(passed time.Duration) time.Duration { return passed }) {
			cancel(context.DeadlineExceeded)
		}
	}()
	return patient, func() { cancel(nil) }
}

// exhausts waits until ctx ends or the limit is used up, and reports the latter. It looks often, and asks charge
// how much of the time since it last did is to count. A look that comes late was held up, and counts as on time.
func exhausts(ctx context.Context, limit time.Duration, charge func(passed time.Duration) time.Duration) bool {
	interval := min(max(limit/10, time.Millisecond), 100*time.Millisecond)
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for spent := time.Duration(0); spent < limit; {
		select {
		case <-ctx.Done():
			return false
		case <-ticker.C:
			spent += charge(interval)
		}
	}
	return true
}

// leastShare is the part of its time that a process is charged even if it gets no processor, so that it ends some day.
const leastShare = 50

// ownTime charges a process for running and for waiting by its own choice. It is not charged while it waits for a
// processor or is stopped.
func ownTime(pid int) func(time.Duration) time.Duration {
	var before time.Duration
	return func(passed time.Duration) time.Duration {
		used, waits := progress(pid)
		if waits {
			before = used
			return passed
		}
		charged := min(used-before, passed)
		before += charged
		return max(charged, passed/leastShare)
	}
}
