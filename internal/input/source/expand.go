package source

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ehlab/internal/base/parallel"
	"ehlab/internal/input/workloads"
	"ehlab/internal/spec"
	"ehlab/internal/spec/config"
	"ehlab/pipeline"
)

// Builtin names all the embedded workloads that need no SDK.
const Builtin = "builtin"

// A Workload is a program that has been found but not yet loaded.
type Workload struct {
	Name string
	File string // as Load takes it
	Input
	// rerun marks one of several runs of a file, of which its .out can describe only one.
	rerun bool
}

// Input is what a user's program is run with.
type Input struct {
	Args      []string
	StdinFile string
	Dir       string // its current folder
}

// Given reports whether there are arguments or standard input.
func (in Input) Given() bool { return len(in.Args) > 0 || in.StdinFile != "" }

// Workloads finds what one entry names: builtin, a class of embedded workloads or one of them, or a
// file, folder or glob relative to dir.
func Workloads(dir string, entry config.Workload) ([]Workload, error) {
	input := Input{Args: entry.Args, Dir: dir}
	if entry.Stdin != "" {
		files, err := expand(dir, entry.Stdin, nil, nil)
		if err != nil {
			return nil, fmt.Errorf("stdin: %w", err)
		}
		input.StdinFile = files[0]
	}
	found := embeddedWorkloads(strings.ToLower(entry.Path))
	if len(found) > 0 && input.Given() {
		return nil, fmt.Errorf("%s is embedded, and takes no arguments or input", entry.Path)
	}
	if len(found) > 0 {
		return found, nil
	}
	files, err := programs(dir, entry.Path)
	for _, file := range files {
		found = append(found, Workload{Name: stem(file), File: file, Input: input})
	}
	return found, err
}

func embeddedWorkloads(name string) []Workload {
	var found []Workload
	for _, w := range workloads.Every() {
		if name == w.Name || name == string(w.Kind) || name == Builtin && w.Kind != spec.Libraries {
			found = append(found, Workload{Name: w.Name, File: w.Name})
		}
	}
	return found
}

// programs lists the file that entry names, or the programs among the files of a folder or a glob.
func programs(dir, entry string) ([]string, error) {
	names := append(embeddedNames(), Builtin)
	for _, w := range workloads.Every() {
		names = append(names, string(w.Kind))
	}
	files, err := expand(dir, entry, programExtensions, names)
	if err != nil || len(files) == 1 {
		return files, err
	}
	kept := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return isPart(file, files) || isLibrary(file) })
	if len(kept) == 0 {
		return nil, fmt.Errorf("%s: none of its %d assemblies has an entry point; libraries can be compiled as a corpus", entry, len(files))
	}
	return kept, nil
}

// isPart reports whether another of the files stands for this one: the C# that it was compiled from,
// or a project that it lies under.
func isPart(file string, files []string) bool {
	if extension(file) == ".ehir" || isProject(file) {
		return false
	}
	return slices.ContainsFunc(files, func(other string) bool {
		inside, err := filepath.Rel(filepath.Dir(other), file)
		if isProject(other) {
			return err == nil && filepath.IsLocal(inside)
		}
		return extension(other) == ".cs" && other != file && stem(other) == stem(file) && inside == filepath.Base(file)
	})
}

// isLibrary reports whether a file is an assembly without an entry point, or native code, such as the
// launcher that a build puts beside its program. A damaged file is neither, so that it is reported.
func isLibrary(file string) bool {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || !slices.Contains(assemblyExtensions, extension(file)) {
		return false
	}
	assembly, err := new(pipeline.Corpus).Open(file)
	return errors.Is(err, pipeline.ErrNotManaged) || err == nil && !assembly.IsProgram()
}

// Distinct drops repeats. Where names would clash, it names different files by their paths, and
// different runs of one file by their input.
func Distinct(found []Workload) []Workload {
	var distinct []Workload
	for _, w := range found {
		same := func(other Workload) bool {
			return other.File == w.File && other.StdinFile == w.StdinFile && slices.Equal(other.Args, w.Args)
		}
		if !slices.ContainsFunc(distinct, same) {
			distinct = append(distinct, w)
		}
	}
	runs := map[string]int{}
	for _, w := range distinct {
		runs[w.File]++
	}
	named := slices.Clone(distinct)
	for i, w := range distinct {
		if slices.ContainsFunc(distinct, func(other Workload) bool { return other.Name == w.Name && other.File != w.File }) {
			named[i].Name = filepath.ToSlash(w.File)
		}
		if runs[w.File] > 1 && w.Given() {
			named[i].Name += w.words()
			named[i].rerun = true
		}
	}
	return named
}

// words spells the input as it would follow a command.
func (in Input) words() string {
	var text strings.Builder
	for _, arg := range in.Args {
		if arg == "" || strings.ContainsAny(arg, ` "<`) {
			arg = strconv.Quote(arg)
		}
		text.WriteString(" " + arg)
	}
	if in.StdinFile != "" {
		text.WriteString(" < " + filepath.ToSlash(in.StdinFile))
	}
	return text.String()
}

// An Omission is a workload that is sound, but that cannot be loaded here.
type Omission struct {
	Name     string
	Embedded bool
	Err      error
}

// LoadAll loads workloads with their input and their recorded outputs. The error names every one
// that is missing or damaged.
func (l *Loader) LoadAll(ctx context.Context, found []Workload, loaded func()) ([]*Source, []Omission, error) {
	sources, errs := make([]*Source, len(found)), make([]error, len(found))
	err := parallel.For(ctx, len(found), func(i int) error {
		sources[i], errs[i] = l.loadWorkload(ctx, found[i])
		loaded()
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	var omitted []Omission
	for i, err := range errs {
		if _, sound := errors.AsType[unsupported](err); sound {
			_, isEmbedded := embedded(found[i].File)
			omitted = append(omitted, Omission{found[i].Name, isEmbedded, err})
			errs[i] = nil
		}
	}
	return slices.DeleteFunc(sources, func(s *Source) bool { return s == nil }), omitted, errors.Join(errs...)
}

func (l *Loader) loadWorkload(ctx context.Context, w Workload) (*Source, error) {
	s, err := l.Load(ctx, w.File)
	if err != nil {
		return nil, err
	}
	s.Name, s.Input = w.Name, w.Input
	if w.StdinFile != "" {
		if s.Stdin, err = readFile(w.StdinFile); err != nil {
			return nil, err
		}
	}
	if w.rerun {
		return s, nil
	}
	return s, s.readRecorded()
}
