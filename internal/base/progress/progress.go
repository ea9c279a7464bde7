// Package progress shows how far a long command has got: as a bar on a terminal, and as one plain line
// for each stage anywhere else. It draws only when it is called, so it never runs beside a timed sample.
package progress

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A Display shows one stage at a time. Step may be called from several goroutines.
type Display struct {
	out      io.Writer
	terminal bool
	bar      *progressbar.ProgressBar
}

// New returns a Display that writes to out.
func New(out io.Writer) *Display {
	file, ok := out.(*os.File)
	return &Display{out: out, terminal: ok && term.IsTerminal(int(file.Fd()))}
}

// Stage ends the current stage and starts one of so many steps.
func (d *Display) Stage(title string, steps int) {
	d.Done()
	if !d.terminal {
		_, _ = fmt.Fprintln(d.out, title) // progress that cannot be shown is no reason to stop
		return
	}
	d.bar = progressbar.NewOptions(max(steps, 1),
		progressbar.OptionSetWriter(d.out), progressbar.OptionSetDescription(title), progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetRenderBlankState(true))
}

// Step counts one step of the current stage.
func (d *Display) Step() {
	if d.bar != nil {
		_ = d.bar.Add(1)
	}
}

// Done removes the bar.
func (d *Display) Done() {
	if d.bar != nil {
		_ = d.bar.Finish()
		d.bar = nil
	}
}

// Reach sets how many steps of the current stage are done.
func (d *Display) Reach(steps int) {
	if d.bar != nil {
		_ = d.bar.Set(min(steps, d.bar.GetMax()))
	}
}
