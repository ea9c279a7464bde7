package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// expand lists the file that entry names, or the files with the given extensions in the folder or
// glob that it names. A path that exists is never read as a glob. Without extensions it must name a file.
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
	case extensions == nil:
		return nil, fmt.Errorf("%s: no such file", path)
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
