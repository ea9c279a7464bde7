package dotnet

import (
	"context"

	"ehlab/internal/base/lists"

	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"ehlab/internal/base/scratch"
)

//go:embed usings.cs
var implicitUsings []byte

// A Target is the kind of assembly that a Build makes.
type Target int

const (
	Program     Target = iota // has an entry point
	Library                   // has none
	CoreLibrary               // defines System.Object itself: no references and no implicit usings
)

// A Build describes one run of the C# compiler. The same Build and SDK give the same bytes.
type Build struct {
	Sources    []string
	Output     string // the .dll to write; its base name is the assembly's name
	Target     Target
	References []string // assemblies beyond the framework's
	// AsFileApp runs the source generators of a new console project, and lets a source start with #!.
	AsFileApp bool
}

// A CompileError holds the C# compiler's errors, each as "file(line,column): error CODE: text".
type CompileError struct {
	Diagnostics []string
}

// diagnostic matches an error of the compiler, of a source generator or of MSBuild.
var diagnostic = regexp.MustCompile(`error [A-Z]+\d+:|: error `)

// shownDiagnostics bounds the message: one mistake can cause hundreds of errors.
const shownDiagnostics = 20

func (e *CompileError) Error() string {
	if more := len(e.Diagnostics) - shownDiagnostics; more > 0 {
		return fmt.Sprintf("%s\nand %d more errors", strings.Join(e.Diagnostics[:shownDiagnostics], "\n"), more)
	}
	return strings.Join(e.Diagnostics, "\n")
}

// Compile compiles C# as a Release build of a new console project would, with unsafe code allowed.
// Mistakes in the sources come back as a *CompileError.
func (s *SDK) Compile(ctx context.Context, b Build) error {
	folder, err := scratch.Temporary()
	if err != nil {
		return err
	}
	defer folder.Remove()

	args, err := s.compilerArguments(b, folder.Path)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, s.host, args...)
	cmd.Env = environment("DOTNET_gcServer=0", "DOTNET_TieredPGO=0") // both only slow a short compile
	out, err := cmd.CombinedOutput()
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return buildError("running the C# compiler", string(out), err)
}

// buildError picks the errors out of a tool's output, each once. Without any, it gives all the output.
func buildError(doing, output string, err error) error {
	diagnostics := lists.Filter(strings.Split(output, "\n"), diagnostic.MatchString)
	if len(diagnostics) == 0 {
		return fmt.Errorf("%s: %w\n%s", doing, err, output)
	}
	return &CompileError{lists.Distinct(lists.Map(diagnostics, strings.TrimSpace))}
}

func (s *SDK) compilerArguments(b Build, scratch string) ([]string, error) {
	args := []string{
		s.compiler, "-nologo", "-noconfig", "-nostdlib+", "-optimize+", "-deterministic", "-unsafe+",
		"-langversion:latest", "-nullable:annotations", "-debug-", "-warn:0", "-utf8output",
		"-preferreduilang:en-US", "-define:" + strings.Join(s.symbols(), ";"), `-out:"` + b.Output + `"`,
	}
	if b.Target != Program {
		args = append(args, "-target:library")
	}
	if b.Target == CoreLibrary {
		args = append(args, "-runtimemetadataversion:v4.0.30319")
	} else {
		framework, err := s.frameworkArguments(scratch)
		if err != nil {
			return nil, err
		}
		args = append(args, framework...)
	}
	if b.AsFileApp {
		args = append(args, "-features:FileBasedProgram", "-skipanalyzers+")
		args = append(args, s.generatorArguments()...)
	}
	for _, ref := range b.References {
		args = append(args, reference(ref))
	}
	for _, source := range b.Sources {
		// A relative name that starts with - or @ would be read as an option.
		source, err := filepath.Abs(source)
		if err != nil {
			return nil, err
		}
		args = append(args, source)
	}
	return args, nil
}

// symbols lists what MSBuild defines in a Release build for the SDK's own framework. Asking it would
// take longer than the compile; a test holds the two lists together.
func (s *SDK) symbols() []string {
	symbols := []string{"RELEASE", "TRACE", "NET", "NETCOREAPP", fmt.Sprintf("NET%d_0", s.major)}
	for _, core := range []string{"1_0", "1_1", "2_0", "2_1", "2_2", "3_0", "3_1"} {
		symbols = append(symbols, "NETCOREAPP"+core+"_OR_GREATER")
	}
	for major := 5; major <= s.major; major++ {
		symbols = append(symbols, fmt.Sprintf("NET%d_0_OR_GREATER", major))
	}
	return symbols
}

// frameworkArguments names the reference assemblies and the implicit usings.
func (s *SDK) frameworkArguments(scratch string) ([]string, error) {
	entries, err := os.ReadDir(s.references)
	if err != nil {
		return nil, fmt.Errorf("reading the SDK's reference assemblies: %w", err)
	}
	var args []string
	for _, e := range entries {
		if filepath.Ext(e.Name()) == ".dll" {
			args = append(args, reference(filepath.Join(s.references, e.Name())))
		}
	}
	usings := filepath.Join(scratch, "usings.cs")
	return append(args, usings), os.WriteFile(usings, implicitUsings, 0o666)
}

// generatorArguments names the source generators that come with the reference assemblies.
func (s *SDK) generatorArguments() (args []string) {
	folder := filepath.Join(s.references, "..", "..", "analyzers", "dotnet", "cs")
	generators, _ := fs.Glob(os.DirFS(folder), "*.dll") // the pattern is valid
	for _, name := range generators {
		args = append(args, `-analyzer:"`+filepath.Join(folder, name)+`"`)
	}
	return args
}

// reference quotes the path, which csc would otherwise split at commas and semicolons.
func reference(path string) string { return `-r:"` + path + `"` }
