package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"ehlab/internal/base/shell"
	"ehlab/internal/base/suggest"
	"ehlab/internal/input/source"
	"ehlab/internal/report/dumpview"
	"ehlab/pipeline"
)

// everyPass is the value of --after that shows each pass that changed something.
const everyPass = "all"

// defaultPage is where dump --html writes when its output is a terminal.
const defaultPage = "dump.html"

type dumpFlags struct {
	compilerFlags
	function, after, out string
	html, dot            bool
	given                string // the compiler's flags, as the page states them
}

func (a *app) dump() *cobra.Command {
	var f dumpFlags
	cmd := &cobra.Command{
		Use:   "dump FILE --func NAME",
		Short: "Show one function's assembly, or its IR after a pass",
		Long: `Show one function's assembly, or its IR after a pass, under each encoding.
FILE may also be an assembly of a corpus, such as dotnet:System.Private.Xml.`,
		Example: `  eh-lab dump hot_finally --func Run
  eh-lab dump hot_finally --func Run --encoding backedge --skip clone-finally --after encode
  eh-lab dump hot_finally --func Run --html -o run.html`,
		Args: takes("FILE"),
		RunE: loading(func(ctx context.Context, loader *source.Loader, args []string) error {
			ways, err := f.resolve(a)
			if err != nil {
				return err
			}
			function, err := loader.Function(ctx, args[0], f.function)
			if err != nil {
				return err
			}
			text, failure := f.render(function, ways)
			return errors.Join(f.write(a, args[0], text), failure)
		}),
	}
	f.register(cmd.Flags(), "show only these `encodings` (default all)")
	compiling := flagNames(cmd.Flags())
	cmd.PreRun = func(*cobra.Command, []string) { f.given = givenFlags(cmd.Flags(), compiling) }
	f.registerCheck(cmd.Flags())
	cmd.Flags().StringVar(&f.function, "func", "", "the function: its `name`, or a part that no other has")
	cmd.Flags().StringVar(&f.after, "after", "",
		"show it after the last run of this `pass`, as its \"input\", or after \"all\" that change it")
	cmd.Flags().BoolVar(&f.html, "html", false, "write a page with the encodings side by side, pass by pass")
	cmd.Flags().BoolVar(&f.dot, "dot", false, "write the graphs for Graphviz")
	cmd.Flags().StringVarP(&f.out, "output", "o", "", "write to this `file`")
	return cmd
}

func flagNames(flags *pflag.FlagSet) (names []string) {
	flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	return names
}

// givenFlags writes out those of the named flags that the command line has.
func givenFlags(flags *pflag.FlagSet, names []string) string {
	var words []string
	flags.Visit(func(f *pflag.Flag) {
		if !slices.Contains(names, f.Name) {
			return
		}
		switch list, isList := f.Value.(pflag.SliceValue); {
		case isList:
			words = append(words, "--"+f.Name, strings.Join(list.GetSlice(), ","))
		case f.NoOptDefVal == "":
			words = append(words, "--"+f.Name, f.Value.String())
		case f.Value.String() == f.NoOptDefVal:
			words = append(words, "--"+f.Name)
		}
	})
	return shell.Join(words...)
}

// resolve checks the flags, and gives the options for each encoding.
func (f *dumpFlags) resolve(a *app) ([]pipeline.Options, error) {
	ways, err := f.all(a.known)
	switch {
	case err != nil:
		return nil, err
	case f.html && f.dot:
		return nil, errors.New("choose one of --html and --dot")
	case f.after == "":
		return ways, nil
	}
	stages := []string{pipeline.InputStage, everyPass}
	for _, pass := range pipeline.Passes() {
		stages = append(stages, pass.Name)
	}
	for _, added := range ways[0].With {
		stages = append(stages, added.Name)
	}
	f.after, err = suggest.Pick("pass", f.after, stages)
	if err == nil && slices.Contains(ways[0].Skip, f.after) {
		err = fmt.Errorf("--after %s: that pass is skipped", f.after)
	}
	return ways, err
}

// A stage is a function's text after one pass.
type stage struct{ pass, text string }

// render also shows how far a compilation got that failed, and returns its error.
func (f *dumpFlags) render(function *source.Function, ways []pipeline.Options) ([]byte, error) {
	var out bytes.Buffer
	var traces []*dumpview.Trace
	var errs []error
	for _, options := range ways {
		trace, stages, err := f.trace(function, options)
		if err != nil {
			errs = append(errs, fmt.Errorf("under %s: %w", trace.Encoding, err))
		}
		traces = append(traces, trace)
		for _, s := range stages {
			fmt.Fprintf(&out, "; %s under %s, after %s\n%s\n\n", function.Name, trace.Encoding, s.pass, strings.TrimSpace(s.text))
		}
		if compiled := trace.Compiled(); compiled != nil {
			fmt.Fprintf(&out, "  ; compiles to %s\n\n", dumpview.Size(compiled))
		}
	}
	switch {
	case f.html:
		out.Reset()
		errs = append(errs, dumpview.HTML(&out, function.Name, f.given, traces))
	case f.dot:
		out.Reset()
		errs = append(errs, dumpview.DOT(&out, function.Name, traces))
	}
	return out.Bytes(), errors.Join(errs...)
}

// trace compiles the function, and keeps the stages that --after asks for.
func (f *dumpFlags) trace(function *source.Function, options pipeline.Options) (*dumpview.Trace, []stage, error) {
	trace := &dumpview.Trace{Encoding: options.Encoding.Name()}
	var stages []stage
	options.Observe = func(s pipeline.Snapshot) {
		if f.html || f.after == "" || f.after == everyPass || f.after == s.Pass {
			trace.Observe(s)
			stages = append(stages, stage{s.Pass, s.Text()})
		}
	}
	compiled, err := function.Compile(options)
	trace.Finish(compiled, err)
	if f.after == everyPass {
		return trace, slices.CompactFunc(stages, func(a, b stage) bool { return a.text == b.text }), err
	}
	return trace, stages[max(0, len(stages)-1):], err
}

func (f *dumpFlags) write(a *app, input string, text []byte) error {
	if file, ok := a.stdout.(*os.File); ok && f.html && f.out == "" && term.IsTerminal(int(file.Fd())) {
		f.out = defaultPage
		a.say("Writing %s.", f.out)
	}
	if f.out != "" {
		return writeOutput(f.out, input, text, 0o644)
	}
	_, err := a.stdout.Write(text)
	return err
}
