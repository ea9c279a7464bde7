package cil

import (
	"errors"
	"io/fs"
	"strings"
	"sync"

	"ehlab/pipeline/internal/frontend/cil/meta"
)

// folder finds assemblies by their simple names, whatever the letter case, and reads each file
// once. It is safe for concurrent use.
type folder struct {
	files fs.FS

	mu     sync.Mutex
	listed map[string]string // the names of the files, by their lower case
	opened map[string]func() (*meta.Assembly, error)
}

func newFolder(files fs.FS) *folder {
	return &folder{files: files, opened: map[string]func() (*meta.Assembly, error){}}
}

func (f *folder) open(file string) (*meta.Assembly, error) {
	f.mu.Lock()
	if f.opened[file] == nil {
		f.opened[file] = sync.OnceValues(func() (*meta.Assembly, error) {
			image, err := fs.ReadFile(f.files, file)
			if err != nil {
				return nil, err
			}
			return meta.Open(file, image)
		})
	}
	read := f.opened[file]
	f.mu.Unlock()
	return read()
}

// assembly is nil if the folder has none of that name.
func (f *folder) assembly(name string) (*meta.Assembly, error) {
	for _, extension := range []string{".dll", ".exe"} {
		if file := f.find(name + extension); file != "" {
			if a, err := f.open(file); !errors.Is(err, ErrNotManaged) {
				return a, err
			}
		}
	}
	return nil, nil
}

func (f *folder) find(file string) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.listed == nil && f.files != nil {
		f.listed = map[string]string{}
		entries, _ := fs.ReadDir(f.files, ".") // what cannot be listed is not there
		for _, entry := range entries {
			if entry.Type()&^fs.ModeSymlink == 0 {
				f.listed[strings.ToLower(entry.Name())] = entry.Name()
			}
		}
	}
	return f.listed[strings.ToLower(file)]
}
