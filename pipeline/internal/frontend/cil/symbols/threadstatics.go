package symbols

import (
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// A thread static is an ordinary static, which the core library's scheduler exchanges when threads switch.
// It finds them in a list of the addresses of all their words, which a null ends.
type threadStatics struct {
	words []ir.Reloc
	list  *ir.Data // nil unless some code has asked for it
}

const wordSize = 8

func (s *threadStatics) note(f *types.Field, storage *ir.Data) {
	if !f.IsThreadStatic() {
		return
	}
	storage.Size = (storage.Size + wordSize - 1) &^ (wordSize - 1)
	for offset := 0; offset < storage.Size; offset += wordSize {
		s.words = append(s.words, ir.Reloc{Offset: len(s.words) * wordSize, Sym: storage, Addend: int64(offset)})
	}
	s.fill()
}

func (s *threadStatics) fill() {
	if s.list != nil {
		s.list.Relocs, s.list.Size = s.words, (len(s.words)+1)*wordSize
	}
}

// ThreadStaticList is that list. It grows as more of them are reached.
func (l *Linker) ThreadStaticList() *ir.Data {
	if l.threadStatics.list == nil {
		l.threadStatics.list = l.NewData("thread statics", 0)
		l.threadStatics.fill()
	}
	return l.threadStatics.list
}
