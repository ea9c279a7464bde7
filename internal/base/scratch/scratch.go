// Package scratch makes temporary folders that do not outlive a killed process for long: each new one
// first clears those of its kind whose process has gone. The system's file lock tells which those are.
package scratch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	lockFile = ".eh-lab-lock"
	// markFile appears once the lock is held. A folder without it is still being made, or is not ours.
	markFile = ".eh-lab-scratch"
)

// Folder is a temporary folder that this process holds.
type Folder struct {
	Path string
	lock *flock.Flock
}

// New makes a folder in parent whose name starts with prefix.
func New(parent, prefix string) (*Folder, error) {
	Clear(parent, prefix)
	path, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return nil, err
	}
	f := &Folder{path, flock.New(filepath.Join(path, lockFile))}
	// Where locks do not work the folder stays unmarked, and nobody clears it.
	if f.lock.Lock() == nil {
		err = os.WriteFile(filepath.Join(path, markFile), nil, 0o666)
	}
	if err != nil {
		f.Remove()
		return nil, err
	}
	return f, nil
}

// Temporary is New in the system's folder for temporary files.
func Temporary() (*Folder, error) { return New(os.TempDir(), "eh-lab-") }

// Clear removes the folders that New made in parent and that no process holds, and reports whether there were any.
// What it cannot remove, it leaves.
func Clear(parent, prefix string) (cleared bool) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		path := filepath.Join(parent, entry.Name())
		if _, err := os.Lstat(filepath.Join(path, markFile)); err != nil {
			continue
		}
		f := &Folder{path, flock.New(filepath.Join(path, lockFile), flock.SetFlag(os.O_RDONLY))}
		if isFree, _ := f.lock.TryLock(); isFree {
			f.Remove()
			cleared = true
		}
	}
	return cleared
}

// Remove deletes the folder, as far as it can.
func (f *Folder) Remove() {
	_ = f.lock.Unlock() // Windows removes no open file
	_ = os.RemoveAll(f.Path)
}

// Keep makes it an ordinary folder, which nobody clears, and which holds only what was put in it.
func (f *Folder) Keep() error {
	unmarked := os.RemoveAll(filepath.Join(f.Path, markFile))
	unlocked := f.lock.Unlock()
	return errors.Join(unmarked, unlocked, os.RemoveAll(filepath.Join(f.Path, lockFile)))
}
