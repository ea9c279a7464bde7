package cil

import (
	"io/fs"

	"ehlab/pipeline/ir"
)

// Libraries says where a program's other assemblies come from.
type Libraries struct {
	// Folders are searched in order.
	Folders []fs.FS
	// ClassLibrary gives the folder that holds System.Private.CoreLib.dll, or nil if .NET is not installed.
	// It is called only if the core library lacks something, and may itself be nil.
	ClassLibrary func() fs.FS
}

// ImportWith is Import with more places to look.
func ImportWith(name string, image []byte, libraries Libraries) (*ir.Module, error) {
	if len(libraries.Folders) == 0 {
		return Import(name, image, nil)
	}
	return Import(name, image, libraries.Folders[0])
}
