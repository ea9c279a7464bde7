package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ehlab/internal/base/parallel"
	"ehlab/internal/input/workloads"
)

// Builtin names all the embedded workloads.
const Builtin = "builtin"

// A Workload is a program that has been found but not yet loaded.
type Workload struct {
	Name string
	File string // as Load takes it
}

// Workloads finds what one entry names: builtin, a class of embedded workloads or one of them, or a
// file, folder or glob relative to dir.
func Workloads(dir, entry string) ([]Workload, error) {
	var found []Workload
	for _, w := range workloads.All() {
		if slices.Contains([]string{Builtin, string(w.Class), w.Name}, strings.ToLower(entry)) {
			found = append(found, Workload{w.Name, w.Name})
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	names := append(embeddedNames(), Builtin, string(workloads.Realistic), string(workloads.Stress), string(workloads.Control))
	files, err := expand(dir, entry, programExtensions, names)
	for _, file := range files {
		compiledFrom := func(other string) bool {
			return extension(other) == ".cs" && other != file && stem(other) == stem(file) && filepath.Dir(other) == filepath.Dir(file)
		}
		if extension(file) == ".ehir" || !slices.ContainsFunc(files, compiledFrom) {
			found = append(found, Workload{stem(file), file})
		}
	}
	return found, err
}

// Distinct drops repeats, and names by their paths the files whose names would clash.
func Distinct(found []Workload) []Workload {
	var distinct []Workload
	uses := map[string]int{}
	for _, w := range found {
		if !slices.Contains(distinct, w) {
			distinct = append(distinct, w)
			uses[w.Name]++
		}
	}
	for i, w := range distinct {
		if uses[w.Name] > 1 {
			distinct[i].Name = filepath.ToSlash(w.File)
		}
	}
	return distinct
}

// LoadAll loads workloads with their recorded outputs, and reports every one that cannot be loaded.
func (l *Loader) LoadAll(ctx context.Context, found []Workload, loaded func()) ([]*Source, error) {
	sources, errs := make([]*Source, len(found)), make([]error, len(found))
	err := parallel.For(ctx, len(found), func(i int) error {
		if sources[i], errs[i] = l.Load(ctx, found[i].File); errs[i] == nil {
			sources[i].Name, errs[i] = found[i].Name, sources[i].readRecorded()
		}
		loaded()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return sources, errors.Join(errs...)
}

// expand lists the file that entry names, or the files with the given extensions in the folder or
// glob that it names. A path that exists is never read as a glob.
func expand(dir, entry string, extensions, names []string) ([]string, error) {
	if strings.TrimSpace(entry) == "" {
		return nil, errors.New("the name is empty")
	}
	if rest, ok := strings.CutPrefix(entry, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, err
		}
		dir, entry = home, rest
	}
	path := filepath.Clean(entry)
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	matches := []string{path}
	switch info, err := os.Stat(path); {
	case err == nil && !info.IsDir():
		return matches, nil
	case errors.Is(err, fs.ErrNotExist) && strings.ContainsAny(entry, "*?[{"):
		if matches, err = glob(dir, entry); err != nil {
			return nil, err
		}
	case errors.Is(err, fs.ErrNotExist):
		return nil, missing(entry, path, names)
	case err != nil:
		return nil, err
	}
	files, err := filesAmong(matches, extensions)
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s matches no file that ends in %s", path, strings.Join(extensions, " or "))
	}
	return files, err
}

// glob reads only the pattern as a pattern, whatever characters dir holds.
func glob(dir, pattern string) ([]string, error) {
	base, rest := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(pattern)))
	if !filepath.IsAbs(base) {
		base = filepath.Join(dir, base)
	}
	matches, err := doublestar.Glob(os.DirFS(base), rest, doublestar.WithNoFollow())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pattern, err)
	}
	for i, match := range matches {
		matches[i] = filepath.Join(base, match)
	}
	return matches, nil
}

// filesAmong replaces each folder with what is directly in it, and keeps the wanted files that are not hidden.
func filesAmong(paths, extensions []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if !e.IsDir() {
				files = append(files, filepath.Join(path, e.Name()))
			}
		}
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool {
		return !slices.Contains(extensions, extension(file)) || strings.HasPrefix(filepath.Base(file), ".")
	}), nil
}
