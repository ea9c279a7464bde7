// Package rundir gives a run its folder without ever overwriting an earlier run. Files are written
// to a hidden draft first, and then only renamed, so neither a full disk nor an interrupt can lose
// what was there. It does not know what the files hold.
package rundir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ehlab/internal/base/scratch"
)

// A Folder is where one run is going to be.
type Folder struct {
	Path string
	// Draft is where to write the run's files before Publish.
	Draft string

	created bool
	draft   *scratch.Folder
}

const draftPrefix = ".draft-"

// Create prepares the folder at path, so that one that cannot be written is known before anything
// is measured. An empty path means a new folder under results/, named for the time.
// It clears the drafts that killed runs have left there.
func Create(path string) (*Folder, error) {
	_, err := os.Stat(path)
	f := &Folder{Path: path, created: err != nil}
	if path == "" {
		clearAbandoned("results")
		f.Path, err = fresh("results", "run-", time.Now())
	} else {
		err = os.MkdirAll(path, 0o777)
	}
	if err == nil {
		f.draft, err = scratch.New(f.Path, draftPrefix)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write results: %w", err)
	}
	f.Draft = f.draft.Path
	return f, nil
}

// clearAbandoned removes the folders of runs that were killed before they had anything but a draft.
func clearAbandoned(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if run := filepath.Join(parent, entry.Name()); strings.HasPrefix(entry.Name(), "run-") && scratch.Clear(run, draftPrefix) {
			_ = os.Remove(run) // unless it holds something else
		}
	}
}

// fresh makes a folder in parent that did not exist before.
func fresh(parent, prefix string, at time.Time) (string, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	stem := filepath.Join(parent, prefix+at.Format("20060102-150405"))
	for n, path := 2, stem; ; n, path = n+1, fmt.Sprintf("%s-%d", stem, n) {
		if err := os.Mkdir(path, 0o777); !errors.Is(err, os.ErrExist) {
			return path, err
		}
	}
}

// Discard removes the draft, and the folder too if Create made it and it is empty.
func (f *Folder) Discard() {
	f.draft.Remove()
	if f.created {
		_ = os.Remove(f.Path)
	}
}

// Published says where the runs are after Publish.
type Published struct {
	Path    string
	Earlier string // where the folder's earlier run has gone, if it had to move
}

// Undraft makes a text that names files in the draft name them where Publish will put a whole run.
func (f *Folder) Undraft(text string) string {
	return strings.ReplaceAll(text, filepath.Base(f.Draft)+string(filepath.Separator), "")
}

// Publish moves the draft into place. First the files of an earlier run, given by their paths in the
// folder, move to a new folder under earlier/. Nothing else is touched.
func (f *Folder) Publish(earlier []string) (Published, error) {
	p := Published{Path: f.Path}
	err := f.draft.Keep()
	if err == nil && len(earlier) > 0 {
		p.Earlier, err = f.shelve(earlier)
	}
	return p, f.moveDraft(p.Path, err)
}

// PublishAside displaces nothing: the run gets a new subfolder, whose name starts with prefix.
func (f *Folder) PublishAside(prefix string) (Published, error) {
	errKeep := f.draft.Keep()
	path, err := fresh(f.Path, prefix, time.Now())
	return Published{Path: path}, f.moveDraft(path, errors.Join(errKeep, err))
}

func (f *Folder) shelve(names []string) (string, error) {
	info, err := os.Lstat(filepath.Join(f.Path, names[0]))
	if err != nil {
		return "", err
	}
	shelf, err := fresh(filepath.Join(f.Path, "earlier"), "run-", info.ModTime())
	if err != nil {
		return "", err
	}
	return shelf, move(names, f.Path, shelf)
}

// moveDraft goes ahead unless the preparations have failed. An error says where the results are.
func (f *Folder) moveDraft(to string, err error) error {
	entries, errList := os.ReadDir(f.Draft)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if err = errors.Join(err, errList); err == nil {
		err = move(names, f.Draft, to)
	}
	if err != nil {
		return fmt.Errorf("the results remain in %s: %w", f.Draft, err)
	}
	return os.Remove(f.Draft)
}

// move renames all of names, or none.
func move(names []string, from, to string) error {
	for i, name := range names {
		target := filepath.Join(to, name)
		err := os.MkdirAll(filepath.Dir(target), 0o777)
		if err == nil {
			err = os.Rename(filepath.Join(from, name), target)
		}
		if err != nil {
			for _, moved := range names[:i] {
				err = errors.Join(err, os.Rename(filepath.Join(to, moved), filepath.Join(from, moved)))
			}
			return err
		}
	}
	return nil
}
