package workloads_test

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/input/workloads"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

var everyEncoding = flag.Bool("every-encoding", false,
	"compile each library workload under all encodings, with the checkers after every pass")

func load(t testing.TB, w workloads.Workload) *pipeline.Program {
	sdk, dir := dotnettest.SDK(t), t.TempDir()
	if _, err := w.Install(sdk, dir); errors.Is(err, fs.ErrNotExist) && os.Getenv("CI") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	libraries := pipeline.Libraries{Folders: []fs.FS{os.DirFS(dir)}, ClassLibrary: func() fs.FS { return os.DirFS(sdk.ClassLibrary) }}
	program, err := pipeline.LoadAssemblyWith(w.File, w.Program, libraries)
	require.NoError(t, err)
	return program
}

// These programs are large, so by default the encodings take turns.
func TestLibraryWorkloadsPrintWhatDotNetPrints(t *testing.T) {
	for i, w := range workloads.OnLibraries() {
		t.Run(w.Name, func(t *testing.T) {
			program, encodings := load(t, w), reprs.All()
			if !*everyEncoding {
				encodings = []eh.Encoding{encodings[i%len(encodings)]}
			}
			for _, encoding := range encodings {
				t.Run(encoding.Name(), func(t *testing.T) {
					build := irtest.Compile(t, program, pipeline.Options{Encoding: encoding, Check: *everyEncoding, CheckResult: true})
					checkOutput(t, build, w.Output)
				})
			}
		})
	}
}

func checkOutput(t *testing.T, build *pipeline.Build, want string) {
	for _, stress := range []bool{false, true} {
		run := nativetest.Run(t, native.Runner{Stress: stress}, build, 0)
		if string(run.Stdout) != want || run.Status != 0 {
			t.Errorf("with stress %t: status %d %s\n%s%s\nwant:\n%s", stress, run.Status, run.Detail, run.Stdout, run.Stderr, want)
		}
	}
}
