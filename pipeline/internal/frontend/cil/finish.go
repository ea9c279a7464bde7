package cil

// callNotes is what translators learn about calls, for the steps that need the whole program.
type callNotes struct{}

// finish runs those steps, once every function has its body.
func (p *program) finish() {}
