// Package cli holds the commands: their flags, their output and their exit statuses.
// What they measure and compute is done elsewhere.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ehlab/internal/base/progress"
	"ehlab/internal/base/shell"
	"ehlab/internal/base/suggest"
	"ehlab/internal/experiment"
	"ehlab/internal/input/source"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/pass"
)

// A status ends a command that has already said all it has to say.
type status int

func (s status) Error() string { return fmt.Sprint("exit status ", int(s)) }

// The lab's own exit statuses, besides 0.
const (
	failed      status = 1 // a miscompile with all safeguards on, or a regression
	badInput    status = 2
	interrupted status = 130
)

const checkersOnly = "Native runs need linux/amd64, and were skipped: only the checkers judged."

// An app is what the commands share.
type app struct {
	known          *catalog.Catalog
	stdout, stderr io.Writer
	display        *progress.Display
}

// Run carries out one command line, and returns its exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, encodings []eh.Encoding, passes []pass.Pass) int {
	a := &app{stdout: stdout, stderr: stderr, display: progress.New(stderr)}
	var err error
	a.known, err = catalog.New(encodings, passes)
	if err == nil {
		root := a.root()
		root.SetArgs(args)
		err = root.ExecuteContext(ctx)
	}
	a.display.Done()
	if s, ok := errors.AsType[status](err); ok || err == nil {
		return int(s)
	}
	if ctx.Err() != nil {
		a.warn("interrupted")
		return int(interrupted)
	}
	a.warn("%v", err)
	if _, ok := errors.AsType[*pipeline.PassError](err); ok {
		return int(failed)
	}
	return int(badInput)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "eh-lab",
		Short: "Compare encodings of exception handling in an SSA compiler, by experiment",
		Long: `eh-lab compiles the same programs with the same optimizer and backend, changing only how
exception handling is encoded in the graph, and reports what that costs and what it breaks.

Start with "eh-lab run". FILE is a .cs, .dll, .exe or .ehir file, or an embedded workload's name.
The exit status is 0 when done, 1 for a miscompile with all safeguards on or a regression, and 2 for bad input.`,
		Version:       experiment.Version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(a.run(), a.exec(), a.build(), a.dump(), a.fuzz(), a.hazards(), a.probe(),
		a.report(), a.compare(), a.initialize(), a.list())
	a.offerCompletions(root)
	root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: shell.Name}
	for _, cmd := range append(root.Commands(), root) {
		cmd.Example = strings.ReplaceAll(cmd.Example, "eh-lab ", shell.Lab()+" ")
		cmd.Long = strings.ReplaceAll(cmd.Long, `"eh-lab `, `"`+shell.Lab()+" ")
	}
	return root
}

// explainFlag proposes the nearest flag for one that does not exist.
func explainFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		return fmt.Errorf("%w; did you mean --%s?", err, suggest.Nearest(unknown.GetSpecifiedName(), flagNames(cmd.Flags())))
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// takes accepts exactly the named arguments.
func takes(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return fmt.Errorf("%s needs %s; usage: %s", cmd.Name(), strings.Join(names[len(args):], " and "), cmd.UseLine())
		}
		if len(args) > len(names) {
			return fmt.Errorf("unexpected argument %q; usage: %s", args[len(names)], cmd.UseLine())
		}
		return nil
	}
}

// loading gives a command a loader for as long as it runs.
func loading(run func(ctx context.Context, loader *source.Loader, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		loader, err := source.NewLoader()
		if err != nil {
			return err
		}
		defer loader.Close()
		return run(cmd.Context(), loader, args)
	}
}

func printJSON[T any](a *app, value T) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// say and warn drop errors: if a line cannot be written, neither can the complaint.
func (a *app) say(format string, args ...any) { _, _ = fmt.Fprintf(a.stdout, format+"\n", args...) }

func (a *app) warn(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stderr, "eh-lab: "+format+"\n", args...)
}
