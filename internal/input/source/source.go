// Package source finds and loads what users name: embedded workloads, C#, assemblies and text IR to
// run, and the assemblies of a corpus. It compiles nothing beyond the neutral form.
package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ehlab/internal/base/cache"
	"ehlab/internal/base/lists"
	"ehlab/internal/base/scratch"
	"ehlab/internal/base/shell"
	"ehlab/internal/base/suggest"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/witness"
	"ehlab/internal/input/workloads"
	"ehlab/internal/spec"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
)

// maxFileBytes bounds a program's file, and its input.
const maxFileBytes = 256 << 20

var (
	projectExtensions = []string{".csproj", ".fsproj", ".vbproj"}
	programExtensions = append([]string{".cs", ".dll", ".exe", ".ehir"}, projectExtensions...)
)

func isProject(file string) bool { return slices.Contains(projectExtensions, extension(file)) }

// A Source is a loaded program.
type Source struct {
	Name, Summary string
	File          string // empty for an embedded workload
	Kind          spec.Kind
	Throwing      bool
	Program       *pipeline.Program
	// Assembly is the file that .NET can run; empty for text IR.
	Assembly string
	// Recorded is the output that the program should give, if it came with one.
	Recorded *string
	Input
	Stdin []byte // what StdinFile holds
}

// unsupported is the error for a program that is sound, but needs more than the lab or this machine has.
type unsupported struct{ error }

func (u unsupported) Unwrap() error { return u.error }

// A Loader owns the temporary folder in which C# is compiled and executables are run.
type Loader struct {
	Scratch string
	// SDK finds .NET, the first time that it is needed.
	SDK func() (*dotnet.SDK, error)
	// Cache, unless it is nil, keeps compiled C#.
	Cache *cache.Cache

	folder *scratch.Folder
}

// NewLoader returns a Loader that must be closed.
func NewLoader() (*Loader, error) {
	folder, err := scratch.Temporary()
	if err != nil {
		return nil, fmt.Errorf("no temporary folder: %w", err)
	}
	return &Loader{Scratch: folder.Path, SDK: sync.OnceValues(dotnet.Find), folder: folder}, nil
}

// Close removes the temporary folder.
func (l *Loader) Close() { l.folder.Remove() }

// Load reads a FILE argument: an embedded workload's name, or the path of a program or of a folder
// that holds just one.
func (l *Loader) Load(ctx context.Context, file string) (*Source, error) {
	if w, ok := embedded(file); ok {
		return l.loadEmbedded(w)
	}
	if name, ok := strings.CutPrefix(file, WitnessPrefix); ok {
		return loadWitness(name)
	}
	file, err := onlyProgram(file)
	if err != nil {
		return nil, err
	}
	text, err := readProgram(file)
	if err != nil {
		return nil, err
	}
	s := &Source{Name: stem(file), File: file, Kind: spec.User}
	switch {
	case extension(file) == ".ehir":
		s.Program, err = pipeline.LoadText(file, text)
		return s, err
	case extension(file) == ".cs":
		s.Assembly, err = l.compile(ctx, file, text)
	case isProject(file):
		s.Assembly, err = l.buildProject(ctx, file)
	default:
		s.Assembly = file
	}
	if err != nil {
		return nil, err
	}
	s.Program, err = l.importAssembly(file, s.Assembly)
	return s, err
}

// onlyProgram replaces a folder with the one program in it.
func onlyProgram(path string) (string, error) {
	if info, _ := os.Stat(path); info == nil || !info.IsDir() {
		return path, nil
	}
	files, err := programs(".", path)
	if err != nil {
		return "", err
	}
	if len(files) > 1 {
		return "", fmt.Errorf("%s holds %d programs; name one%s", path, len(files), listed(files))
	}
	return files[0], nil
}

