package rundir

import (
	"os"
	"path/filepath"
	"testing"
)

func draft(t *testing.T, path, text string) *Folder {
	t.Helper()
	f, err := Create(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(f.Draft, "results.json"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return f
}

func publish(t *testing.T, path, text string, partial bool) Published {
	t.Helper()
	p, err := draft(t, path, text).Publish(partial)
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
	publish(t, dir, "first", false)
	second := publish(t, dir, "second", false)
	third := publish(t, dir, "third", false)
	holds(t, second.Earlier, "first")
	holds(t, third.Earlier, "second")
	holds(t, dir, "third")
}

func TestFilesStillToComeDisplaceTheEarlierRunsToo(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, "first", false)
	if err := os.WriteFile(filepath.Join(dir, "report.md"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	second, err := draft(t, dir, "second").Publish(false, "report.md", "plots")
	if err != nil {
		t.Fatal(err)
	}
	holds(t, dir, "second")
	if _, err := os.Stat(filepath.Join(second.Earlier, "report.md")); err != nil {
		t.Errorf("the first run's report did not go with it: %v", err)
	}
}

func TestPartialAndAbandonedRunsDisplaceNothing(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, "whole", false)
	partial := publish(t, dir, "part", true)
	draft(t, dir, "half writ").Discard()
	holds(t, dir, "whole")
	holds(t, partial.Path, "part")
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("a draft is left among %v", entries)
	}
}

func TestRunsInOneSecondGetTheirOwnFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	first, second := publish(t, "", "first", false), publish(t, "", "second", false)
	holds(t, first.Path, "first")
	holds(t, second.Path, "second")
}
