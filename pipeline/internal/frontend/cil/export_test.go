package cil

import (
	"io/fs"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/ir"
)

// ImportBorrowing uses the class library even if the program needs nothing of it.
func ImportBorrowing(name string, image []byte, classLibrary fs.FS) (*ir.Module, error) {
	core, err := openCore()
	if err != nil {
		return nil, err
	}
	main, err := meta.Open(name, image)
	if err != nil {
		return nil, err
	}
	return newProgram(finder{core: core, main: main, classLibrary: newFolder(classLibrary)}).complete(name)
}
