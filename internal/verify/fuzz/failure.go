package fuzz

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ehlab/internal/base/lists"
	"ehlab/internal/base/shell"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/verify/fuzz/reduce"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// reductionTime bounds the reduction of one failure.
const reductionTime = 45 * time.Second

// failure is a program that one setup gets wrong.
type failure struct {
	Setup
	Verdict
	seed   uint64
	text   string
	asked  Setup // before the seed varied it
	pass   string
	checks checks // with which its reduced form is judged
}

// Shrink reduces a program in text IR that fails under s with the checkers off, as found says. The
// result fails alike, and only through what s adds or switches off. It may skip cloning too.
func Shrink(ctx context.Context, text string, s Setup, found Verdict) (string, Setup, Verdict) {
	f, _ := failure{Setup: s, Verdict: found, text: text, asked: s, checks: unchecked}.shrink(ctx)
	return f.text, f.Setup, f.Verdict
}

// reduce shrinks f, and finds the pass to blame.
func (f failure) reduce(ctx context.Context) failure {
	f, o := f.shrink(ctx)
	o.ctx = ctx
	f.pass = o.blame(f)
	return f
}

// shrink reduces the program and the setup. It keeps the original if the result does not fail again.
func (f failure) shrink(ctx context.Context) (failure, *oracle) {
	limited, cancel := context.WithTimeout(ctx, reductionTime)
	defer cancel()
	o := &oracle{ctx: limited, judge: judge{f.Setup, f.checks, ShortPatience}, like: f.Verdict}
	if f.WrongOutput() {
		o.checks = unchecked
	}
	if f.Overran() {
		return f, o // the pass cannot be tried again
	}
	// Cloning depends on sizes, which every edit changes.
	if s := o.skipping(CloningPass); o.failsWith(f.text, s) {
		o.Setup = s
	}
	small := f
	for again := true; again; again = o.restore(small.text, f.asked) {
		small.text = reduce.Reduce(limited, small.text, o)
	}
	small.Setup = o.Setup
	verdict, err := judge{small.Setup, f.checks, Patience}.judgeText(ctx, small.text)
	if err != nil || !verdict.Failed() {
		return f, o
	}
	small.Verdict = verdict
	return small, o
}

// oracle tells the reducer which programs fail as the original did.
type oracle struct {
	ctx context.Context
	judge
	like Verdict
}

func (o *oracle) Parse(text string) (*ir.Module, error) {
	p, err := load(text)
	if err != nil {
		return nil, err
	}
	return p.Module(), nil
}

func (o *oracle) Observe(m *ir.Module) map[*ir.Value][2]int64 {
	seen := map[*ir.Value][2]int64{}
	p, err := pipeline.NewProgram(m)
	if err != nil {
		return seen
	}
	// A run that fails still gives what it saw.
	_, _ = Interpret(o.ctx, p, pipeline.InterpretOptions{Result: func(v *ir.Value, imm int64) {
		if earlier, ok := seen[v]; ok {
			seen[v] = [2]int64{earlier[0], imm}
		} else {
			seen[v] = [2]int64{imm, imm}
		}
	}})
	return seen
}

// Interesting holds if m is still a defined program, and still fails for the reason being studied.
func (o *oracle) Interesting(m *ir.Module) bool {
	const candidateSteps = 1_000_000
	p, err := pipeline.NewProgram(m)
	if err != nil {
		return false
	}
	expected, err := Interpret(o.ctx, p, pipeline.InterpretOptions{MaxSteps: candidateSteps})
	if err != nil {
		return false
	}
	if moved, err := Interpret(o.ctx, p, pipeline.InterpretOptions{Padding: 3}); err != nil || moved != expected {
		return false
	}
	verdict, err := o.verdict(o.ctx, p, expected)
	if err != nil || !o.resembles(verdict) {
		return false
	}
	if len(o.Without)+len(o.With) > 0 {
		if control, err := (judge{o.Trusted(), o.checks, o.patience}).verdict(o.ctx, p, expected); err != nil || control.Failed() {
			return false
		}
	}
	o.like = verdict
	return true
}

