package interp

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// rt.linux makes one of Linux's system calls. Here they are done with package os, so on any system.
// The adapter's Files/Linux.cs lists the same numbers.
var systemCalls = map[int64]func(m *machine, a, b, c int64) int64{
	0:  func(m *machine, file, to, count int64) int64 { return m.hostRead([]int64{file, to, count}) },
	1:  (*machine).writeFile,
	2:  (*machine).openFile,
	3:  func(m *machine, file, _, _ int64) int64 { return m.hostClose([]int64{file}) },
	4:  func(m *machine, path, to, _ int64) int64 { return m.describe(to)(os.Stat(m.text(path))) },
	5:  func(m *machine, file, to, _ int64) int64 { return m.describe(to)(m.file(file).Stat()) },
	6:  func(m *machine, path, to, _ int64) int64 { return m.describe(to)(os.Lstat(m.text(path))) },
	8:  func(m *machine, file, offset, origin int64) int64 { return m.hostSeek([]int64{file, offset, origin}) },
	39: func(*machine, int64, int64, int64) int64 { return int64(os.Getpid()) },
	74: func(m *machine, file, _, _ int64) int64 { return outcome(m.file(file).Sync()) },
	77: func(m *machine, file, length, _ int64) int64 { return outcome(m.file(file).Truncate(length)) },
	82: func(m *machine, from, to, _ int64) int64 { return outcome(syscall.Rename(m.text(from), m.text(to))) },
	83: func(m *machine, path, mode, _ int64) int64 { return outcome(os.Mkdir(m.text(path), permissions(mode))) },
	84: func(m *machine, path, _, _ int64) int64 { return outcome(syscall.Rmdir(m.text(path))) },
	86: func(m *machine, from, to, _ int64) int64 { return outcome(os.Link(m.text(from), m.text(to))) },
	87: func(m *machine, path, _, _ int64) int64 { return outcome(syscall.Unlink(m.text(path))) },
	88: func(m *machine, target, path, _ int64) int64 {
		return outcome(os.Symlink(m.text(target), m.text(path)))
	},
	89:  (*machine).readLink,
	90:  func(m *machine, path, mode, _ int64) int64 { return outcome(os.Chmod(m.text(path), permissions(mode))) },
	107: func(*machine, int64, int64, int64) int64 { return int64(max(os.Geteuid(), 0)) },
	108: func(*machine, int64, int64, int64) int64 { return int64(max(os.Getegid(), 0)) },
	217: (*machine).nextEntry,
	280: func(m *machine, _, path, times int64) int64 {
		return outcome(os.Chtimes(m.text(path), m.time(times), m.time(times+16)))
	},
	318: func(m *machine, to, count, _ int64) int64 { n, _ := rand.Read(m.bytes(to, count)); return int64(n) },
}

func (m *machine) hostLinux(args []int64) int64 {
	call := systemCalls[args[0]]
	if call == nil {
		trap("system call %d", args[0])
	}
	return call(m, args[1], args[2], args[3])
}

func outcome(err error) int64 {
	if err != nil {
		return failure(err)
	}
	return 0
}

func permissions(mode int64) fs.FileMode { return fs.FileMode(mode) & fs.ModePerm }

func (m *machine) time(addr int64) time.Time {
	words := m.bytes(addr, 16)
	return time.Unix(int64(binary.LittleEndian.Uint64(words)), int64(binary.LittleEndian.Uint64(words[8:])))
}

func (m *machine) openFile(path, linuxFlags, mode int64) int64 {
	const onlyAFolder, noFollow = 0x10000, 0x20000
	flags, name := 0, m.text(path)
	for bit, flag := range map[int64]int{1: os.O_WRONLY, 2: os.O_RDWR, 0x40: os.O_CREATE, 0x80: os.O_EXCL, 0x200: os.O_TRUNC} {
		if linuxFlags&bit != 0 {
			flags |= flag
		}
	}
	if info, err := os.Stat(name); linuxFlags&onlyAFolder != 0 && err == nil && !info.IsDir() {
		return failure(syscall.ENOTDIR)
	}
	if info, err := os.Lstat(name); linuxFlags&noFollow != 0 && err == nil && info.Mode().Type() == fs.ModeSymlink {
		return failure(syscall.ELOOP)
	}
	return m.keepOpen(os.OpenFile(name, flags, permissions(mode)))
}

func (m *machine) writeFile(file, from, count int64) int64 {
	n, err := m.file(file).Write(m.bytes(from, count))
	if n == 0 {
		return outcome(err)
	}
	return int64(n)
}

func (m *machine) readLink(path, to, size int64) int64 {
	target, err := os.Readlink(m.text(path))
	if err != nil {
		return failure(err)
	}
	return int64(copy(m.bytes(to, size), target))
}

// nextEntry is getdents64, for one entry at a time.
func (m *machine) nextEntry(file, to, _ int64) int64 {
	const lengthOffset, nameOffset = 16, 19
	names, err := m.file(file).Readdirnames(1)
	if errors.Is(err, io.EOF) {
		return 0
	} else if err != nil {
		return failure(err)
	}
	entry := append(make([]byte, nameOffset), names[0]+"\x00"...)
	binary.LittleEndian.PutUint16(entry[lengthOffset:], uint16(len(entry)))
	return int64(copy(m.bytes(to, int64(len(entry))), entry))
}

var linuxKinds = map[fs.FileMode]uint32{
	0: 0x8000, fs.ModeDir: 0x4000, fs.ModeSymlink: 0xA000, fs.ModeNamedPipe: 0x1000, fs.ModeSocket: 0xC000,
	fs.ModeDevice: 0x6000, fs.ModeDevice | fs.ModeCharDevice: 0x2000,
}

// status is Linux's struct stat.
type status struct {
	Device, Inode, Links        uint64
	Mode, User, Group           uint32
	_                           [12]byte
	Size                        int64
	_                           [16]byte
	Accessed, Modified, Changed [2]int64
}

// describe stores what a Stat gives.
func (m *machine) describe(to int64) func(fs.FileInfo, error) int64 {
	return func(info fs.FileInfo, err error) int64 {
		if err != nil {
			return failure(err)
		}
		modified := [2]int64{info.ModTime().Unix(), int64(info.ModTime().Nanosecond())}
		s := status{Mode: linuxKinds[info.Mode().Type()] | uint32(info.Mode().Perm()), Size: info.Size()}
		s.Accessed, s.Modified, s.Changed = modified, modified, modified
		m.identify(&s, info)
		_, err = binary.Encode(m.bytes(to, int64(binary.Size(s))), binary.LittleEndian, s)
		return outcome(err)
	}
}
