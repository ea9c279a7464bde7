package fuzz

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"ehlab/internal/measure/cost"
	"ehlab/pipeline"
	"ehlab/pipeline/pass"
)

// Behaviour is what one run of a program showed.
type Behaviour struct {
	Output string
	Status int
	// Stopped says why the program did not exit by itself, and is empty if it did.
	Stopped string
}

// describe puts b on one line, starting shortly before the first line of output that other lacks.
func (b Behaviour) describe(other Behaviour) string {
	const lead, shown = 3, 8
	lines, others := strings.Fields(b.Output), strings.Fields(other.Output)
	same := 0
	for same < min(len(lines), len(others)) && lines[same] == others[same] {
		same++
	}
	from := max(0, same-lead)
	to := min(len(lines), from+shown)
	text := strings.ToValidUTF8(strings.Join(lines[from:to], " "), "?")
	if from > 0 {
		text = "... " + text
	}
	if to < len(lines) {
		text += " ..."
	}
	if text = "prints " + text; len(lines) == 0 {
		text = "prints nothing"
	}
	if b.Stopped != "" {
		return text + ", " + b.Stopped
	}
	return fmt.Sprintf("%s, exits with %d", text, b.Status)
}

// Verdict compares a compiled program with the interpreter.
type Verdict struct {
	Expected Behaviour
	// Actual is nil if the program could not be compiled, or this host cannot run it.
	Actual *Behaviour
	// Complaint is the error of a checker, or of the compiler itself.
	Complaint error
}

// WrongOutput reports whether the compiled program ran, and behaved differently.
func (v Verdict) WrongOutput() bool { return v.Actual != nil && *v.Actual != v.Expected }

// Failed reports whether there is wrong output or a complaint.
func (v Verdict) Failed() bool { return v.WrongOutput() || v.Complaint != nil }

// Describe gives both outcomes, on one line each. Wrong output goes before a complaint.
func (v Verdict) Describe() (expected, actual string) {
	switch {
	case v.Complaint != nil && !v.WrongOutput():
		return v.Expected.describe(Behaviour{}), cost.Headline(v.Complaint)
	case v.Actual == nil:
		return v.Expected.describe(Behaviour{}), "was not run"
	}
	return v.Expected.describe(*v.Actual), v.Actual.describe(v.Expected)
}

// Judge interprets a program in text IR, compiles it with the checkers on, and runs it even if
// they complain. An error means that there is no verdict.
func Judge(ctx context.Context, text string, s Setup) (Verdict, error) {
	if err := s.validate(); err != nil {
		return Verdict{}, err
	}
	return judge{Setup: s, checks: checkEachPass, patience: Patience}.judgeText(ctx, text)
}

// JudgeUnchecked is Judge without the checkers, and with ShortPatience.
func JudgeUnchecked(ctx context.Context, text string, s Setup) (Verdict, error) {
	return judge{Setup: s, patience: ShortPatience}.judgeText(ctx, text)
}

func (j judge) judgeText(ctx context.Context, text string) (Verdict, error) {
	program, err := load(text)
	if err != nil {
		return Verdict{}, err
	}
	expected, err := Interpret(ctx, program, pipeline.InterpretOptions{})
	if err != nil {
		return Verdict{}, err
	}
	return j.verdict(ctx, program, expected)
}

// A generated program runs for about a millisecond.
const (
	// Patience is the processor time after which a program counts as never ending.
	Patience = time.Second
	// ShortPatience serves where many programs may hang, as in a reduction.
	ShortPatience = 40 * time.Millisecond
	stepLimit     = 20_000_000
	outputLimit   = 1 << 20
)

const timedOut = "does not end"

type judge struct {
	Setup
	checks   checks
	patience time.Duration
}

// checks says how closely the checkers watch a compilation.
type checks uint8

const (
	unchecked checks = iota
	checkResult
	checkEachPass
)

func (j judge) verdict(ctx context.Context, p *pipeline.Program, expected Behaviour) (Verdict, error) {
	v := Verdict{Expected: expected}
	executable, err := j.build(p, j.checks)
	v.Complaint = err
	if err != nil && j.checks != unchecked && !v.Overran() {
		executable, err = j.build(p, unchecked)
	}
	if err != nil || !pipeline.CanRunNative {
		return v, nil
	}
	actual, err := Execute(ctx, executable, j.patience)
	if err != nil {
		return v, err
	}
	v.Actual = &actual
	return v, nil
}

// overrun tells whether the complaint is of an added pass that did not end.
func (v Verdict) overrun() (pass.Overrun, bool) { return errors.AsType[pass.Overrun](v.Complaint) }

// Untried reports whether an added pass was not even started, having not ended on another program.
func (v Verdict) Untried() bool {
	overrun, _ := v.overrun()
	return overrun.Earlier
}

// Overran reports whether an added pass did not end, on this program or on another.
func (v Verdict) Overran() bool {
	_, overran := v.overrun()
	return overran
}
