package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ehlab/internal/base/child"
	"ehlab/internal/input/source"
	"ehlab/internal/measure/native"
	"ehlab/internal/results"
	"ehlab/pipeline"
)

// aborted is the status of a program that cannot go on, as after an unhandled exception.
const aborted status = 134

// programFlags say how exec and build make one executable.
type programFlags struct {
	compilerFlags
	heapMiB uint32
	stress  bool
}

func (f *programFlags) register(flags *pflag.FlagSet) {
	f.compilerFlags.register(flags, "compile with this `encoding` (default the baseline)")
	f.registerCheck(flags)
	flags.Uint32Var(&f.heapMiB, "heap-limit", pipeline.DefaultHeapLimit>>20, "let the heap grow to `N` MiB")
	flags.BoolVar(&f.stress, "stress-collector", false, "collect very often, and poison what is freed")
}

func (f *programFlags) heapLimit() int64 { return int64(f.heapMiB) << 20 }

// load checks the flags, and then reads the program. The options are for the encoding that was named, or for the baseline.
func (f *programFlags) load(ctx context.Context, a *app, loader *source.Loader, file string) (*source.Source, pipeline.Options, error) {
	all, err := f.all(a.known)
	switch {
	case len(f.encodings) > 1:
		err = errors.New("--encoding: name only one")
	case f.heapLimit() < pipeline.MinHeapLimit || f.heapLimit() > pipeline.MaxHeapLimit:
		err = fmt.Errorf("--heap-limit: must lie between %d and %d", pipeline.MinHeapLimit>>20, pipeline.MaxHeapLimit>>20)
	}
	if err != nil {
		return nil, pipeline.Options{}, err
	}
	s, err := loader.Load(ctx, file)
	return s, all[0], err
}

func (f *programFlags) link(program *pipeline.Program, options pipeline.Options) ([]byte, error) {
	build, err := program.Compile(options)
	if err != nil {
		return nil, err
	}
	return build.Link(pipeline.LinkOptions{HeapLimit: f.heapLimit(), StressCollector: f.stress, Live: true})
}

func (a *app) exec() *cobra.Command {
	var flags programFlags
	var interpret bool
	cmd := &cobra.Command{
		Use:   "exec FILE [-- ARGUMENT...]",
		Short: "Run one program; its input, output and exit status pass through",
		Example: `  eh-lab exec parser --encoding backedge
  eh-lab exec my.cs --interpret -- first second < input.txt`,
		Args: func(cmd *cobra.Command, args []string) error { return takes("FILE")(cmd, args[:min(len(args), 1)]) },
		RunE: loading(func(ctx context.Context, loader *source.Loader, args []string) error {
			s, options, err := flags.load(ctx, a, loader, args[0])
			if err != nil {
				return err
			}
			if interpret {
				return a.interpret(ctx, s.Program, flags.heapLimit(), args[1:])
			}
			if !pipeline.CanRunNative {
				return errors.New("native code runs only on linux/amd64; use --interpret")
			}
			image, err := flags.link(s.Program, options)
			if err != nil {
				return err
			}
			return a.execute(ctx, image, loader.Scratch, args[1:])
		}),
	}
	flags.register(cmd.Flags())
	cmd.Flags().BoolVar(&interpret, "interpret", false, "run in the reference interpreter, compiling nothing")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		cmd.Flags().Visit(func(f *pflag.Flag) {
			if interpret && f.Name != "interpret" && f.Name != "heap-limit" {
				err = fmt.Errorf("--interpret compiles nothing, so it cannot be used with --%s", f.Name)
			}
		})
		return err
	}
	return cmd
}

func (a *app) interpret(ctx context.Context, program *pipeline.Program, heapLimit int64, args []string) error {
	exit, err := program.Interpret(ctx, pipeline.InterpretOptions{
		Live: true,
		Args: args, Stdin: os.Stdin, Stdout: a.stdout, Stderr: a.stderr, HeapLimit: heapLimit,
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		a.warn("the program stopped: %v", err)
		return aborted
	}
	return status(exit)
}

func (a *app) execute(ctx context.Context, image []byte, scratch string, args []string) error {
	path, err := native.WriteTemp(scratch, image)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, a.stdout, a.stderr
	child.Tie(cmd)
	err = cmd.Run()
	if cmd.ProcessState == nil || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	if !cmd.ProcessState.Exited() {
		a.warn("the program ended by %v", cmd.ProcessState)
	}
	return status(child.Status(cmd.ProcessState))
}

func (a *app) build() *cobra.Command {
	var flags programFlags
	var out string
	cmd := &cobra.Command{
		Use:     "build FILE -o EXE",
		Short:   "Write a program as a static linux/amd64 executable, with symbols",
		Example: "  eh-lab build parser --encoding explicitexit -o parser && objdump -d parser",
		Args:    takes("FILE"),
		RunE: loading(func(ctx context.Context, loader *source.Loader, args []string) error {
			if out == "" {
				return errors.New("build needs -o EXE, the file to write")
			}
			s, options, err := flags.load(ctx, a, loader, args[0])
			if err != nil {
				return err
			}
			image, err := flags.link(s.Program, options)
			if err != nil {
				return err
			}
			return writeOutput(out, s.File, image, 0o755)
		}),
	}
	flags.register(cmd.Flags())
	cmd.Flags().StringVarP(&out, "output", "o", "", "the `file` to write")
	return cmd
}

// writeOutput writes what a command made of its input, but never over it.
func writeOutput(path, input string, data []byte, mode os.FileMode) error {
	target, err := os.Stat(path)
	if origin, errOrigin := os.Stat(input); err == nil && errOrigin == nil && os.SameFile(target, origin) {
		return fmt.Errorf("-o %s would overwrite the input", path)
	}
	if err == nil && !target.Mode().IsRegular() {
		return os.WriteFile(path, data, mode) // a device such as /dev/null must not be replaced
	}
	if err := results.WriteFile(path, data); err != nil {
		return err
	}
	return os.Chmod(path, mode)
}
