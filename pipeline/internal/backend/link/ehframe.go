package link

import (
	"encoding/binary"

	"ehlab/pipeline/internal/backend/amd64"
	"ehlab/pipeline/internal/backend/mir"
)

// The section .eh_frame tells a debugger how to walk the stack; the runtime never reads it. It has
// one common entry (CIE) and then one entry (FDE) for each function, as the Linux Standard Base
// lays out. Their instructions are DWARF's, where the CFA is the address above the return address.
const (
	cfaAdvanceLoc4 = 0x04
	cfaUndefined   = 0x07
	cfaDefCFA      = 0x0c
	cfaAdvanceLoc  = 0x40 // with the distance in its low six bits
	cfaOffset      = 0x80 // with the register, likewise
	cfaRestore     = 0xc0

	returnColumn = 16
	absolute32   = 0x03 // DW_EH_PE_udata4
)

// dwarfNumbers are those of the System V ABI.
var dwarfNumbers = map[mir.Loc]byte{mir.RBX: 3, mir.RBP: 6, mir.RSP: 7, mir.R12: 12, mir.R13: 13, mir.R14: 14, mir.R15: 15}

var commonEntry = []byte{
	0, 0, 0, 0, // it is a CIE
	1,           // version
	'z', 'R', 0, // the augmentation says how addresses are written
	1,    // code is counted in bytes
	0x78, // and saved registers in steps of -8
	returnColumn,
	1, absolute32,
	cfaDefCFA, dwarfNumbers[mir.RSP], 8,
	cfaOffset | returnColumn, 1,
}

func (l *linker) ehFrame() []byte {
	section := appendEntry(nil, commonEntry)
	var entry []byte
	for _, o := range l.order {
		backToCommon := len(section) + 4
		entry = binary.LittleEndian.AppendUint32(entry[:0], uint32(backToCommon))
		entry = binary.LittleEndian.AppendUint32(entry, uint32(l.addressOf(o)))
		entry = binary.LittleEndian.AppendUint32(entry, uint32(len(o.Code)))
		entry = append(entry, 0) // no augmentation
		entry = appendRows(entry, o.Frame)
		section = appendEntry(section, entry)
	}
	return appendEntry(section, nil)
}

// appendEntry pads with zeros, which are instructions that do nothing.
func appendEntry(section, entry []byte) []byte {
	size := alignUp(len(entry), 4)
	section = binary.LittleEndian.AppendUint32(section, uint32(size))
	section = append(section, entry...)
	return append(section, make([]byte, size-len(entry))...)
}

func appendRows(entry []byte, rows []amd64.FrameRow) []byte {
	var last amd64.FrameRow
	for _, row := range rows {
		if distance := row.Offset - last.Offset; distance < 64 {
			entry = append(entry, cfaAdvanceLoc|byte(distance))
		} else {
			entry = binary.LittleEndian.AppendUint32(append(entry, cfaAdvanceLoc4), uint32(distance))
		}
		if row.Base == 0 {
			entry = append(entry, cfaUndefined, returnColumn)
		} else {
			entry = binary.AppendUvarint(append(entry, cfaDefCFA, dwarfNumbers[row.Base]), uint64(row.ReturnAt+8))
		}
		for i := last.Saved; i < row.Saved; i++ {
			entry = append(entry, cfaOffset|dwarfNumbers[mir.SaveOrder[i]], byte(2+i))
		}
		for i := row.Saved; i < last.Saved; i++ {
			entry = append(entry, cfaRestore|dwarfNumbers[mir.SaveOrder[i]])
		}
		last = row
	}
	return entry
}
