package source

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/base/lists"
	"ehlab/internal/base/suggest"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// A Function is one function of a program, or one method of a corpus.
type Function struct {
	Name string
	// Compile compiles it as a run does.
	Compile func(pipeline.Options) (*pipeline.Func, error)
}

// Function finds a function by its name, or by a part of it that no other has. An assembly that is no
// program, or whose entry point does not reach the function, is searched as a corpus.
func (l *Loader) Function(ctx context.Context, file, name string) (*Function, error) {
	if strings.HasPrefix(strings.ToLower(file), ClassLibraryPrefix) || strings.HasPrefix(file, sdkPrefix) {
		return l.method(ctx, file, name)
	}
	s, err := l.Load(ctx, file)
	if err != nil {
		if isProject(file) || slices.Contains(assemblyExtensions, extension(file)) {
			return l.method(ctx, file, name)
		}
		return nil, err
	}
	f, err := s.function(name)
	if err != nil && (s.Assembly == file || isProject(file)) {
		if m, errMethod := l.method(ctx, file, name); errMethod == nil {
			return m, nil
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return f, nil
}

// function takes one of the core library's only by its whole name.
func (s *Source) function(name string) (*Function, error) {
	funcs := slices.DeleteFunc(slices.Clone(s.Program.Module().Flatten().Funcs), func(f *ir.Func) bool {
		return f.IsExternal() || f.Runtime && f.Name != name
	})
	names := lists.Map(funcs, func(f *ir.Func) string { return f.Name })
	i, err := match(strings.TrimPrefix(name, "@"), names, 0)
	if err != nil {
		return nil, err
	}
	return &Function{names[i], func(o pipeline.Options) (*pipeline.Func, error) { return s.Program.CompileFunc(funcs[i], o) }}, nil
}

func (l *Loader) method(ctx context.Context, file, name string) (*Function, error) {
	libraries, err := l.Libraries(ctx, ".", file)
	if err != nil {
		return nil, err
	}
	if len(libraries) > 1 {
		return nil, fmt.Errorf("%s names %d assemblies; name one", file, len(libraries))
	}
	assembly, err := new(pipeline.Corpus).Open(libraries[0].Path)
	if err != nil {
		return nil, err
	}
	withHandlers := assembly.Methods()
	methods := slices.Concat(withHandlers, assembly.OtherMethods())
	names := lists.Map(methods, func(m pipeline.Method) string { return m.Name })
	i, err := match(name, names, len(withHandlers))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	f, err := assembly.Import(methods[i], true)
	if err != nil {
		return nil, err
	}
	return &Function{names[i], func(o pipeline.Options) (*pipeline.Func, error) { return pipeline.CompileFunc(f, o) }}, nil
}

// match tries ever looser ways in which a name can be meant, and stops at the first that fits any.
// Of several that fit in one way, it prefers those among the first names.
func match(name string, names []string, first int) (int, error) {
	if name == "" {
		return 0, fmt.Errorf("choose a function with --func%s", listed(names))
	}
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	wanted := dotted(name)
	for _, fits := range []func(full string) bool{
		func(full string) bool { return strings.HasSuffix("."+member(full), "."+wanted) },
		func(full string) bool { return strings.Contains(full, wanted) },
		// Only a method with overloads has its parameters in its name.
		func(full string) bool { return strings.HasSuffix("."+full, "."+member(wanted)) },
	} {
		fitsDotted := func(full string) bool { return fits(dotted(full)) }
		found := lists.Filter(names[:first], fitsDotted)
		if len(found) == 0 {
			found = lists.Filter(names[first:], fitsDotted)
		}
		if len(found) == 1 {
			return slices.Index(names, found[0]), nil
		}
		if len(found) > 1 {
			return 0, fmt.Errorf("%q fits %d functions%s", name, len(found), listed(found))
		}
	}
	if len(names) == 0 {
		return 0, fmt.Errorf("there is no function %q, nor any other", name)
	}
	return 0, fmt.Errorf("there is no function %q; did you mean %q?", name, suggest.Nearest(name, names))
}

func member(name string) string {
	member, _, _ := strings.Cut(name, "(")
	return member
}

// dotted lets Type.Method and Type::Method, in any letter case, mean the same.
func dotted(name string) string { return strings.ToLower(strings.ReplaceAll(name, "::", ".")) }

func listed(names []string) string {
	const most = 40
	text := ":\n  " + strings.Join(names[:min(len(names), most)], "\n  ")
	if len(names) > most {
		text += fmt.Sprintf("\n  and %d more", len(names)-most)
	}
	return text
}