// resembles lets a failure change only for a plainer one: from a hang to a crash to wrong numbers.
func (o *oracle) resembles(v Verdict) bool {
	if !o.like.WrongOutput() {
		return v.Complaint != nil && !v.Untried() && blamedPass(v.Complaint) == blamedPass(o.like.Complaint)
	}
	if !v.WrongOutput() {
		return false
	}
	was, is := o.like.Actual.Stopped, v.Actual.Stopped
	return is == "" || is == was || was == timedOut
}

func (o *oracle) failsWith(text string, s Setup) bool {
	m, err := o.Parse(text)
	trial := *o
	trial.Setup = s
	return err == nil && trial.Interesting(m)
}

// restore gives back each skipped pass and setting that the failure does not need, and reports whether there was one.
func (o *oracle) restore(text string, asked Setup) (restored bool) {
	try := func(s Setup) {
		if o.failsWith(text, s) {
			o.Setup, restored = s, true
		}
	}
	for _, skipped := range o.Skip {
		if !slices.Contains(asked.Skip, skipped) {
			s := o.Setup
			s.Skip = lists.Filter(s.Skip, func(name string) bool { return name != skipped })
			try(s)
		}
	}
	for _, giveBack := range []func(*Setup){
		func(s *Setup) { s.Registers = asked.Registers },
		func(s *Setup) { s.HandlerLocals = asked.HandlerLocals },
		func(s *Setup) { s.CloneLimit = asked.CloneLimit },
		func(s *Setup) { s.Unwinder = asked.Unwinder },
		func(s *Setup) { s.Stress = asked.Stress },
	} {
		s := o.Setup
		giveBack(&s)
		if !slices.Equal(s.Flags(), o.Flags()) {
			try(s)
		}
	}
	return restored
}

// blame is the pass that a checker names. Otherwise it adds the optional passes one by one, in
// order, and names the first with which the program fails. It is empty if none is needed.
func (o *oracle) blame(f failure) string {
	if f.Complaint != nil {
		return blamedPass(f.Complaint)
	}
	for _, added := range f.With {
		alone := f.Setup
		alone.With = []pass.Pass{added}
		if o.failsWith(f.text, alone) {
			return added.Name
		}
	}
	passes, s := pipeline.OptionalPasses(), f.Setup
	for enabled := range len(passes) + 1 {
		if s.Skip = slices.Concat(f.Skip, passes[enabled:]); !o.failsWith(f.text, s) {
			continue
		}
		if enabled == 0 {
			return ""
		}
		return passes[enabled-1]
	}
	return ""
}

// record states all that is known of f. Its Text is the file to save.
func (f failure) record() results.FuzzFailure {
	r := results.FuzzFailure{Encoding: f.Encoding.Name(), Without: catalog.Strings(f.Without), Seed: f.seed, Pass: f.pass}
	words := slices.Concat([]string{r.Encoding}, r.Without, catalog.PassNames(f.With))
	r.Name = fmt.Sprintf("fuzz-%s-%d.ehir", strings.Join(words, "-"), f.seed)
	r.Expected, r.Actual = f.Describe()
	r.Command = shell.Lab("exec") + " " + r.Name + " " + strings.Join(f.Flags(), " ")
	if !f.WrongOutput() {
		r.Command += " --check"
	}
	where := ""
	if f.pass != "" {
		where = "; first goes wrong in " + f.pass
	}
	r.Text = fmt.Sprintf("; seed %d%s\n; expected: %s\n; actual: %s\n; %s\n%s",
		f.seed, where, r.Expected, r.Actual, r.Command, withoutEntryLabels(f.text))
	return r
}

// withoutEntryLabels saves a line in each function, unless a phi may name that label.
func withoutEntryLabels(text string) string {
	if strings.Contains(text, " phi ") {
		return text
	}
	return strings.ReplaceAll(text, "\nentry:\n", "\n")
}

func (f failure) lines() int { return strings.Count(f.record().Text, "\n") }

// save writes f into dir, unless that is empty.
func (f failure) save(dir string) (results.FuzzFailure, error) {
	r := f.record()
	if dir == "" {
		return r, nil
	}
	r.Name = filepath.Join(dir, r.Name)
	return r, results.WriteFile(r.Name, []byte(r.Text))
}
