package pipeline

import "ehlab/pipeline/internal/frontend/cil"

// Libraries says where a program's other assemblies come from: Folders, which are searched in order,
// and ClassLibrary, which gives the folder of .NET's own. docs/libraries.md says how they are used.
type Libraries = cil.Libraries

// LoadAssemblyWith is LoadAssembly for a program that may need more than the core library has.
// One that does not is imported exactly as LoadAssembly would.
func LoadAssemblyWith(name string, image []byte, libraries Libraries) (*Program, error) {
	m, err := cil.ImportWith(name, image, libraries)
	if err != nil {
		return nil, err
	}
	return NewProgram(m)
}
