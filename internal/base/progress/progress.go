// Package progress shows how far a long command has got: as a bar on a terminal, and anywhere else as a line with a count
// for each stage and then every few seconds. It draws only when it is called, so it keeps no core from a timed sample.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// logInterval is the least time between two lines of one stage.
const logInterval = 5 * time.Second

// A Display shows one stage at a time. Step and Reach may be called from several goroutines.
type Display struct {
	out      io.Writer
	terminal bool
	now      func() time.Time

	mu          sync.Mutex
	title       string // empty between stages
	done, steps int
	logged      time.Time
	bar         *progressbar.ProgressBar
}

// New returns a Display that writes to out.
func New(out io.Writer) *Display {
	file, ok := out.(*os.File)
	return &Display{out: out, terminal: ok && term.IsTerminal(int(file.Fd())), now: time.Now}
}

// Stage ends the current stage and starts one of so many steps.
func (d *Display) Stage(title string, steps int) {
	d.Done()
	d.title, d.done, d.steps = title, 0, steps
	if !d.terminal {
		d.log()
		return
	}
	d.bar = progressbar.NewOptions(max(steps, 1),
		progressbar.OptionSetWriter(d.out), progressbar.OptionSetDescription(title), progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetRenderBlankState(true))
}

// Step counts one step of the current stage.
func (d *Display) Step() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.show(d.done + 1)
}

// Reach sets how many steps of the current stage are done.
func (d *Display) Reach(steps int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.show(steps)
}

// show and log drop errors: progress that cannot be shown is no reason to stop.
func (d *Display) show(done int) {
	d.done = min(done, d.steps)
	switch {
	case d.bar != nil:
		_ = d.bar.Set(d.done)
	case d.title != "" && d.now().Sub(d.logged) >= logInterval:
		d.log()
	}
}

func (d *Display) log() {
	d.logged = d.now()
	_, _ = fmt.Fprintf(d.out, "%s: %d of %d\n", d.title, d.done, d.steps)
}

// Done ends the current stage, and removes its bar.
func (d *Display) Done() {
	d.title = ""
	if d.bar != nil {
		_ = d.bar.Finish()
		d.bar = nil
	}
}