// importAssembly takes what a program refers to from beside it, and from the class library if there
// is an SDK. The name is used in errors.
func (l *Loader) importAssembly(name, path string) (*pipeline.Program, error) {
	image, err := readFile(path)
	if err != nil {
		return nil, err
	}
	libraries := pipeline.Libraries{Folders: []fs.FS{os.DirFS(filepath.Dir(path))}}
	if sdk, absent := l.SDK(); absent == nil {
		libraries.ClassLibrary = func() fs.FS { return os.DirFS(sdk.ClassLibrary) }
		libraries.ClassLibraryPath = sdk.ClassLibrary
	}
	if libraries.Path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	if libraries.Settings, err = dotnet.Settings(path); err != nil {
		return nil, err
	}
	program, err := pipeline.LoadAssemblyWith(name, image, libraries)
	if err == nil {
		return program, nil
	}
	if assembly, _ := new(pipeline.Corpus).Open(path); assembly != nil && assembly.IsProgram() {
		return nil, unsupported{err}
	}
	return nil, err
}

func embedded(name string) (workloads.Workload, bool) { return workloads.Lookup(strings.ToLower(name)) }

func (l *Loader) loadEmbedded(w workloads.Workload) (s *Source, err error) {
	s = &Source{Name: w.Name, Summary: w.Summary, Kind: w.Kind, Throwing: w.Throwing, Recorded: &w.Output}
	if extension(w.File) == ".ehir" {
		s.Program, err = pipeline.LoadText(w.File, w.Program)
		return s, err
	}
	if w.Kind == spec.Libraries {
		if s.Assembly, err = l.install(w); err != nil {
			return nil, unsupported{err}
		}
		s.Program, err = l.importAssembly(w.File, s.Assembly)
		return s, err
	}
	s.Assembly = filepath.Join(l.Scratch, w.File)
	if s.Program, err = pipeline.LoadAssembly(w.File, w.Program, nil); err != nil {
		return nil, err
	}
	return s, os.WriteFile(s.Assembly, w.Program, 0o666)
}

// install puts a driver into a folder of its own, beside the SDK's libraries that it needs.
func (l *Loader) install(w workloads.Workload) (string, error) {
	sdk, dir, err := l.sdkAndFolder("the group libraries")
	if err != nil {
		return "", err
	}
	return w.Install(sdk, dir)
}

// WitnessPrefix starts the name of one of the hazard matrix's programs: SAFEGUARD[.ENCODING][.ehir].
const WitnessPrefix = "witness:"

func loadWitness(name string) (*Source, error) {
	safeguard, encoding, _ := strings.Cut(strings.TrimSuffix(name, ".ehir"), ".")
	file, text, ok := witness.Find(encoding, eh.Safeguard(safeguard))
	if !ok {
		return nil, fmt.Errorf("there is no witness %q; `%s` names them", name, shell.Lab("hazards", "--witnesses"))
	}
	program, err := pipeline.LoadText(file, []byte(text))
	return &Source{Name: stem(file), Kind: spec.Stress, Program: program}, err
}

func readProgram(file string) ([]byte, error) {
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, missing(file, file, embeddedNames())
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || !slices.Contains(programExtensions, extension(file)):
		return nil, fmt.Errorf("%s: expected a .cs, .dll, .exe or .ehir file, a project, a build's folder, or the name of an "+
			"embedded workload", file)
	}
	return readFile(file)
}

func readFile(file string) ([]byte, error) {
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", file)
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", file, maxFileBytes>>20)
	}
	return os.ReadFile(file)
}

// missing explains that nothing is at path. If what was typed is a bare word, it may be a misspelt name.
func missing(typed, path string, names []string) error {
	if strings.ContainsAny(typed, `./\`) {
		return fmt.Errorf("%s: no such file or folder", path)
	}
	return fmt.Errorf("%q is neither a file nor a known name; did you mean %q?", typed, suggest.Nearest(typed, names))
}

func embeddedNames() []string {
	return lists.Map(workloads.Every(), func(w workloads.Workload) string { return w.Name })
}

// readRecorded takes the expected output from NAME.out beside the program, if there is one.
func (s *Source) readRecorded() error {
	if s.File == "" {
		return nil
	}
	text, err := os.ReadFile(strings.TrimSuffix(s.File, filepath.Ext(s.File)) + ".out")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	s.Recorded = new(string(text))
	return err
}

func extension(file string) string { return strings.ToLower(filepath.Ext(file)) }

func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }
