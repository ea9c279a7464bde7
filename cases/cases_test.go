package cases

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"ehlab/cases/internal/suite"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

const timeLimit = time.Minute

func TestCases(t *testing.T) {
	eachCase(t, func(t *testing.T, c suite.Case) {
		image, err := os.ReadFile(c.Assembly())
		must(t, err)
		program, err := pipeline.LoadAssembly(c.Assembly(), image, os.DirFS(path.Dir(c.Name)))
		must(t, err)

		t.Run("interpreted", func(t *testing.T) {
			var stdout, stderr strings.Builder
			status, err := program.Interpret(limited(t), pipeline.InterpretOptions{Stdout: &stdout, Stderr: &stderr})
			if err != nil {
				t.Error(err)
			}
			compare(t, c, stdout.String(), stderr.String(), status)
		})
		for _, encoding := range reprs.All() {
			t.Run(encoding.Name(), func(t *testing.T) { runNatively(t, c, program, encoding) })
		}
	})
}

func runNatively(t *testing.T, c suite.Case, program *pipeline.Program, encoding eh.Encoding) {
	build, err := program.Compile(pipeline.Options{Encoding: encoding, Check: true})
	must(t, err)
	t.Run("plain", func(t *testing.T) { runBuild(t, c, build, pipeline.LinkOptions{}) })
	t.Run("stressed", func(t *testing.T) { runBuild(t, c, build, pipeline.LinkOptions{StressCollector: true}) })
}

func runBuild(t *testing.T, c suite.Case, build *pipeline.Build, options pipeline.LinkOptions) {
	executable, err := build.Link(options)
	must(t, err)
	if !pipeline.CanRunNative {
		t.Skip("compiled and checked; running needs linux/amd64")
	}
	file := filepath.Join(t.TempDir(), "case")
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(limited(t), file)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr

	// A process started meanwhile would inherit the open file, and make it too busy to run.
	starting.Lock()
	err = errors.Join(os.WriteFile(file, executable, 0o755), cmd.Start())
	starting.Unlock()
	must(t, err)
	if err := cmd.Wait(); err != nil && !cmd.ProcessState.Exited() {
		t.Error(err)
	}
	compare(t, c, stdout.String(), stderr.String(), cmd.ProcessState.ExitCode())
}

var starting sync.Mutex

func TestGeneratedFilesAreCurrent(t *testing.T) {
	manifest, err := os.ReadFile(suite.Manifest)
	must(t, err)
	eachCase(t, func(t *testing.T, c suite.Case) {
		line, err := c.Fingerprint()
		must(t, err)
		if !strings.Contains(string(manifest), line) {
			t.Errorf("%s or a file made from it has changed: run go generate ./cases", c.Source)
		}
	})
}

func TestRecordsMatchDotNet(t *testing.T) {
	sdk := dotnettest.SDK(t)
	eachCase(t, func(t *testing.T, c suite.Case) {
		outcome, err := sdk.Expected(limited(t), c.Assembly())
		must(t, err)
		compare(t, c, outcome.Stdout, outcome.Stderr, outcome.Status)
	})
}

func eachCase(t *testing.T, test func(*testing.T, suite.Case)) {
	all, err := suite.All()
	if err != nil || len(all) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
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
	must(t, err)
	if diff := cmp.Diff(strings.Split(wantStdout, "\n"), strings.Split(stdout, "\n")); diff != "" {
		t.Errorf("output (-recorded +got):\n%s", diff)
	}
	if status != wantStatus {
		t.Errorf("exit status %d, want %d; standard error:\n%s", status, wantStatus, stderr)
	}
}

func limited(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), timeLimit)
	t.Cleanup(cancel)
	return ctx
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
