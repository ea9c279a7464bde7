// Package rundir gives a run its folder without ever overwriting an earlier run. Files are written
// to a hidden draft first, and then only renamed, so neither a full disk nor an interrupt can lose
// what was there. It does not know what the files hold.
package rundir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Folder is where one run is going to be.
type Folder struct {
	// Draft is where to write the run's files before Publish.
	Draft string

	path    string
	created bool
}

// Create prepares the folder at path, so that one that cannot be written is known before anything
// is measured. An empty path means a new folder under results/, named for the time.
func Create(path string) (*Folder, error) {
	_, err := os.Stat(path)
	f := &Folder{path: path, created: err != nil}
	if path == "" {
		f.path, err = fresh("results", "run-", time.Now())
	} else {
		err = os.MkdirAll(path, 0o777)
	}
	if err == nil {
		f.Draft, err = fresh(f.path, ".draft-", time.Now())
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write results: %w", err)
	}
	return f, nil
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
	_ = os.RemoveAll(f.Draft) // what stays behind is hidden and harmless
	if f.created {
		_ = os.Remove(f.path)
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

// Publish moves the draft into place. Files in its way, or in the way of the files that are named as
// still to come, move to a new folder under earlier/.
// A partial run displaces nothing: if anything is in its way, it gets a subfolder of its own.
func (f *Folder) Publish(partial bool, toCome ...string) (Published, error) {
	entries, err := os.ReadDir(f.Draft)
	if err != nil {
		return Published{}, err
	}
	var names, taken []string
	var modified time.Time
	for _, e := range entries {
		names = append(names, e.Name())
	}
	for _, name := range slices.Concat(toCome, names) {
		if info, err := os.Lstat(filepath.Join(f.path, name)); err == nil && !slices.Contains(taken, name) {
			taken, modified = append(taken, name), info.ModTime()
		}
	}
	p := Published{Path: f.path}
	if len(taken) > 0 && partial {
		p.Path, err = fresh(f.path, "partial-", time.Now())
	} else if len(taken) > 0 {
		if p.Earlier, err = fresh(filepath.Join(f.path, "earlier"), "run-", modified); err == nil {
			err = move(taken, f.path, p.Earlier)
		}
	}
	if err == nil {
		err = move(names, f.Draft, p.Path)
	}
	if err != nil {
		return p, fmt.Errorf("the results remain in %s: %w", f.Draft, err)
	}
	return p, os.Remove(f.Draft)
}

// move renames all of names, or none.
func move(names []string, from, to string) error {
	for i, name := range names {
		if err := os.Rename(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
			for _, moved := range names[:i] {
				err = errors.Join(err, os.Rename(filepath.Join(to, moved), filepath.Join(from, moved)))
			}
			return err
		}
	}
	return nil
}
