package origin

import (
	"errors"
	"io/fs"
	"strings"
	"sync"

	"ehlab/pipeline/internal/frontend/cil/meta"
)

// Folder finds assemblies by their simple names, whatever the letter case, and reads each file
// once. It is safe for concurrent use.
type Folder struct {
	files fs.FS

	mu     sync.Mutex
	listed map[string]string // the names of the files, by their lower case
	opened map[string]func() (*meta.Assembly, error)
}

func NewFolder(files fs.FS) *Folder {
	return &Folder{files: files, opened: map[string]func() (*meta.Assembly, error){}}
}

func (f *Folder) Open(file string) (*meta.Assembly, error) {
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

// Assembly is nil if the folder has none of that name.
func (f *Folder) Assembly(name string) (*meta.Assembly, error) {
	for _, extension := range []string{".dll", ".exe"} {
		if file := f.find(name + extension); file != "" {
			if a, err := f.Open(file); !errors.Is(err, meta.ErrNotManaged) {
				return a, err
			}
		}
	}
	return nil, nil
}

func (f *Folder) find(file string) string {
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
