package lab_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/spec/config"
)

// The docs' commands are carried out by the tutorial's plug-in, which has all that eh-lab has.
//
//   - exec, build, dump, list and init run as written. A comment "prints A, not B" is checked, B with every safeguard on.
//   - fuzz runs on one program.
//   - The others take minutes or need a stored run, and so are only parsed. So is one with a placeholder, such as FILE or my.cs.
//     Its flags must exist, the names that they are given must be known, and a configuration in the repository must load.
func TestTheDocsCommandsWork(t *testing.T) {
	nativetest.Need(t)
	t.Parallel()
	module := t.TempDir()
	for i, name := range []string{"main.go", "dse.go"} {
		filetest.Write(t, filepath.Join(module, name), goExamples(t, "tutorial.md")[i])
	}
	buildModule(t, module)
	for _, folder := range []string{"cases", "docs", "workloads"} {
		target, err := filepath.Abs(filepath.Join(repository, folder))
		require.NoError(t, err)
		require.NoError(t, os.Symlink(target, filepath.Join(module, folder)))
	}
	lab := tutorialLab{dir: module}
	lab.names = strings.Fields(lab.mustRun(t, "list"))

	lines := map[string]bool{}
	for _, page := range docPages(t) {
		for _, line := range page.code {
			if match := labCommand.FindStringSubmatch(line); match != nil {
				lines[match[1]] = true
			}
		}
	}
	if len(lines) < 20 {
		t.Fatalf("the docs have only these commands: %v", lines)
	}
	for _, line := range slices.Sorted(maps.Keys(lines)) {
		t.Run(line, func(t *testing.T) { lab.try(t, line) })
	}
}

var (
	labCommand  = regexp.MustCompile(`^(?:eh-lab|(?:\./)?mylab|go run \./cmd/eh-lab) ([a-z].*)`)
	commandEnd  = regexp.MustCompile(`  | # | && | \| | > | < `)
	placeholder = regexp.MustCompile(`^(\[|[A-Z]+$|\.\.\.$|[^/]*\.(cs|csproj|dll|exe|ehir)$)`)
	stated      = regexp.MustCompile(`# prints (.*), not (.*)`)
	flagName    = regexp.MustCompile(`--[a-z-]+`)
	needsSDK    = regexp.MustCompile(`dotnet|docs/examples|\.cs\b`)
)

type tutorialLab struct {
	dir   string
	names []string // the words of its list command
}

func (l tutorialLab) try(t *testing.T, line string) {
	args := strings.Fields(strings.NewReplacer(`'`, "", `"`, "").Replace(commandEnd.Split(line, 2)[0]))
	isTemplate := slices.ContainsFunc(args, func(arg string) bool {
		return placeholder.MatchString(arg) && !strings.HasPrefix(arg, "witness:")
	})
	isQuick := slices.Contains([]string{"exec", "build", "dump", "list", "init", "fuzz"}, args[0])
	if !isQuick || isTemplate || len(args) == 1 {
		l.parse(t, args)
		return
	}
	if needsSDK.MatchString(line) {
		t.Log("with the SDK at", dotnettest.SDK(t).Root)
	}
	without := slices.Index(args, "--without")
	switch results := stated.FindStringSubmatch(line); {
	case results != nil:
		l.wantOutput(t, args, results[1])
		l.wantOutput(t, slices.Delete(args, without, without+2), results[2])
	case args[0] == "fuzz" && without >= 0:
		l.parse(t, args) // it is meant to fail, and reducing the failure takes long
	case args[0] == "fuzz":
		l.mustRun(t, append(args, "--count", "1")...)
	default:
		l.mustRun(t, args...)
	}
}

func (l tutorialLab) parse(t *testing.T, args []string) {
	help := l.mustRun(t, args[0], "--help")
	flags := flagName.FindAllString(help, -1)
	for _, flag := range flagName.FindAllString(strings.Join(args, " "), -1) {
		assert.Contains(t, flags, flag, args[0])
	}
	for i, value := range args[1:] {
		switch flag := args[i]; {
		case flag == "--config" && exists(filepath.Join(repository, value)):
			known := new(catalog.Catalog)
			_, err := config.Load(filepath.Join(repository, value), known.Known())
			require.NoError(t, err)
		case slices.Contains([]string{"--encoding", "--pass", "--with", "--without", "--skip"}, flag) && value == strings.ToLower(value):
			for name := range strings.SplitSeq(value, ",") {
				assert.Contains(t, l.names, name, flag)
			}
		}
	}
}

func (l tutorialLab) command(t *testing.T, args []string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), filepath.Join(l.dir, "mylab"), args...)
	command.Dir = l.dir
	return command
}

func (l tutorialLab) mustRun(t *testing.T, args ...string) string {
	t.Helper()
	out, err := l.command(t, args).CombinedOutput()
	require.NoError(t, err, string(out))
	return string(out)
}

// wantOutput ignores the exit status, since a miscompiled program may end in an exception.
func (l tutorialLab) wantOutput(t *testing.T, args []string, want string) {
	t.Helper()
	out, _ := l.command(t, args).Output()
	if want == "nothing" {
		want = ""
	}
	assert.Equal(t, want, strings.Join(strings.Fields(string(out)), " "), args)
}
