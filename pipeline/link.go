package pipeline

import (
	"fmt"

	"ehlab/pipeline/internal/backend/link"
)

// FilesChangedNotice is what a program that is not live prints on standard error when it first changes a file.
const FilesChangedNotice = "eh-lab: the program's changes to files are kept in memory\n"

// LinkOptions choose one of the executables that a build can become.
type LinkOptions = link.Options

// Link gives a static ELF executable. The same build and options give the same bytes.
func (b *Build) Link(o LinkOptions) ([]byte, error) {
	var err error
	if o.HeapLimit, err = heapLimit(o.HeapLimit); err != nil {
		return nil, err
	}
	return b.image.Link(o)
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
