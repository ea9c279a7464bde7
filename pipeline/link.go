package pipeline

import (
	"fmt"

	"ehlab/pipeline/internal/backend/link"
)

// FilesChangedNotice is what a program that is not live prints on standard error when it first changes a file.
const FilesChangedNotice = "eh-lab: the program's changes to files are kept in memory\n"

// LinkOptions choose one of the executables that a build can become.
type LinkOptions struct {
	// Shuffle, if not zero, seeds the order of the functions and the padding between them.
	Shuffle uint64
	// Measure makes the program write a Measurement to file descriptor 3 as it exits.
	Measure bool
	// HeapLimit is the most bytes that the heap may take; zero is DefaultHeapLimit.
	HeapLimit int64
	// StressCollector makes the program collect very often, and poison what it frees.
	StressCollector bool
	// SharesCore is for a program that takes turns with others on one core. It starts when file
	// descriptor 4 ends, and its Measurement has processor time instead of the wall clock's.
	SharesCore bool
	// Live gives a .NET program its environment and true random numbers, and lets it change files.
	// Otherwise its changes stay in its own memory, and every run is the same.
	Live bool
	// Steady gives the program clocks that only count its readings, and a collector that it cannot observe.
	Steady bool
	// OnlySSE2 makes the routines that move and search memory run as on a processor without AVX2.
	OnlySSE2 bool
}

// Link gives a static ELF executable. The same build and options give the same bytes.
func (b *Build) Link(o LinkOptions) ([]byte, error) {
	limit, err := heapLimit(o.HeapLimit)
	if err != nil {
		return nil, err
	}
	return b.image.Link(link.Options{
		Shuffle:    o.Shuffle,
		Measure:    o.Measure,
		SharesCore: o.SharesCore,
		HeapLimit:  limit,
		Live:       o.Live,
		Steady:     o.Steady,
		OnlySSE2:   o.OnlySSE2,
		Stress:     o.StressCollector,
	})
}

func heapLimit(asked int64) (int64, error) {
	if asked == 0 {
		return DefaultHeapLimit, nil
	}
	if asked < MinHeapLimit || asked > MaxHeapLimit {
		return 0, fmt.Errorf("the heap's limit must lie between %d MiB and %d GiB", MinHeapLimit>>20, MaxHeapLimit>>30)
	}
	return asked, nil
}
