package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The cache removes only files with these endings, since the folder may be one of the user's.
const (
	entrySuffix = ".eh-lab-entry"
	draftSuffix = ".eh-lab-draft"
)

const (
	limitBytes = 256 << 20
	// blockBytes is the least that a file takes on a disk. Counting it bounds the number of entries too.
	blockBytes = 4096
	// abandonedAfter is the age at which a draft must be that of a killed run.
	abandonedAfter = time.Hour
)

// touch records a use. If it cannot, the entry is only removed sooner.
func touch(path string) { _ = os.Chtimes(path, time.Time{}, time.Now()) }

// trim removes abandoned drafts, and the entries used longest ago until the rest are within the limit.
// Another run may be doing the same, so a file that has gone is no error.
func (c *Cache) trim() {
	files, _ := os.ReadDir(c.dir)
	var entries []fs.FileInfo
	for _, file := range files {
		info, err := file.Info()
		switch {
		case err != nil:
		case strings.HasSuffix(file.Name(), entrySuffix):
			entries = append(entries, info)
		case strings.HasSuffix(file.Name(), draftSuffix) && time.Since(info.ModTime()) > abandonedAfter:
			_ = os.Remove(filepath.Join(c.dir, file.Name()))
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, entry := range entries {
		if total += max(entry.Size(), blockBytes); total > c.limit {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
}
