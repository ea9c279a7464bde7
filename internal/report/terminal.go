package report

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"ehlab/internal/report/page"
)

// maxLackLines bounds what the terminal says of the run's weaknesses. The reports say all of it.
const maxLackLines = 3

// Terminal prints one screen, and where in dir the report is, unless dir is empty.
// It is coloured only if w is a terminal and NO_COLOR is empty.
func (r *Report) Terminal(w io.Writer, dir string) error {
	lead := r.decision.Lead
	screen := page.NewScreen(w)
	screen.Say(page.Strong, r.say("headline"))
	screen.Say("", r.say("reason"))
	for _, exclusion := range r.items("gate", lead) {
		screen.Say(page.Bad, exclusion)
	}
	if lead.Choice != "" {
		screen.Gap()
		screen.Table(verdictTable(lead))
		screen.Say(page.Quiet, r.say("key"))
		screen.Gap()
	}
	screen.Say("", r.say("way up"))
	screen.Say("", r.say("blind", "dissent"))
	screen.Say(page.Quiet, r.firstLacks())
	for _, warning := range r.raw.Warnings {
		screen.Say(page.Bad, "Warning: "+warning)
	}
	for _, note := range r.notes() {
		screen.Say("", "Note: "+note)
	}
	if err := errors.Join(append(r.errs, screen.Flush())...); err != nil || dir == "" {
		return err
	}
	// The path is never wrapped or cut, so that it can be copied.
	_, err := fmt.Fprintf(w, "Report: %s\n", page.OneLine(filepath.Join(dir, HTMLFile)))
	return err
}

// firstLacks is as many whole sentences as fit.
func (r *Report) firstLacks() string {
	lacks := r.items("lacks", r.decision.Lead)
	for len(lacks) > 1 && len(page.Wrap(strings.Join(lacks, " "))) > maxLackLines {
		lacks = lacks[:len(lacks)-1]
	}
	return strings.Join(lacks, " ")
}
