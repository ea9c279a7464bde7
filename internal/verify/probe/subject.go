package probe

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"ehlab/cases"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
)

// A subject is a program on which the passes are tried: a generated one, or a C# case.
type subject struct {
	name string
	text string // its text IR or its C#
	// assembly is nil for a generated program.
	assembly []byte
}

func listSubjects(firstSeed uint64, count int) ([]*subject, error) {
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
	for i := range uint64(count) {
		seed := firstSeed + i
		subjects = append(subjects, &subject{name: fmt.Sprint("seed ", seed), text: gen.Profile{Small: true}.Generate(seed).Text})
	}
	return subjects, nil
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
