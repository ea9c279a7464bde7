package rundir

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"ehlab/internal/base/filetest"
)

func draft(t *testing.T, path, text string) *Folder {
	t.Helper()
	f, err := Create(path)
	if err != nil {
		t.Fatal(err)
	}
	filetest.Write(t, filepath.Join(f.Draft, "results.json"), text)
	return f
}

func publish(t *testing.T, path, text string, earlier ...string) Published {
	t.Helper()
	p, err := draft(t, path, text).Publish(earlier)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func holds(t *testing.T, dir, want string) {
	t.Helper()
	if got, err := os.ReadFile(filepath.Join(dir, "results.json")); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", dir, got, err, want)
	}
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
	if err != nil {
		t.Fatal(err)
	}
	draft(t, dir, "half writ").Discard()
	holds(t, dir, "whole")
	holds(t, partial.Path, "part")
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("a draft is left among %v", entries)
	}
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
		if err := os.CopyFS(killed, os.DirFS(running.Draft)); err != nil {
			t.Fatal(err)
		}
		publish(t, out, "next")
		holds(t, running.Draft, "running")
		for _, path := range []string{killed, "results/run-killed"} {
			if _, err := os.Stat(path); err == nil {
				t.Errorf("%s is left", path)
			}
		}
		running.Discard()
	}
}
