package experiment

import (
	"fmt"
	"regexp"
	"strings"

	"ehlab/internal/base/child"
	"ehlab/internal/results"
)

// An oracle knows what one workload must do.
type oracle struct {
	Output string
	Status int
	// Clocked marks a program that reads a clock or the collector's counts. Its numbers cannot be checked, only the text around them.
	Clocked bool
	// Traced marks one that reads a stack trace, which lacks the frames that were inlined.
	Traced bool
	// Interpreted marks an output that the interpreter gave.
	Interpreted bool
}

// failures gives the status of each ending but an exit.
var failures = map[child.Ending]results.Status{
	child.Crashed:       results.Crash,
	child.TimedOut:      results.Timeout,
	child.Flooded:       results.Flood,
	child.OutOfMemory:   results.Memory,
	child.StackOverflow: results.Memory,
}

// expecting is the oracle that takes a run for right, and leaves out what o does.
func (o oracle) expecting(run child.Result) oracle {
	o.Output, o.Status = run.Stdout, run.Status
	return o
}

func (o oracle) accepts(run child.Result) bool {
	status, _ := o.judge(run)
	return status == results.OK
}

// judge holds a run against the oracle.
func (o oracle) judge(run child.Result) (results.Status, string) {
	if status, failed := failures[run.Ending]; failed {
		return status, run.Detail
	}
	if at, want, got := o.firstDifference(run.Stdout); at > 0 {
		return results.Wrong, fmt.Sprintf("line %d of the output is %.200q, but should be %.200q", at, got, want)
	}
	if run.Status != o.Status {
		return results.Wrong, fmt.Sprintf("the exit status is %d, but should be %d", run.Status, o.Status)
	}
	return results.OK, ""
}

// frameLine matches a frame of a stack trace, with the place in the source that .NET may add.
const frameLine = `at [^\s(][^\n(]*[^\s(]\([^\n]*\)( in [^\n]*:line \d+)?`

var (
	// trace matches frames, and the lines between the parts of a trace that was rethrown. The first may have been trimmed.
	trace = regexp.MustCompile(`\b` + frameLine + `(\n(   ` + frameLine + `|--- End of stack trace from previous location ---))*`)
	// number takes in the padding on both sides, whose width depends on the number.
	number = regexp.MustCompile(`[ \t]*-?[0-9][0-9.,]*(E[+-][0-9]+)?[ \t]*`)
)

// firstDifference gives the number of the first line that differs, or zero.
func (o oracle) firstDifference(output string) (at int, want, got string) {
	wanted, given := o.lines(o.Output), o.lines(output)
	for i := range max(len(wanted), len(given)) {
		want, got = line(wanted, i), line(given, i)
		if want != got && (!o.Clocked || number.ReplaceAllString(want, "0") != number.ReplaceAllString(got, "0")) {
			return i + 1, want, got
		}
	}
	return 0, "", ""
}

func (o oracle) lines(output string) []string {
	output = strings.ReplaceAll(output, "\r\n", "\n") // an editor may have saved a recorded output
	if o.Traced {
		output = trace.ReplaceAllLiteralString(output, "at ...")
	}
	return strings.Split(output, "\n")
}

// line treats a missing line as empty, since editors add and drop the last newline.
func line(lines []string, i int) string {
	if i >= len(lines) {
		return ""
	}
	return lines[i]
}
