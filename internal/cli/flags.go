package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"ehlab/internal/base/suggest"
	"ehlab/internal/spec"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline"
)

// compilerFlags choose how exec, build, dump and fuzz compile.
type compilerFlags struct {
	encodings, without, skip, with      []string
	handlerLocals, cloneLimit, unwinder string
	registers                           int
	blind, check                        bool
}

func (f *compilerFlags) register(flags *pflag.FlagSet, encodingHelp string) {
	flags.StringSliceVar(&f.encodings, "encoding", nil, encodingHelp)
	flags.StringSliceVar(&f.without, "without", nil, "switch off a `safeguard`")
	flags.StringSliceVar(&f.skip, "skip", nil, "leave out a `pass`")
	flags.StringSliceVar(&f.with, "with", nil, "add a probe or a plug-in's `pass`")
	flags.BoolVar(&f.blind, "blind", false, "ask no safeguard, and rely on the encoding's defences alone")
	flags.StringVar(&f.unwinder, "unwinder", "", "the unwinder's `way` with callee-saved registers: preserves (the default) or clobbers")
	flags.StringVar(&f.handlerLocals, "handler-locals", "",
		"the `way` to keep a local that a handler touches: write-through (the default) or memory")
	flags.StringVar(&f.cloneLimit, "clone-limit", "",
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
	encodings, errEncodings := known.Encodings(f.encodings)
	variant, errVariant := f.variant(known)
	if err := cmp.Or(errEncodings, errVariant); err != nil {
		return nil, err
	}
	var all []pipeline.Options
	for _, arm := range known.Arms(encodings, variant) {
		arm.Options.Registers, arm.Options.Check = f.registers, f.check
		arm.Options.Supervised = true
		all = append(all, arm.Options)
	}
	return all, nil
}

// variant checks the flags that are also keys of a variant.
func (f *compilerFlags) variant(known *catalog.Catalog) (v spec.Variant, err error) {
	v.Blind = f.blind
	var errWithout, errSkip, errWith error
	v.Without, errWithout = suggest.PickAll("safeguard", f.without, known.Known().Safeguards)
	v.Skip, errSkip = suggest.PickAll("optional pass", f.skip, known.Known().Passes)
	v.With, errWith = suggest.PickAll("added pass", f.with, known.Known().With)
	if f.handlerLocals != "" {
		v.HandlerLocals, err = suggest.Pick("way", f.handlerLocals, []string{spec.WriteThrough, spec.InMemory})
		if err != nil {
			return v, fmt.Errorf("--handler-locals: %w", err)
		}
	}
	if f.unwinder != "" {
		v.Unwinder, err = suggest.Pick("way", f.unwinder, []string{spec.Preserves, spec.Clobbers})
		if err != nil {
			return v, fmt.Errorf("--unwinder: %w", err)
		}
	}
	if f.cloneLimit != "" {
		v.CloneLimit, err = spec.ParseCloneLimit(f.cloneLimit)
		if err != nil {
			return v, fmt.Errorf("--clone-limit: %w", err)
		}
	}
	return v, cmp.Or(errWithout, errSkip, errWith)
}

// one gives the options for the encoding that was named, or for the baseline.
func (f *compilerFlags) one(known *catalog.Catalog) (pipeline.Options, error) {
	if len(f.encodings) > 1 {
		return pipeline.Options{}, errors.New("--encoding: name only one")
	}
	all, err := f.all(known)
	if err != nil {
		return pipeline.Options{}, err
	}
	return all[0], nil
}
