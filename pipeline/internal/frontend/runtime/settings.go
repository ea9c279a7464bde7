package runtime

import (
	"maps"
	"slices"

	"ehlab/pipeline/ir"
)

// UncheckedAlloca is the most bytes that an alloca may take without calling CheckStack.
const UncheckedAlloca = 32 << 10

// UnmappedMessage is the last thing that a program prints if the system refuses it memory.
const UnmappedMessage = "Out of memory: the system refused the address space for the heap or a stack.\n"

var unmappedText = &ir.Data{Name: "rt.unmapped.text", Size: len(UnmappedMessage) + 1, Bytes: []byte(UnmappedMessage)}

// Settings are what the linker tells the runtime.
type Settings struct {
	MainReturns bool // main's result is the exit status
	Measure     bool
	SharesCore  bool
	Stress      bool
	Live        bool
	Steady      bool
	OnlySSE2    bool
	Traces      bool // every throw records a stack trace

	HeapLimit    int64
	LargestFrame int
	Functions    int // the entries of FunctionNames
	// Roots is the program's static data. Leaves holds the classes whose objects hold no reference.
	Roots, Leaves Range
}

// Range is the addresses from Start up to End.
type Range struct{ Start, End int }

// Words gives the contents of the runtime's data of each name.
func (s Settings) Words() map[string]int64 {
	const pageSize, avx2Bytes = 4096, 32
	flag := map[bool]int64{true: 1}
	avx2From := int64(avx2Bytes)
	if s.OnlySSE2 {
		avx2From = -1
	}
	return map[string]int64{
		AVX2From.Name:         avx2From,
		"rt.set.main_returns": flag[s.MainReturns],
		"rt.set.measure":      flag[s.Measure],
		"rt.set.shares_core":  flag[s.SharesCore],
		"rt.set.stress":       flag[s.Stress],
		"rt.set.live":         flag[s.Live],
		"rt.set.steady":       flag[s.Steady],
		"rt.set.traces":       flag[s.Traces],
		"rt.set.heap_limit":   s.HeapLimit,
		"rt.set.heap_reserve": HeapReserve,
		"rt.set.stack_bytes":  StackBytes,
		"rt.set.guard_bytes":  int64(s.LargestFrame+2*UncheckedAlloca) &^ (pageSize - 1),
		"rt.set.functions":    int64(s.Functions),
		"rt.set.roots_start":  int64(s.Roots.Start),
		"rt.set.roots_end":    int64(s.Roots.End),
		"rt.set.leaves_start": int64(s.Leaves.Start),
		"rt.set.leaves_bytes": int64(s.Leaves.End - s.Leaves.Start),
	}
}

func settingsData() (data []*ir.Data) {
	for _, name := range slices.Sorted(maps.Keys(Settings{}.Words())) {
		data = append(data, &ir.Data{Name: name, Size: 8, Bytes: make([]byte, 8)})
	}
	return data
}
