package link

import (
	"debug/elf"
	"encoding/binary"

	"ehlab/pipeline/internal/backend/amd64"
)

// The file's headers take its first page, and the text and data follow as they lie in memory.
const fileBase = amd64.TextBase - pageSize

const (
	textSection elf.SectionIndex = iota + 1
	frameSection
	dataSection
	bssSection
	symbolSection
	stringSection
	sectionCount
)

type symbol struct {
	name          string
	address, size int
	section       elf.SectionIndex
}

// stringTable serves the symbols and the sections alike.
type stringTable []byte

func (t *stringTable) add(s string) uint32 {
	offset := len(*t)
	*t = append(append(*t, s...), 0)
	return uint32(offset)
}

func appendRecords[T elf.Header64 | elf.Prog64 | elf.Section64 | elf.Sym64](file []byte, records ...T) []byte {
	file, _ = binary.Append(file, binary.LittleEndian, records) // these types all have a fixed size
	return file
}

func (l *linker) writeELF(entry int) []byte {
	dataAt, names := l.dataBase-fileBase, stringTable{0}
	file := make([]byte, dataAt, dataAt+len(l.data)+64*len(l.symbols))
	copy(file[pageSize:], l.text)
	copy(file[l.framesBase-fileBase:], l.frames)
	file = append(file, l.data...)

	symbolsAt := len(file)
	file = appendRecords(file, l.symbolTable(&names)...)
	section := func(name string, kind elf.SectionType, flags elf.SectionFlag, address, offset, size int) elf.Section64 {
		return elf.Section64{
			Name: names.add(name), Type: uint32(kind), Flags: uint64(flags),
			Addr: uint64(address), Off: uint64(offset), Size: uint64(size), Addralign: 8,
		}
	}
	bss := l.dataBase + len(l.data)
	sections := [sectionCount]elf.Section64{
		textSection:   section(".text", elf.SHT_PROGBITS, elf.SHF_ALLOC|elf.SHF_EXECINSTR, amd64.TextBase, pageSize, len(l.text)),
		frameSection:  section(".eh_frame", elf.SHT_PROGBITS, elf.SHF_ALLOC, l.framesBase, l.framesBase-fileBase, len(l.frames)),
		dataSection:   section(".data", elf.SHT_PROGBITS, elf.SHF_ALLOC|elf.SHF_WRITE, l.dataBase, dataAt, len(l.data)),
		bssSection:    section(".bss", elf.SHT_NOBITS, elf.SHF_ALLOC|elf.SHF_WRITE, bss, symbolsAt, l.end-bss),
		symbolSection: section(".symtab", elf.SHT_SYMTAB, 0, 0, symbolsAt, len(file)-symbolsAt),
		stringSection: section(".strtab", elf.SHT_STRTAB, 0, 0, len(file), 0),
	}
	table := &sections[symbolSection]
	table.Link, table.Info, table.Entsize = uint32(stringSection), 1, elf.Sym64Size
	sections[stringSection].Size = uint64(len(names))
	file = append(file, names...)
	file = append(file, make([]byte, -len(file)&7)...)
	l.writeHeaders(file[:0], entry, len(file))
	return appendRecords(file, sections[:]...)
}

func (l *linker) symbolTable(names *stringTable) []elf.Sym64 {
	table := make([]elf.Sym64, 1, 1+len(l.symbols))
	for _, s := range l.symbols {
		kind := elf.STT_OBJECT
		if s.section == textSection {
			kind = elf.STT_FUNC
		}
		table = append(table, elf.Sym64{
			Name: names.add(s.name), Info: elf.ST_INFO(elf.STB_GLOBAL, kind),
			Shndx: uint16(s.section), Value: uint64(s.address), Size: uint64(s.size),
		})
	}
	return table
}

func (l *linker) writeHeaders(start []byte, entry, sectionsAt int) {
	load := func(flags elf.ProgFlag, address, inFile, inMemory int) elf.Prog64 {
		return elf.Prog64{
			Type: uint32(elf.PT_LOAD), Flags: uint32(flags), Off: uint64(address - fileBase), Align: pageSize,
			Vaddr: uint64(address), Paddr: uint64(address), Filesz: uint64(inFile), Memsz: uint64(inMemory),
		}
	}
	readOnly := l.framesBase + len(l.frames) - fileBase
	segments := []elf.Prog64{
		load(elf.PF_R|elf.PF_X, fileBase, readOnly, readOnly),
		load(elf.PF_R|elf.PF_W, l.dataBase, len(l.data), l.end-l.dataBase+slack),
		{Type: uint32(elf.PT_GNU_STACK), Flags: uint32(elf.PF_R | elf.PF_W)},
	}
	header := elf.Header64{
		Type: uint16(elf.ET_EXEC), Machine: uint16(elf.EM_X86_64), Version: uint32(elf.EV_CURRENT),
		Entry: uint64(entry), Shoff: uint64(sectionsAt), Phnum: uint16(len(segments)),
		Shnum: uint16(sectionCount), Shstrndx: uint16(stringSection),
		Phentsize: uint16(binary.Size(elf.Prog64{})), Shentsize: uint16(binary.Size(elf.Section64{})),
	}
	header.Ehsize = uint16(binary.Size(header))
	header.Phoff = uint64(header.Ehsize)
	copy(header.Ident[:], elf.ELFMAG)
	header.Ident[elf.EI_CLASS], header.Ident[elf.EI_DATA] = byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB)
	header.Ident[elf.EI_VERSION] = byte(elf.EV_CURRENT)
	appendRecords(appendRecords(start, header), segments...)
}
