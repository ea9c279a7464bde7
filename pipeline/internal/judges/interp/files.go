package interp

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// files are those that the program has open, by their numbers.
type files struct {
	open   map[int64]*os.File
	opened int64
	seen   []fs.FileInfo //nolint:unused // only where the system has no numbers for files
}

// firstFile follows standard input, output and error.
const firstFile = 3

// linuxErrors are what a routine returns for a failure, on any system: minus Linux's number for it.
var linuxErrors = []struct {
	err    error
	result int64
}{
	{syscall.ENOTDIR, -20},
	{syscall.ENOTEMPTY, -39},
	{syscall.EPERM, -1},
	{fs.ErrNotExist, -2},
	{syscall.EBADF, -9},
	{fs.ErrExist, -17},
	{syscall.EXDEV, -18},
	{syscall.ENOSPC, -28},
	{syscall.EROFS, -30},
	{syscall.ELOOP, -40},
	{fs.ErrPermission, -13},
	{syscall.EISDIR, -21},
	{syscall.EINVAL, -22},
	{syscall.ESPIPE, -29},
	{syscall.ENAMETOOLONG, -36},
}

func failure(err error) int64 {
	const inputOutputError = -5
	for _, known := range linuxErrors {
		if errors.Is(err, known.err) {
			return known.result
		}
	}
	return inputOutputError
}

func (f *files) file(number int64) *os.File {
	if f.open[number] == nil {
		trap("file %d is not open", number)
	}
	return f.open[number]
}

func (f *files) closeFiles() {
	for _, file := range f.open {
		_ = file.Close() // the program did not ask
	}
}

// text reads up to a zero.
func (m *machine) text(addr int64) string {
	var n int64
	for m.bytes(addr+n, 1)[0] != 0 {
		n++
	}
	return string(m.bytes(addr, n))
}

func (m *machine) hostOpen(args []int64) int64 {
	path := m.text(args[0])
	if m.Dir != "" && !filepath.IsAbs(path) {
		path = m.Dir + string(filepath.Separator) + path // Join would resolve ".." without following links
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return failure(syscall.EISDIR)
	}
	return m.keepOpen(os.Open(path))
}

// keepOpen gives the file a number.
func (m *machine) keepOpen(file *os.File, err error) int64 {
	if err != nil {
		return failure(err)
	}
	if m.open == nil {
		m.open = map[int64]*os.File{}
	}
	number := firstFile + m.opened
	m.opened++
	m.open[number] = file
	return number
}

func (m *machine) hostRead(args []int64) int64 {
	from := m.Stdin
	if args[0] != 0 {
		from = m.file(args[0])
	}
	if from == nil || args[2] == 0 {
		return 0
	}
	// A terminal or a pipe may keep the reader waiting, and the run must still be able to stop.
	var n int
	to, done := m.bytes(args[1], args[2]), make(chan error, 1)
	go func() {
		var err error
		n, err = io.ReadAtLeast(from, to, 1)
		done <- err
	}()
	select {
	case <-m.ctx.Done():
		panic(halt{err: m.ctx.Err()})
	case err := <-done:
		if err != nil && !errors.Is(err, io.EOF) {
			return failure(err)
		}
		return int64(n)
	}
}

func (m *machine) hostSeek(args []int64) int64 {
	position, err := m.file(args[0]).Seek(args[1], int(args[2]))
	if err != nil {
		return failure(err)
	}
	return position
}

func (m *machine) hostClose(args []int64) int64 {
	defer delete(m.open, args[0])
	return outcome(m.file(args[0]).Close())
}

func (m *machine) hostWorkingFolder(args []int64) int64 {
	path, err := filepath.Abs(m.Dir)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return failure(err)
	}
	if int64(len(path)) >= args[1] {
		return failure(syscall.ENAMETOOLONG)
	}
	return int64(copy(m.bytes(args[0], args[1]), filepath.ToSlash(path)+"\x00"))
}
