package ir

// Names gives what String calls each block, and each value that it names.
func (f *Func) Names() (blocks map[*Block]string, values map[*Value]string) {
	p := newPrinter(f)
	return p.labels, p.values
}
