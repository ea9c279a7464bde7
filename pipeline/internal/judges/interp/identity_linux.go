package interp

import (
	"io/fs"
	"syscall"
)

// identify adds what package fs does not tell.
func (*files) identify(s *status, info fs.FileInfo) {
	system := info.Sys().(*syscall.Stat_t)
	s.Device, s.Inode, s.Mode, s.User, s.Group = uint64(system.Dev), system.Ino, system.Mode, system.Uid, system.Gid
	s.Accessed[0], s.Accessed[1] = system.Atim.Unix()
	s.Changed[0], s.Changed[1] = system.Ctim.Unix()
}
