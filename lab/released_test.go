package lab_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/cli"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/spec/config"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// released has a folder for each release; see its README.
const released = "testdata/released"

func TestWhatTheReleasedDocsShowStillWorks(t *testing.T) {
	nativetest.Need(t)
	t.Parallel()
	release := filepath.Join(released, "090fc89")
	module := t.TempDir()
	require.NoError(t, os.CopyFS(module, os.DirFS(filepath.Join(release, "plugin"))))
	buildModule(t, module)
	goIn(t, module, "test", ".")
	testscript.Run(t, testscript.Params{
		Dir: release,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", module)
			return os.CopyFS(env.WorkDir, os.DirFS(release))
		},
	})
}

func TestStoredFilesOpenWhole(t *testing.T) {
	known := new(catalog.Catalog)
	for pattern, open := range map[string]func(*testing.T, string, *catalog.Catalog){
		"*/*.yaml":           openConfiguration,
		"*/run/exp.yaml":     openConfiguration,
		"*/run/results.json": openRun,
		"*/ir/*.*.ehir":      openEncodedForm,
		"*/ir/*.out":         runProgram,
	} {
		files, err := filepath.Glob(filepath.Join(released, pattern))
		if err != nil || len(files) < 2 {
			t.Fatalf("%s matches %q: %v", pattern, files, err)
		}
		for _, file := range files {
			t.Run(strings.TrimPrefix(file, released), func(t *testing.T) { open(t, file, known) })
		}
	}
}

// openConfiguration relies on the reader's refusal of any key or name that it does not know.
func openConfiguration(t *testing.T, file string, known *catalog.Catalog) {
	c, err := config.Load(file, known.Known())
	require.NoError(t, err)
	assert.Contains(t, filetest.Read(t, file), "encodings: ["+strings.Join(c.Encodings, ", ")+"]")
}

// openEncodedForm reads what dump printed, in a file named ENCODING.PASS.ehir.
func openEncodedForm(t *testing.T, file string, known *catalog.Catalog) {
	name, _, _ := strings.Cut(filepath.Base(file), ".")
	encodings, err := known.Encodings([]string{name})
	require.NoError(t, err)
	text := filetest.Read(t, file)
	module, err := ir.Parse(file, []byte(text), pipeline.Prelude())
	require.NoError(t, err)
	f := module.Func("work")
	require.NoError(t, encodings[0].Verify(f))
	got := f.String()
	assert.Contains(t, text, strings.TrimSpace(got))
}

func runProgram(t *testing.T, output string, _ *catalog.Catalog) {
	program := strings.TrimSuffix(output, ".out") + ".ehir"
	ways := []string{"--interpret"}
	if pipeline.CanRunNative {
		ways = append(ways, "--check")
	}
	for _, way := range ways {
		assert.Equal(t, filetest.Read(t, output), command(t, "exec", program, way), way)
	}
}

// migrated lists the values of results.json that a migration drops, or whose bytes gzip may change.
var migrated = []string{".listings", ".config.rule", ".config.weights.blind_passes", ".config.weights.special_cases"}

func openRun(t *testing.T, file string, _ *catalog.Catalog) {
	out := t.TempDir()
	command(t, "report", file, "--out", out)
	saved := leaves(t, filepath.Join(out, results.JSONFile))
	for path, value := range leaves(t, file) {
		if saved[path] != value && !slices.Contains(migrated, path) {
			t.Errorf("%s was %s, and is saved as %q", path, value, saved[path])
		}
	}
	summary := filetest.Read(t, filepath.Join(out, "summary.json"))
	for _, shown := range []string{"recommendation", "probe_matrix", "planted", "size_races"} {
		assert.Contains(t, summary, `"`+shown+`":`)
	}
	r, err := results.Load(out)
	require.NoError(t, err)
	if f := r.Workloads[0].Cells[0].Functions[0]; !strings.HasPrefix(r.Listings.Text(f.Listing), f.Name+":") {
		t.Errorf("listing %d is not that of %s", f.Listing, f.Name)
	}
}

// command runs the lab in this process, and returns what it prints.
func command(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := cli.Run(t.Context(), args, &stdout, &stderr, nil, nil); status != 0 {
		t.Fatalf("%q ends with status %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

// leaves gives each value in a JSON file by its path.
func leaves(t *testing.T, file string) map[string]string {
	var root any
	require.NoError(t, json.Unmarshal([]byte(filetest.Read(t, file)), &root))
	found := map[string]string{}
	var walk func(path string, node any)
	walk = func(path string, node any) {
		switch node := node.(type) {
		case map[string]any:
			for key, child := range node {
				walk(path+"."+key, child)
			}
		case []any:
			for i, child := range node {
				walk(fmt.Sprintf("%s[%d]", path, i), child)
			}
		default:
			found[path] = fmt.Sprint(node)
		}
	}
	walk("", root)
	return found
}

func TestPackedRowsOfAReleaseComeBackWhole(t *testing.T) {
	plainFile := filepath.Join(released, "090fc89", "run", results.JSONFile)
	plain, err := results.Load(plainFile)
	require.NoError(t, err)

	rows := base64.StdEncoding.EncodeToString([]byte(filetest.Read(t, filepath.Join(released, "090fc89", "packed_rows.gz"))))
	inPlaceOfRows := strings.NewReplacer(`"rows":`, `"unread":`, `"corpus":{`, `"corpus":{"packed_rows":"`+rows+`",`)
	text := inPlaceOfRows.Replace(filetest.Read(t, plainFile))
	packedFile := filetest.Write(t, filepath.Join(t.TempDir(), results.JSONFile), text)
	packed, err := results.Load(packedFile)
	require.NoError(t, err)
	assert.Equal(t, plain.Corpus, packed.Corpus)
}
