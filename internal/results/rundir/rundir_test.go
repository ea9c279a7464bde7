package rundir

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
)

func draft(t *testing.T, path, text string) *Folder {
	t.Helper()
	f, err := Create(path)
	require.NoError(t, err)
	filetest.Write(t, filepath.Join(f.Draft, "results.json"), text)
	return f
}

func publish(t *testing.T, path, text string, earlier ...string) Published {
	t.Helper()
	p, err := draft(t, path, text).Publish(earlier)
	require.NoError(t, err)
	return p
}

func holds(t *testing.T, dir, want string) {
	t.Helper()
	assert.Equal(t, want, filetest.Read(t, filepath.Join(dir, "results.json")), dir)
}

func TestEarlierRunsAreKept(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, "first")
	second := publish(t, dir, "second", "results.json")
	third := publish(t, dir, "third", "results.json")
	holds(t, second.Earlier, "first")
	holds(t, third.Earlier, "second")
	holds(t, dir, "third")
}

func TestPartialAndAbandonedRunsDisplaceNothing(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, "whole")
	partial, err := draft(t, dir, "part").PublishAside("partial-")
	require.NoError(t, err)
	draft(t, dir, "half writ").Discard()
	holds(t, dir, "whole")
	holds(t, partial.Path, "part")
	entries, _ := os.ReadDir(dir)
	assert.Len(t, entries, 2)
}

func TestRunsInOneSecondGetTheirOwnFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	first, second := publish(t, "", "first"), publish(t, "", "second")
	holds(t, first.Path, "first")
	holds(t, second.Path, "second")
}

func TestTheNextRunClearsWhatAKilledOneLeft(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, out := range []string{"", "out"} {
		// A copy of a draft is one whose lock nobody holds.
		running := draft(t, out, "running")
		killed := filepath.Join(cmp.Or(out, "results/run-killed"), draftPrefix+"killed")
		require.NoError(t, os.CopyFS(killed, os.DirFS(running.Draft)))
		publish(t, out, "next")
		holds(t, running.Draft, "running")
		for _, path := range []string{killed, "results/run-killed"} {
			_, err := os.Stat(path)
			assert.ErrorIs(t, err, os.ErrNotExist, path)
		}
		running.Discard()
	}
}
