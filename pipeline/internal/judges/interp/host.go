package interp

import (
	"fmt"
	"io"
	"time"
)

// external is a function that the host supplies.
type external struct {
	params int
	run    func(m *machine, args []int64) int64
}

var externals = map[string]external{
	"rt.write": {3, (*machine).hostWrite},
	"rt.exit":  {1, func(_ *machine, args []int64) int64 { panic(halt{status: int(args[0])}) }},
	"rt.now":   {0, func(m *machine, _ []int64) int64 { return int64(time.Since(m.started)) }},
	"rt.alloc": {1, func(m *machine, args []int64) int64 { return m.allocate(args[0]) }},
	"rt.argc":  {0, func(m *machine, _ []int64) int64 { return int64(len(m.argv)) }},
	"rt.argv":  {1, (*machine).hostArgv},
	"rt.move":  {3, func(m *machine, args []int64) int64 { m.move(args[0], args[1], args[2]); return 0 }},
}

func (m *machine) hostWrite(args []int64) int64 {
	var text []byte
	if args[2] != 0 {
		text = m.bytes(args[1], args[2])
	}
	switch args[0] {
	case 1:
		m.output(m.Stdout, text)
	case 2:
		m.output(m.Stderr, text)
	default:
		trap("write to file %d", args[0])
	}
	return 0
}

func (m *machine) output(w io.Writer, text []byte) {
	if w == nil {
		return
	}
	if _, err := w.Write(text); err != nil {
		panic(halt{err: fmt.Errorf("writing the program's output: %w", err)})
	}
}

func (m *machine) hostArgv(args []int64) int64 {
	if uint64(args[0]) >= uint64(len(m.argv)) {
		trap("argument %d of %d", args[0], len(m.argv))
	}
	return m.argv[args[0]]
}
