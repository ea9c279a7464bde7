package fuzz

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"

	"ehlab/internal/spec"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/pass"
)

// Setup is one way to compile a program.
type Setup struct {
	Encoding  eh.Encoding
	Without   []eh.Safeguard
	Skip      []string
	With      []pass.Pass
	Blind     bool
	Registers int // 0 is all
	// HandlerLocals, CloneLimit and Unwinder are as in a spec.Variant.
	HandlerLocals, CloneLimit, Unwinder string
	// Stress makes the collector run at nearly every allocation, and poison what it frees.
	Stress bool
}

// Trusted is s without what invites wrong code.
func (s Setup) Trusted() Setup {
	s.Without, s.With = nil, nil
	return s
}

// varied takes registers or passes away from some seeds, and changes the settings left open, alike
// under every encoding.
func (s Setup) varied(seed uint64) Setup {
	random := rand.New(rand.NewPCG(seed, 0x7365747570))
	if few := pipeline.MinRegisters + random.IntN(3); random.IntN(4) == 0 && s.Registers == 0 {
		s.Registers = few
	}
	// Cloning hides the encoding, so it is skipped more often than the rest.
	percent := [...]int{0, 0, 0, 0, 10, 50}[random.IntN(6)]
	cloning := random.IntN(2) == 0 || s.CloneLimit != ""
	for _, name := range pipeline.OptionalPasses() {
		if random.IntN(100) < percent || name == CloningPass && !cloning {
			s = s.skipping(name)
		}
	}
	for _, name := range pipeline.Refinements() {
		if random.IntN(5) == 0 {
			s = s.skipping(name)
		}
	}
	s.HandlerLocals = cmp.Or(s.HandlerLocals, [...]string{"", "", "", "", spec.InMemory}[random.IntN(5)])
	s.CloneLimit = cmp.Or(s.CloneLimit, [...]string{"", "", "", "4", spec.CloneAll}[random.IntN(5)])
	s.Stress = random.IntN(2) == 0
	s.Unwinder = cmp.Or(s.Unwinder, [...]string{"", "", "", spec.Clobbers}[random.IntN(4)])
	return s
}

func (s Setup) skipping(name string) Setup {
	if !slices.Contains(s.Skip, name) {
		s.Skip = append(slices.Clip(s.Skip), name)
	}
	return s
}

// CloningPass is the pass that turns finallys into faults.
const CloningPass = "clone-finally"

func (s Setup) variant() spec.Variant {
	return spec.Variant{
		Skip: s.Skip, Without: catalog.Strings(s.Without), With: catalog.PassNames(s.With),
		HandlerLocals: s.HandlerLocals, CloneLimit: s.CloneLimit, Unwinder: s.Unwinder, Blind: s.Blind,
	}
}

// Options are the compiler's for s, without the checkers.
func (s Setup) Options() pipeline.Options {
	o := catalog.Settings(s.variant())
	o.Encoding = s.Encoding
	o.Without = s.Without
	o.With = s.With
	o.Registers = s.Registers
	return o
}

// Flags are the words of a command line that choose s.
func (s Setup) Flags() []string {
	return append([]string{"--encoding", s.Encoding.Name()}, s.FlagsBesideEncoding()...)
}

// FlagsBesideEncoding is Flags without the encoding's name.
func (s Setup) FlagsBesideEncoding() []string {
	words := s.variant().Flags()
	if s.Registers != 0 {
		words = append(words, "--registers", strconv.Itoa(s.Registers))
	}
	if s.Stress {
		words = append(words, "--stress-collector")
	}
	return words
}
