package probe

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ehlab/internal/base/parallel"
	"ehlab/internal/base/shell"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/verify/fuzz"
)

// findWitnesses gives each failing cell a small program that fails as the cell says.
func (o Options) findWitnesses(ctx context.Context, cells []*cell) error {
	o.Display.Stage("reducing", len(o.Passes))
	return parallel.For(ctx, len(o.Passes), func(i int) error {
		defer o.Display.Step()
		var reduced []*finding
		for _, c := range cells {
			if c.Pass != o.Passes[i].Name || c.example == nil {
				continue
			}
			small := c.borrow(ctx, reduced)
			if small == nil {
				small = c.example.shrunk(ctx)
				reduced = append(reduced, small)
			}
			if err := c.adopt(small, o.Dir); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
}

// borrow tries the pass's witnesses under other encodings, since a reduction costs hundreds of tries.
func (c *cell) borrow(ctx context.Context, others []*finding) *finding {
	for _, other := range others {
		if other.outcome != c.Outcome || other.subject.assembly != nil || other.verdict.Overran() {
			continue
		}
		setup := c.Setup
		setup.Skip = other.setup.Skip
		verdict, err := fuzz.JudgeUnchecked(ctx, other.subject.text, setup)
		if err != nil || outcomeOf(verdict) != c.Outcome {
			continue
		}
		control, err := fuzz.JudgeUnchecked(ctx, other.subject.text, setup.Trusted())
		if err == nil && !control.Failed() {
			return &finding{subject: other.subject, outcome: c.Outcome, setup: setup, verdict: verdict}
		}
	}
	return nil
}

// shrunk leaves a C# case as it is: it was written to be read.
func (f *finding) shrunk(ctx context.Context) *finding {
	if f.subject.assembly != nil {
		return f
	}
	small := &finding{subject: &subject{name: f.subject.name}, outcome: f.outcome}
	small.subject.text, small.setup, small.verdict = fuzz.Shrink(ctx, f.subject.text, f.setup, f.verdict)
	return small
}

// adopt makes f the cell's witness, and saves it in dir unless that is empty.
func (c *cell) adopt(f *finding, dir string) error {
	w := &results.Witness{Name: f.subject.name, Text: f.subject.text}
	w.Expected, w.Actual = f.verdict.Describe()
	command := func(file string) string {
		return shell.Join(append([]string{shell.Name, "exec", file}, f.setup.Flags()...)...)
	}
	content := f.subject.assembly
	if content == nil {
		words := slices.Concat([]string{c.Pass, f.setup.Encoding.Name()}, catalog.Strings(f.setup.Without))
		if f.setup.Blind {
			words = append(words, "blind")
		}
		w.Name = strings.Join(words, ".") + ".ehir"
		w.Text = fmt.Sprintf("; expected: %s\n; actual: %s\n; %s\n%s", w.Expected, w.Actual, command(w.Name), w.Text)
		content = []byte(w.Text)
	}
	w.Name = filepath.Join(dir, w.Name)
	w.Command = command(w.Name)
	c.Witness = w
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return results.WriteFile(w.Name, content)
}
