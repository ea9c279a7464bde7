package meta

import (
	"bytes"
	"debug/pe"
	"encoding/binary"

	"ehlab/pipeline/internal/frontend/cil/bail"
)

const (
	signaturePointer = 0x3C // where the DOS header holds the offset of the PE signature
	magic64          = 0x20B
)

// readContainer reads the PE headers, and returns the address of the CLI header.
//
// It cannot use pe.NewFile, which refuses a Machine that it does not know. A ReadyToRun image for
// any system but Windows has one: 0xFD1D is amd64 on Linux.
func (a *Assembly) readContainer() uint32 {
	if !bytes.HasPrefix(a.image, []byte("MZ")) {
		bail.Out("%w: it is not a PE file", ErrNotManaged)
	}
	signatureAt := int(header[uint32](a.image, signaturePointer))
	signature := header[[4]byte](a.image, signatureAt)
	if string(signature[:]) != "PE\x00\x00" {
		bail.Out("%w: it is not a PE file", ErrNotManaged)
	}
	fileAt := signatureAt + len(signature)
	file := header[pe.FileHeader](a.image, fileAt)
	optionalAt := fileAt + binary.Size(file)
	cli := cliDirectory(a.image, optionalAt)
	if cli.VirtualAddress == 0 {
		bail.Out("%w: it has no CLI header", ErrNotManaged)
	}
	at := optionalAt + int(file.SizeOfOptionalHeader)
	for range file.NumberOfSections {
		section := header[pe.SectionHeader32](a.image, at)
		if end := int(section.PointerToRawData) + int(section.SizeOfRawData); end > len(a.image) {
			bail.Out("the file is truncated: it has %d bytes, and a section ends at %d", len(a.image), end)
		}
		a.sections = append(a.sections, section)
		at += binary.Size(section)
	}
	return cli.VirtualAddress
}

func cliDirectory(image []byte, optionalHeader int) pe.DataDirectory {
	if header[uint16](image, optionalHeader) == magic64 {
		return header[pe.OptionalHeader64](image, optionalHeader).DataDirectory[pe.IMAGE_DIRECTORY_ENTRY_COM_DESCRIPTOR]
	}
	return header[pe.OptionalHeader32](image, optionalHeader).DataDirectory[pe.IMAGE_DIRECTORY_ENTRY_COM_DESCRIPTOR]
}

// header decodes the T at an offset of the file.
func header[T any](image []byte, at int) (h T) {
	_, err := binary.Decode(image[min(at, len(image)):], binary.LittleEndian, &h)
	if err != nil {
		bail.Out("the file is truncated: it has %d bytes, and a PE header ends at %d", len(image), at+binary.Size(h))
	}
	return h
}

// At reads from a relative virtual address to the end of its section.
func (a *Assembly) At(rva uint32) *Reader {
	return &Reader{a.section(rva), "section"}
}

func (a *Assembly) section(rva uint32) []byte {
	for i := range a.sections {
		h := &a.sections[i]
		if rva >= h.VirtualAddress && rva-h.VirtualAddress < h.SizeOfRawData {
			return a.image[h.PointerToRawData:][rva-h.VirtualAddress : h.SizeOfRawData]
		}
	}
	bail.Out("damaged file: address %#x is in no section", rva)
	return nil
}
