package pipeline

// IsProgram reports whether the assembly has an entry point.
func (a *Assembly) IsProgram() bool { return a.library.IsProgram() }
