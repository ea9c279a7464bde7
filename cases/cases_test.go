package cases

import (
	"context"
	"flag"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/cases/internal/suite"
	"ehlab/internal/base/child"
	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

const timeLimit = time.Minute

var everyEncoding = flag.Bool("every-encoding", false, "on .NET's class library too, compile each case under all encodings")

// The embedded cases, and whichever others the core library is enough for, run without .NET.
func TestCasesOnTheCoreLibrary(t *testing.T) {
	eachCase(t, func(t *testing.T, c suite.Case) {
		program, err := load(c, nil)
		if _, absent := fs.Stat(Handlers, c.Assembly()); absent != nil && err != nil &&
			strings.Contains(err.Error(), "needs .NET's class library") {
			t.Skip("it needs .NET's class library")
		}
		if err != nil && strings.Contains(err.Error(), "does not have an implementation") {
			t.Skip("without .NET's class library, a class that cannot be loaded is refused at import")
		}
		require.NoError(t, err)
		t.Run("interpreted", func(t *testing.T) { interpret(t, c, program) })
		for _, encoding := range reprs.All() {
			t.Run(encoding.Name(), func(t *testing.T) {
				runBothWaysOfCollecting(t, c, irtest.Compile(t, program, pipeline.Options{Encoding: encoding, Check: true}))
			})
		}
	})
}

// This is how a user's program runs. It is ten times larger, so by default the encodings take turns.
func TestCasesOnTheClassLibrary(t *testing.T) {
	classLibrary := os.DirFS(dotnettest.SDK(t).ClassLibrary)
	eachCase(t, func(t *testing.T, c suite.Case) {
		program, err := load(c, classLibrary)
		require.NoError(t, err)
		runOnClassLibrary(t, c, program)
	})
}

func runOnClassLibrary(t *testing.T, c suite.Case, program *pipeline.Program) {
	t.Run("interpreted", func(t *testing.T) { interpret(t, c, program) })
	shared := regionless{}
	for _, encoding := range inTurn(c.Name) {
		t.Run(encoding.Name(), func(t *testing.T) {
			runBothWaysOfCollecting(t, c, shared.compile(t, program, pipeline.Options{Encoding: encoding, CheckResult: true}))
		})
	}
}

// regionless holds, for one setting, the code that no encoding meets. It is most of a program on the class library.
type regionless map[*ir.Func]*pipeline.Func

func (shared regionless) compile(t *testing.T, program *pipeline.Program, options pipeline.Options) *pipeline.Build {
	build, err := program.Assemble(options, func(f *ir.Func) (*pipeline.Func, error) {
		if shared[f] != nil {
			return shared[f], nil
		}
		compiled, err := program.CompileFunc(f, options)
		if err == nil && !compiled.HeldRegion {
			shared[f] = compiled
		}
		return compiled, err
	})
	require.NoError(t, err)
	return build
}

// load takes nil for the core library alone.
func load(c suite.Case, classLibrary fs.FS) (*pipeline.Program, error) {
	image, err := os.ReadFile(c.Assembly())
	if err != nil {
		return nil, err
	}
	return pipeline.LoadAssemblyWith(c.Assembly(), image, pipeline.Libraries{
		Folders:      []fs.FS{os.DirFS(path.Dir(c.Name))},
		ClassLibrary: func() fs.FS { return classLibrary },
	})
}

func interpret(t *testing.T, c suite.Case, program *pipeline.Program) {
	var stdout, stderr strings.Builder
	status, err := program.Interpret(limited(t), pipeline.InterpretOptions{Stdout: &stdout, Stderr: &stderr})
	assert.NoError(t, err)
	compare(t, c, stdout.String(), stderr.String(), status)
}

func runBothWaysOfCollecting(t *testing.T, c suite.Case, build *pipeline.Build) {
	t.Run("plain", func(t *testing.T) { runBuild(t, c, build, pipeline.LinkOptions{}) })
	t.Run("stressed", func(t *testing.T) { runBuild(t, c, build, pipeline.LinkOptions{StressCollector: true}) })
}

func runBuild(t *testing.T, c suite.Case, build *pipeline.Build, options pipeline.LinkOptions) {
	got := nativetest.Execute(t, nativetest.Link(t, build, options))
	assert.Equal(t, child.Exited, got.Ending, got.Detail)
	compare(t, c, got.Stdout, got.Stderr, got.Status)
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	manifest := filetest.Read(t, suite.Manifest)
	eachCase(t, func(t *testing.T, c suite.Case) {
		line, err := c.Fingerprint()
		require.NoError(t, err)
		if !strings.Contains(manifest, line) {
			t.Errorf("%s or a file made from it has changed: run go generate ./cases", c.Source)
		}
	})
}

// inTurn gives the one encoding that a name falls to, or all with -every-encoding.
func inTurn(name string) []eh.Encoding {
	all := reprs.All()
	if *everyEncoding {
		return all
	}
	turn := int(crc32.ChecksumIEEE([]byte(name))>>1) % len(all)
	return all[turn : turn+1]
}

func TestRecordsMatchDotNet(t *testing.T) {
	sdk := dotnettest.SDK(t)
	eachCase(t, func(t *testing.T, c suite.Case) {
		outcome, err := sdk.Expected(limited(t), c.Assembly())
		require.NoError(t, err)
		compare(t, c, outcome.Stdout, outcome.Stderr, outcome.Status)
	})
}

func eachCase(t *testing.T, test func(*testing.T, suite.Case)) {
	all, err := suite.All()
	require.NoError(t, err)
	require.NotEmpty(t, all)
	for _, c := range all {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

func compare(t *testing.T, c suite.Case, stdout, stderr string, status int) {
	t.Helper()
	wantStdout, wantStatus, err := c.Expected()
	require.NoError(t, err)
	assert.Equal(t, strings.Split(wantStdout, "\n"), strings.Split(stdout, "\n"))
	assert.Equal(t, wantStatus, status, stderr)
}

func limited(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), timeLimit)
	t.Cleanup(cancel)
	return ctx
}
