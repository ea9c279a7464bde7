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
	encodings, without, skip, with []string
	registers                      int
	check                          bool
}

func (f *compilerFlags) register(flags *pflag.FlagSet, encodingHelp string) {
	flags.StringSliceVar(&f.encodings, "encoding", nil, encodingHelp)
	flags.StringSliceVar(&f.without, "without", nil, "switch off a `safeguard`")
	flags.StringSliceVar(&f.skip, "skip", nil, "leave out a `pass`")
	flags.StringSliceVar(&f.with, "with", nil, "add a probe or a plug-in's `pass`")
	flags.IntVar(&f.registers, "registers", 0, "allocate only `N` registers of each class (default all)")
}

func (f *compilerFlags) registerCheck(flags *pflag.FlagSet) {
	flags.BoolVar(&f.check, "check", false, "run the verifier after every pass, and the allocation checker")
}

// all gives the options for each encoding that was named, or for each default one.
func (f *compilerFlags) all(known *catalog.Catalog) ([]pipeline.Options, error) {
	if f.registers != 0 && f.registers < pipeline.MinRegisters {
		return nil, fmt.Errorf("--registers: the allocator needs at least %d", pipeline.MinRegisters)
	}
	encodings, errEncodings := known.Encodings(f.encodings)
	without, errWithout := suggest.PickAll("safeguard", f.without, known.Known().Safeguards)
	skip, errSkip := suggest.PickAll("optional pass", f.skip, known.Known().Passes)
	with, errWith := suggest.PickAll("added pass", f.with, known.Known().With)
	var all []pipeline.Options
	for _, arm := range known.Arms(encodings, spec.Variant{Skip: skip, Without: without, With: with}) {
		arm.Options.Registers, arm.Options.Check = f.registers, f.check
		all = append(all, arm.Options)
	}
	return all, cmp.Or(errEncodings, errWithout, errSkip, errWith)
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
