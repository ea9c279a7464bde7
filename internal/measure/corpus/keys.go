package corpus

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ehlab/internal/base/cache"
	"ehlab/internal/spec/catalog"
)

// key stands for the whole corpus, and for some more parts.
func (c *Corpus) key(parts ...string) cache.Key {
	for i := range c.Assemblies {
		parts = append(parts, c.assemblyKey(i))
	}
	return cache.KeyOf(parts...)
}

func (c *Corpus) armsKey() cache.Key { return catalog.Key(c.arms) }

// assemblyKey covers every assembly in the same folder, since the importer may read any of them.
func (c *Corpus) assemblyKey(index int) cache.Key {
	if c.Cache == nil {
		return ""
	}
	if c.keys == nil {
		folders := map[string]cache.Key{}
		for i, path := range c.paths {
			dir := filepath.Dir(path)
			if folders[dir] == "" {
				folders[dir] = folderKey(dir)
			}
			c.keys = append(c.keys, cache.KeyOf(c.Assemblies[i].Name, path, fileKey(path), folders[dir]))
		}
	}
	return c.keys[index]
}

func folderKey(dir string) cache.Key {
	files, _ := os.ReadDir(dir) // what cannot be listed holds no corpus
	var parts []string
	for _, file := range files {
		if slices.Contains([]string{".dll", ".exe"}, strings.ToLower(filepath.Ext(file.Name()))) {
			parts = append(parts, file.Name(), fileKey(filepath.Join(dir, file.Name())))
		}
	}
	return cache.KeyOf(parts...)
}

// fileKey is empty for what cannot be read, as the importer cannot either.
func fileKey(path string) cache.Key {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	key, _ := cache.FileKey(path)
	return key
}
