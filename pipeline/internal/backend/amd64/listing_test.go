package amd64

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/pipeline/ir"
)

func TestListingNamesRelocatedFields(t *testing.T) {
	counter := &ir.Data{Name: "counter"}
	class := &ir.Data{Name: "Pair<int, int[]>"}
	at := func(offset int32, sym ir.Symbol) Reloc { return Reloc{Kind: Address, Offset: offset, Sym: sym} }
	for _, c := range []struct {
		want, code string
		relocs     []Reloc
	}{
		{"mov rax, qword ptr [counter]", "\x48\x8B\x04\x25\x00\x00\x00\x00", []Reloc{at(4, counter)}},
		{"cmp dword ptr [counter+0x8], 0x1", "\x83\x3C\x25\x08\x00\x00\x00\x01", []Reloc{at(3, counter)}},
		{"mov eax, dword ptr [rax+0x10+counter]", "\x8B\x80\x10\x00\x00\x00", []Reloc{at(2, counter)}},
		{"mov edi, offset counter+0x4", "\xBF\x04\x00\x00\x00", []Reloc{at(1, counter)}},
		{"mov qword ptr [rax], offset Pair<int, int[]>", "\x48\xC7\x00\x00\x00\x00\x00", []Reloc{at(3, class)}},
		{"mov dword ptr [counter], offset Pair<int, int[]>", "\xC7\x04\x25\x00\x00\x00\x00\x00\x00\x00\x00",
			[]Reloc{at(3, counter), at(7, class)}},
		{"call counter", "\xE8\x00\x00\x00\x00", []Reloc{{Kind: Relative, Offset: 1, Sym: counter}}},
	} {
		o := &Object{Name: "f", Code: []byte(c.code), Relocs: c.relocs}
		assert.Equal(t, "f:\n  "+c.want+"\n", o.Listing())
	}
}
