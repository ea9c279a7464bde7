//go:build !linux

package interp

import (
	"io/fs"
	"os"
	"slices"
)

// identify numbers the files in the order in which they are first seen, and makes them the user's own.
func (f *files) identify(s *status, info fs.FileInfo) {
	number := slices.IndexFunc(f.seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
	if number < 0 {
		number, f.seen = len(f.seen), append(f.seen, info)
	}
	s.Inode, s.User = uint64(1+number), uint32(max(os.Geteuid(), 0))
}
