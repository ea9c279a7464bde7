package probe

import (
	"context"
	"fmt"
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
			if small == nil && o.Blind && c.Outcome == results.ProbeLoud {
				small = c.example // the bare matrix has reduced the like, and only silence counts here
			}
			if small == nil {
				small = c.example.shrunk(ctx)
				reduced = append(reduced, small)
			}
			c.exhibit = c.exhibitOf(small)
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

// An exhibit is a witness that has no folder yet.
type exhibit struct {
	results.Witness
	Flags []string
	// Assembly is nil for text IR.
	Assembly []byte
}

func (c *cell) exhibitOf(f *finding) *exhibit {
	x := &exhibit{results.Witness{Name: f.subject.name, Text: f.subject.text}, f.setup.Flags(), f.subject.assembly}
	x.Expected, x.Actual = f.verdict.Describe()
	if x.Assembly == nil {
		words := slices.Concat([]string{c.Pass, f.setup.Encoding.Name()}, catalog.Strings(f.setup.Without))
		if f.setup.Blind {
			words = append(words, "blind")
		}
		x.Name = strings.Join(words, ".") + ".ehir"
		x.Text = fmt.Sprintf("; expected: %s\n; actual: %s\n; %s\n%s", x.Expected, x.Actual, x.command(x.Name), x.Text)
	}
	return x
}

func (x *exhibit) command(file string) string {
	return shell.Join(append([]string{shell.Name, "exec", file}, x.Flags...)...)
}

// save writes no file if dir is empty. A nil exhibit gives no witness.
func (x *exhibit) save(dir string) (*results.Witness, error) {
	if x == nil {
		return nil, nil
	}
	w := x.Witness
	w.Name = filepath.Join(dir, w.Name)
	w.Command = x.command(w.Name)
	if dir == "" {
		return &w, nil
	}
	content := x.Assembly
	if content == nil {
		content = []byte(w.Text)
	}
	return &w, results.WriteFile(w.Name, content)
}
