package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"ehlab/internal/base/suggest"
	"ehlab/internal/spec"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/spec/config"
	"ehlab/pipeline"
)

// compilerFlags choose how exec, build, dump and fuzz compile.
type compilerFlags struct {
	spec.Variant
	encodings []string
	registers int
	check     bool
}

func (f *compilerFlags) register(flags *pflag.FlagSet, encodingHelp string) {
	flags.StringSliceVar(&f.encodings, "encoding", nil, encodingHelp)
	flags.StringSliceVar(&f.Without, "without", nil, "switch off a `safeguard`")
	flags.StringSliceVar(&f.Skip, "skip", nil, "leave out a `pass`")
	flags.StringSliceVar(&f.With, "with", nil, "add a probe or a plug-in's `pass`")
	flags.BoolVar(&f.Blind, "blind", false, "ask no safeguard, and rely on the encoding's defences alone")
	flags.StringVar(&f.Unwinder, "unwinder", "", "the unwinder's `way` with callee-saved registers: preserves (the default) or clobbers")
	flags.StringVar(&f.HandlerLocals, "handler-locals", "",
		"the `way` to keep a local that a handler touches: write-through (the default) or memory")
	flags.StringVar(&f.CloneLimit, "clone-limit", "",
		fmt.Sprintf("clone finallys up to this `size`, or all (default %d)", pipeline.DefaultCloneLimit))
	flags.IntVar(&f.registers, "registers", 0, "allocate only `N` registers of each class (default all)")
}

func (f *compilerFlags) registerCheck(flags *pflag.FlagSet) {
	flags.BoolVar(&f.check, "check", false, "run the verifier after every pass, and the allocation checker")
}

// all gives the options for each encoding that was named, or for them all.
func (f *compilerFlags) all(known *catalog.Catalog) ([]pipeline.Options, error) {
	if f.registers != 0 && f.registers < pipeline.MinRegisters {
		return nil, fmt.Errorf("--registers: the allocator needs at least %d", pipeline.MinRegisters)
	}
	encodings, err := known.Encodings(f.encodings)
	if err = cmp.Or(err, f.respell(known.Known())); err != nil {
		return nil, err
	}
	var all []pipeline.Options
	for _, arm := range known.Arms(encodings, f.Variant) {
		arm.Options.Registers, arm.Options.Check = f.registers, f.check
		arm.Options.Supervised = true
		all = append(all, arm.Options)
	}
	return all, nil
}

// respell checks the flags that are also keys of a variant, and gives their values the known spelling.
func (f *compilerFlags) respell(known config.Names) error {
	if key, err := f.Respell(); err != nil {
		return fmt.Errorf("--%s: %w", strings.ReplaceAll(key, "_", "-"), err)
	}
	var errWithout, errSkip, errWith error
	f.Without, errWithout = suggest.PickAll("safeguard", f.Without, known.Safeguards)
	f.Skip, errSkip = suggest.PickAll("optional pass", f.Skip, known.Passes)
	f.With, errWith = suggest.PickAll("added pass", f.With, known.With)
	return cmp.Or(errWithout, errSkip, errWith)
}
