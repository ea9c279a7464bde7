package interp

import (
	"fmt"
	"io"
	"os"
	"time"

	"ehlab/pipeline/ir"
)

// external is a function that the host supplies.
type external struct {
	params int
	run    func(m *machine, args []int64) int64
}

// findExternal looks through the host's routines.
func findExternal(name string) (external, bool) {
	for _, routines := range []map[string]external{processRoutines, threadRoutines(), collectorRoutines, vectorRoutines()} {
		if routine, found := routines[name]; found {
			return routine, true
		}
	}
	return external{}, false
}

var processRoutines = map[string]external{
	"rt.write": {3, (*machine).hostWrite},
	"rt.exit":  {1, func(_ *machine, args []int64) int64 { panic(halt{status: int(args[0])}) }},
	"rt.now":   {0, (*machine).hostNow},
	"rt.alloc": {1, (*machine).hostAlloc},
	"rt.argc":  {0, func(m *machine, _ []int64) int64 { return int64(len(m.argv)) }},
	"rt.argv":  {1, (*machine).hostArgv},
	"rt.move":  {3, func(m *machine, args []int64) int64 { m.move(args[0], args[1], args[2]); return 0 }},

	"rt.calendar":       {0, func(*machine, []int64) int64 { return time.Now().UnixNano() }},
	"rt.stack_left":     {0, func(m *machine, _ []int64) int64 { return m.stackBytes - m.stackUsed }},
	"rt.new":            {3, (*machine).hostNew},
	"rt.frame_name":     {1, (*machine).hostFrameName},
	"rt.open":           {1, (*machine).hostOpen},
	"rt.read":           {3, (*machine).hostRead},
	"rt.seek":           {3, (*machine).hostSeek},
	"rt.close":          {1, (*machine).hostClose},
	"rt.linux":          {5, (*machine).hostLinux},
	"rt.is_live":        {0, (*machine).hostIsLive},
	"rt.variable":       {1, (*machine).hostVariable},
	"rt.working_folder": {2, (*machine).hostWorkingFolder},
}

// uptime is what the clock shows at the start. Like the system's, it is never zero.
const uptime = time.Hour

func (m *machine) hostNow([]int64) int64 { return int64(uptime + time.Since(m.started)) }

func (m *machine) hostAlloc(args []int64) int64 {
	if m.isImpossible(args[0]) {
		m.refused, m.refusing = true, true
		return 0
	}
	return m.allocateArray(args[0])
}

// hostNew takes a class, a length and a size.
func (m *machine) hostNew(args []int64) int64 {
	object := m.hostAlloc([]int64{max(args[2], ir.ElementsOffset)})
	if object != 0 {
		m.write(ir.Ptr, object, args[0])
		m.write(ir.I32, object+ir.LengthOffset, args[1])
	}
	return object
}

// hostFrameName takes a function's address, which stands for a return address in the interpreter's traces.
func (m *machine) hostFrameName(args []int64) int64 {
	return m.newText(m.functionAt(args[0]).Name)
}

// newText ends in a zero.
func (m *machine) newText(s string) int64 {
	text := m.allocateArray(int64(len(s)))
	copy(m.bytes(text, int64(len(s))), s)
	return text
}

func (m *machine) hostIsLive([]int64) int64 { return truth(m.Live) }

func (m *machine) hostVariable(args []int64) int64 {
	if environment := os.Environ(); m.Live && args[0] < int64(len(environment)) {
		return m.newText(environment[args[0]])
	}
	return 0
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
