package cil

// IsProgram reports whether the assembly has an entry point.
func (l *Library) IsProgram() bool { return l.assembly.EntryPoint != 0 }
