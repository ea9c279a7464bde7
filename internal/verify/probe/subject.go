package probe

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"ehlab/cases"
	"ehlab/internal/base/parallel"
	"ehlab/internal/verify/fuzz"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// A subject is a program on which the passes are tried: a generated one, or a C# case.
type subject struct {
	name string
	text string // its text IR or its C#
	// assembly is nil for a generated program.
	assembly []byte

	// The rest is what the interpreter saw.
	expected fuzz.Behaviour
	// handles tells that a handler or filter ran, in code that the passes are given.
	handles bool
	// filters tells that a function which ran holds a filter. A caller's counts, since it runs before its callee's handlers.
	filters bool
}

// listSubjects gives the C# cases and count generated programs, in each of which a handler runs. Only the interpreter
// is asked, so no encoding and no pass has a say in the choice.
func listSubjects(ctx context.Context, set uint32, count int) ([]*subject, error) {
	written, err := writtenSubjects()
	if err != nil {
		return nil, err
	}
	subjects, err := thoseThatHandle(ctx, written)
	if err != nil {
		return nil, err
	}
	wanted := len(subjects) + count
	for seed := uint64(set)<<32 + 1; len(subjects) < wanted; {
		var candidates []*subject
		for range wanted - len(subjects) {
			candidates = append(candidates, &subject{name: fmt.Sprint("seed ", seed), text: gen.Profile{Small: true}.Generate(seed).Text})
			seed++
		}
		chosen, err := thoseThatHandle(ctx, candidates)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, chosen...)
	}
	return subjects, nil
}

func writtenSubjects() ([]*subject, error) {
	sources, err := fs.Glob(cases.Handlers, "*/*.cs")
	if err != nil {
		return nil, err
	}
	var subjects []*subject
	for _, source := range sources {
		file := strings.TrimSuffix(source, ".cs") + ".dll"
		text, err := fs.ReadFile(cases.Handlers, source)
		if err != nil {
			return nil, err
		}
		assembly, err := fs.ReadFile(cases.Handlers, file)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, &subject{name: path.Base(file), text: string(text), assembly: assembly})
	}
	return subjects, nil
}

func thoseThatHandle(ctx context.Context, candidates []*subject) ([]*subject, error) {
	err := parallel.For(ctx, len(candidates), func(i int) error { return candidates[i].interpret(ctx) })
	return slices.DeleteFunc(candidates, func(s *subject) bool { return !s.handles }), err
}

func (s *subject) interpret(ctx context.Context) error {
	program, err := s.load()
	if err != nil {
		return err
	}
	visit := func(b *ir.Block) {
		inHandler := b.Scope != nil && b.Scope.Kind != ir.ScopeTry
		s.handles = s.handles || inHandler && !b.Func.Runtime
		s.filters = s.filters || b == b.Func.Entry() && slices.ContainsFunc(b.Func.Regions, hasFilter)
	}
	s.expected, err = fuzz.Interpret(ctx, program, pipeline.InterpretOptions{Visit: visit})
	if err != nil {
		return fmt.Errorf("%s: %w", s.name, err)
	}
	return nil
}

func hasFilter(r *ir.Region) bool {
	return slices.ContainsFunc(r.Handlers, func(h *ir.Scope) bool { return h.Kind == ir.ScopeFilter })
}

func (s *subject) load() (*pipeline.Program, error) {
	if s.assembly != nil {
		return pipeline.LoadAssembly(s.name, s.assembly, nil)
	}
	return pipeline.LoadText(s.name, []byte(s.text))
}

// simplerThan prefers a generated program, which can be reduced, and then the shorter.
func (s *subject) simplerThan(other *subject) bool {
	if (s.assembly == nil) != (other.assembly == nil) {
		return s.assembly == nil
	}
	return len(s.text) < len(other.text)
}
