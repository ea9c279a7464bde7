package meta

// Opcode is an instruction's first byte, or 0x100 plus the byte after the escape 0xFE (III.1.2).
type Opcode uint16

// The opcodes. Decode turns short forms into these.
const (
	Nop         Opcode = 0x00
	Break       Opcode = 0x01
	Ldnull      Opcode = 0x14
	LdcI4       Opcode = 0x20
	LdcI8       Opcode = 0x21
	LdcR4       Opcode = 0x22
	LdcR8       Opcode = 0x23
	Dup         Opcode = 0x25
	Pop         Opcode = 0x26
	Jmp         Opcode = 0x27
	Call        Opcode = 0x28
	Calli       Opcode = 0x29
	Ret         Opcode = 0x2a
	Br          Opcode = 0x38
	Brfalse     Opcode = 0x39
	Brtrue      Opcode = 0x3a
	Beq         Opcode = 0x3b
	Bge         Opcode = 0x3c
	Bgt         Opcode = 0x3d
	Ble         Opcode = 0x3e
	Blt         Opcode = 0x3f
	BneUn       Opcode = 0x40
	BgeUn       Opcode = 0x41
	BgtUn       Opcode = 0x42
	BleUn       Opcode = 0x43
	BltUn       Opcode = 0x44
	Switch      Opcode = 0x45
	LdindI1     Opcode = 0x46
	LdindU1     Opcode = 0x47
	LdindI2     Opcode = 0x48
	LdindU2     Opcode = 0x49
	LdindI4     Opcode = 0x4a
	LdindU4     Opcode = 0x4b
	LdindI8     Opcode = 0x4c
	LdindI      Opcode = 0x4d
	LdindR4     Opcode = 0x4e
	LdindR8     Opcode = 0x4f
	LdindRef    Opcode = 0x50
	StindRef    Opcode = 0x51
	StindI1     Opcode = 0x52
	StindI2     Opcode = 0x53
	StindI4     Opcode = 0x54
	StindI8     Opcode = 0x55
	StindR4     Opcode = 0x56
	StindR8     Opcode = 0x57
	Add         Opcode = 0x58
	Sub         Opcode = 0x59
	Mul         Opcode = 0x5a
	Div         Opcode = 0x5b
	DivUn       Opcode = 0x5c
	Rem         Opcode = 0x5d
	RemUn       Opcode = 0x5e
	And         Opcode = 0x5f
	Or          Opcode = 0x60
	Xor         Opcode = 0x61
	Shl         Opcode = 0x62
	Shr         Opcode = 0x63
	ShrUn       Opcode = 0x64
	Neg         Opcode = 0x65
	Not         Opcode = 0x66
	ConvI1      Opcode = 0x67
	ConvI2      Opcode = 0x68
	ConvI4      Opcode = 0x69
	ConvI8      Opcode = 0x6a
	ConvR4      Opcode = 0x6b
	ConvR8      Opcode = 0x6c
	ConvU4      Opcode = 0x6d
	ConvU8      Opcode = 0x6e
	Callvirt    Opcode = 0x6f
	Cpobj       Opcode = 0x70
	Ldobj       Opcode = 0x71
	Ldstr       Opcode = 0x72
	Newobj      Opcode = 0x73
	Castclass   Opcode = 0x74
	Isinst      Opcode = 0x75
	ConvRUn     Opcode = 0x76
	Unbox       Opcode = 0x79
	Throw       Opcode = 0x7a
	Ldfld       Opcode = 0x7b
	Ldflda      Opcode = 0x7c
	Stfld       Opcode = 0x7d
	Ldsfld      Opcode = 0x7e
	Ldsflda     Opcode = 0x7f
	Stsfld      Opcode = 0x80
	Stobj       Opcode = 0x81
	ConvOvfI1Un Opcode = 0x82
	ConvOvfI2Un Opcode = 0x83
	ConvOvfI4Un Opcode = 0x84
	ConvOvfI8Un Opcode = 0x85
	ConvOvfU1Un Opcode = 0x86
	ConvOvfU2Un Opcode = 0x87
	ConvOvfU4Un Opcode = 0x88
	ConvOvfU8Un Opcode = 0x89
	ConvOvfIUn  Opcode = 0x8a
	ConvOvfUUn  Opcode = 0x8b
	Box         Opcode = 0x8c
	Newarr      Opcode = 0x8d
	Ldlen       Opcode = 0x8e
	Ldelema     Opcode = 0x8f
	LdelemI1    Opcode = 0x90
	LdelemU1    Opcode = 0x91
	LdelemI2    Opcode = 0x92
	LdelemU2    Opcode = 0x93
	LdelemI4    Opcode = 0x94
	LdelemU4    Opcode = 0x95
	LdelemI8    Opcode = 0x96
	LdelemI     Opcode = 0x97
	LdelemR4    Opcode = 0x98
	LdelemR8    Opcode = 0x99
	LdelemRef   Opcode = 0x9a
	StelemI     Opcode = 0x9b
	StelemI1    Opcode = 0x9c
	StelemI2    Opcode = 0x9d
	StelemI4    Opcode = 0x9e
	StelemI8    Opcode = 0x9f
	StelemR4    Opcode = 0xa0
	StelemR8    Opcode = 0xa1
	StelemRef   Opcode = 0xa2
	Ldelem      Opcode = 0xa3
	Stelem      Opcode = 0xa4
	UnboxAny    Opcode = 0xa5
	ConvOvfI1   Opcode = 0xb3
	ConvOvfU1   Opcode = 0xb4
	ConvOvfI2   Opcode = 0xb5
	ConvOvfU2   Opcode = 0xb6
	ConvOvfI4   Opcode = 0xb7
	ConvOvfU4   Opcode = 0xb8
	ConvOvfI8   Opcode = 0xb9
	ConvOvfU8   Opcode = 0xba
	Refanyval   Opcode = 0xc2
	Ckfinite    Opcode = 0xc3
	Mkrefany    Opcode = 0xc6
	Ldtoken     Opcode = 0xd0
	ConvU2      Opcode = 0xd1
	ConvU1      Opcode = 0xd2
	ConvI       Opcode = 0xd3
	ConvOvfI    Opcode = 0xd4
	ConvOvfU    Opcode = 0xd5
	AddOvf      Opcode = 0xd6
	AddOvfUn    Opcode = 0xd7
	MulOvf      Opcode = 0xd8
	MulOvfUn    Opcode = 0xd9
	SubOvf      Opcode = 0xda
	SubOvfUn    Opcode = 0xdb
	Endfinally  Opcode = 0xdc
	Leave       Opcode = 0xdd
	StindI      Opcode = 0xdf
	ConvU       Opcode = 0xe0
	Arglist     Opcode = 0x100
	Ceq         Opcode = 0x101
	Cgt         Opcode = 0x102
	CgtUn       Opcode = 0x103
	Clt         Opcode = 0x104
	CltUn       Opcode = 0x105
	Ldftn       Opcode = 0x106
	Ldvirtftn   Opcode = 0x107
	Ldarg       Opcode = 0x109
	Ldarga      Opcode = 0x10a
	Starg       Opcode = 0x10b
	Ldloc       Opcode = 0x10c
	Ldloca      Opcode = 0x10d
	Stloc       Opcode = 0x10e
	Localloc    Opcode = 0x10f
	Endfilter   Opcode = 0x111
	Unaligned   Opcode = 0x112
	Volatile    Opcode = 0x113
	Tail        Opcode = 0x114
	Initobj     Opcode = 0x115
	Constrained Opcode = 0x116
	Cpblk       Opcode = 0x117
	Initblk     Opcode = 0x118
	No          Opcode = 0x119
	Rethrow     Opcode = 0x11a
	Sizeof      Opcode = 0x11c
	Refanytype  Opcode = 0x11d
	Readonly    Opcode = 0x11e

	// OpcodeLimit bounds them.
	OpcodeLimit = 0x11f
)

var encodings = [OpcodeLimit]encoding{
	Nop:         {name: "nop", operand: noOperand},
	Break:       {name: "break", operand: noOperand},
	Ldnull:      {name: "ldnull", operand: noOperand},
	LdcI4:       {name: "ldc.i4", operand: int32Operand},
	LdcI8:       {name: "ldc.i8", operand: int64Operand},
	LdcR4:       {name: "ldc.r4", operand: uint32Operand},
	LdcR8:       {name: "ldc.r8", operand: int64Operand},
	Dup:         {name: "dup", operand: noOperand},
	Pop:         {name: "pop", operand: noOperand},
	Jmp:         {name: "jmp", operand: uint32Operand},
	Call:        {name: "call", operand: uint32Operand},
	Calli:       {name: "calli", operand: uint32Operand},
	Ret:         {name: "ret", operand: noOperand},
	Br:          {name: "br", operand: longTarget},
	Brfalse:     {name: "brfalse", operand: longTarget},
	Brtrue:      {name: "brtrue", operand: longTarget},
	Beq:         {name: "beq", operand: longTarget},
	Bge:         {name: "bge", operand: longTarget},
	Bgt:         {name: "bgt", operand: longTarget},
	Ble:         {name: "ble", operand: longTarget},
	Blt:         {name: "blt", operand: longTarget},
	BneUn:       {name: "bne.un", operand: longTarget},
	BgeUn:       {name: "bge.un", operand: longTarget},
	BgtUn:       {name: "bgt.un", operand: longTarget},
	BleUn:       {name: "ble.un", operand: longTarget},
	BltUn:       {name: "blt.un", operand: longTarget},
	Switch:      {name: "switch", operand: targetList},
	LdindI1:     {name: "ldind.i1", operand: noOperand},
	LdindU1:     {name: "ldind.u1", operand: noOperand},
	LdindI2:     {name: "ldind.i2", operand: noOperand},
	LdindU2:     {name: "ldind.u2", operand: noOperand},
	LdindI4:     {name: "ldind.i4", operand: noOperand},
	LdindU4:     {name: "ldind.u4", operand: noOperand},
	LdindI8:     {name: "ldind.i8", operand: noOperand},
	LdindI:      {name: "ldind.i", operand: noOperand},
	LdindR4:     {name: "ldind.r4", operand: noOperand},
	LdindR8:     {name: "ldind.r8", operand: noOperand},
	LdindRef:    {name: "ldind.ref", operand: noOperand},
	StindRef:    {name: "stind.ref", operand: noOperand},
	StindI1:     {name: "stind.i1", operand: noOperand},
	StindI2:     {name: "stind.i2", operand: noOperand},
	StindI4:     {name: "stind.i4", operand: noOperand},
	StindI8:     {name: "stind.i8", operand: noOperand},
	StindR4:     {name: "stind.r4", operand: noOperand},
	StindR8:     {name: "stind.r8", operand: noOperand},
	Add:         {name: "add", operand: noOperand},
	Sub:         {name: "sub", operand: noOperand},
	Mul:         {name: "mul", operand: noOperand},
	Div:         {name: "div", operand: noOperand},
	DivUn:       {name: "div.un", operand: noOperand},
	Rem:         {name: "rem", operand: noOperand},
	RemUn:       {name: "rem.un", operand: noOperand},
	And:         {name: "and", operand: noOperand},
	Or:          {name: "or", operand: noOperand},
	Xor:         {name: "xor", operand: noOperand},
	Shl:         {name: "shl", operand: noOperand},
	Shr:         {name: "shr", operand: noOperand},
	ShrUn:       {name: "shr.un", operand: noOperand},
	Neg:         {name: "neg", operand: noOperand},
	Not:         {name: "not", operand: noOperand},
	ConvI1:      {name: "conv.i1", operand: noOperand},
	ConvI2:      {name: "conv.i2", operand: noOperand},
	ConvI4:      {name: "conv.i4", operand: noOperand},
	ConvI8:      {name: "conv.i8", operand: noOperand},
	ConvR4:      {name: "conv.r4", operand: noOperand},
	ConvR8:      {name: "conv.r8", operand: noOperand},
	ConvU4:      {name: "conv.u4", operand: noOperand},
	ConvU8:      {name: "conv.u8", operand: noOperand},
	Callvirt:    {name: "callvirt", operand: uint32Operand},
	Cpobj:       {name: "cpobj", operand: uint32Operand},
	Ldobj:       {name: "ldobj", operand: uint32Operand},
	Ldstr:       {name: "ldstr", operand: uint32Operand},
	Newobj:      {name: "newobj", operand: uint32Operand},
	Castclass:   {name: "castclass", operand: uint32Operand},
	Isinst:      {name: "isinst", operand: uint32Operand},
	ConvRUn:     {name: "conv.r.un", operand: noOperand},
	Unbox:       {name: "unbox", operand: uint32Operand},
	Throw:       {name: "throw", operand: noOperand},
	Ldfld:       {name: "ldfld", operand: uint32Operand},
	Ldflda:      {name: "ldflda", operand: uint32Operand},
	Stfld:       {name: "stfld", operand: uint32Operand},
	Ldsfld:      {name: "ldsfld", operand: uint32Operand},
	Ldsflda:     {name: "ldsflda", operand: uint32Operand},
	Stsfld:      {name: "stsfld", operand: uint32Operand},
	Stobj:       {name: "stobj", operand: uint32Operand},
	ConvOvfI1Un: {name: "conv.ovf.i1.un", operand: noOperand},
	ConvOvfI2Un: {name: "conv.ovf.i2.un", operand: noOperand},
	ConvOvfI4Un: {name: "conv.ovf.i4.un", operand: noOperand},
	ConvOvfI8Un: {name: "conv.ovf.i8.un", operand: noOperand},
	ConvOvfU1Un: {name: "conv.ovf.u1.un", operand: noOperand},
	ConvOvfU2Un: {name: "conv.ovf.u2.un", operand: noOperand},
	ConvOvfU4Un: {name: "conv.ovf.u4.un", operand: noOperand},
	ConvOvfU8Un: {name: "conv.ovf.u8.un", operand: noOperand},
	ConvOvfIUn:  {name: "conv.ovf.i.un", operand: noOperand},
	ConvOvfUUn:  {name: "conv.ovf.u.un", operand: noOperand},
	Box:         {name: "box", operand: uint32Operand},
	Newarr:      {name: "newarr", operand: uint32Operand},
	Ldlen:       {name: "ldlen", operand: noOperand},
	Ldelema:     {name: "ldelema", operand: uint32Operand},
	LdelemI1:    {name: "ldelem.i1", operand: noOperand},
	LdelemU1:    {name: "ldelem.u1", operand: noOperand},
	LdelemI2:    {name: "ldelem.i2", operand: noOperand},
	LdelemU2:    {name: "ldelem.u2", operand: noOperand},
	LdelemI4:    {name: "ldelem.i4", operand: noOperand},
	LdelemU4:    {name: "ldelem.u4", operand: noOperand},
	LdelemI8:    {name: "ldelem.i8", operand: noOperand},
	LdelemI:     {name: "ldelem.i", operand: noOperand},
	LdelemR4:    {name: "ldelem.r4", operand: noOperand},
	LdelemR8:    {name: "ldelem.r8", operand: noOperand},
	LdelemRef:   {name: "ldelem.ref", operand: noOperand},
	StelemI:     {name: "stelem.i", operand: noOperand},
	StelemI1:    {name: "stelem.i1", operand: noOperand},
	StelemI2:    {name: "stelem.i2", operand: noOperand},
	StelemI4:    {name: "stelem.i4", operand: noOperand},
	StelemI8:    {name: "stelem.i8", operand: noOperand},
	StelemR4:    {name: "stelem.r4", operand: noOperand},
	StelemR8:    {name: "stelem.r8", operand: noOperand},
	StelemRef:   {name: "stelem.ref", operand: noOperand},
	Ldelem:      {name: "ldelem", operand: uint32Operand},
	Stelem:      {name: "stelem", operand: uint32Operand},
	UnboxAny:    {name: "unbox.any", operand: uint32Operand},
	ConvOvfI1:   {name: "conv.ovf.i1", operand: noOperand},
	ConvOvfU1:   {name: "conv.ovf.u1", operand: noOperand},
	ConvOvfI2:   {name: "conv.ovf.i2", operand: noOperand},
	ConvOvfU2:   {name: "conv.ovf.u2", operand: noOperand},
	ConvOvfI4:   {name: "conv.ovf.i4", operand: noOperand},
	ConvOvfU4:   {name: "conv.ovf.u4", operand: noOperand},
	ConvOvfI8:   {name: "conv.ovf.i8", operand: noOperand},
	ConvOvfU8:   {name: "conv.ovf.u8", operand: noOperand},
	Refanyval:   {name: "refanyval", operand: uint32Operand},
	Ckfinite:    {name: "ckfinite", operand: noOperand},
	Mkrefany:    {name: "mkrefany", operand: uint32Operand},
	Ldtoken:     {name: "ldtoken", operand: uint32Operand},
	ConvU2:      {name: "conv.u2", operand: noOperand},
	ConvU1:      {name: "conv.u1", operand: noOperand},
	ConvI:       {name: "conv.i", operand: noOperand},
	ConvOvfI:    {name: "conv.ovf.i", operand: noOperand},
	ConvOvfU:    {name: "conv.ovf.u", operand: noOperand},
	AddOvf:      {name: "add.ovf", operand: noOperand},
	AddOvfUn:    {name: "add.ovf.un", operand: noOperand},
	MulOvf:      {name: "mul.ovf", operand: noOperand},
	MulOvfUn:    {name: "mul.ovf.un", operand: noOperand},
	SubOvf:      {name: "sub.ovf", operand: noOperand},
	SubOvfUn:    {name: "sub.ovf.un", operand: noOperand},
	Endfinally:  {name: "endfinally", operand: noOperand},
	Leave:       {name: "leave", operand: longTarget},
	StindI:      {name: "stind.i", operand: noOperand},
	ConvU:       {name: "conv.u", operand: noOperand},
	Arglist:     {name: "arglist", operand: noOperand},
	Ceq:         {name: "ceq", operand: noOperand},
	Cgt:         {name: "cgt", operand: noOperand},
	CgtUn:       {name: "cgt.un", operand: noOperand},
	Clt:         {name: "clt", operand: noOperand},
	CltUn:       {name: "clt.un", operand: noOperand},
	Ldftn:       {name: "ldftn", operand: uint32Operand},
	Ldvirtftn:   {name: "ldvirtftn", operand: uint32Operand},
	Ldarg:       {name: "ldarg", operand: uint16Operand},
	Ldarga:      {name: "ldarga", operand: uint16Operand},
	Starg:       {name: "starg", operand: uint16Operand},
	Ldloc:       {name: "ldloc", operand: uint16Operand},
	Ldloca:      {name: "ldloca", operand: uint16Operand},
	Stloc:       {name: "stloc", operand: uint16Operand},
	Localloc:    {name: "localloc", operand: noOperand},
	Endfilter:   {name: "endfilter", operand: noOperand},
	Unaligned:   {name: "unaligned.", operand: uint8Operand},
	Volatile:    {name: "volatile.", operand: noOperand},
	Tail:        {name: "tail.", operand: noOperand},
	Initobj:     {name: "initobj", operand: uint32Operand},
	Constrained: {name: "constrained.", operand: uint32Operand},
	Cpblk:       {name: "cpblk", operand: noOperand},
	Initblk:     {name: "initblk", operand: noOperand},
	No:          {name: "no.", operand: uint8Operand},
	Rethrow:     {name: "rethrow", operand: noOperand},
	Sizeof:      {name: "sizeof", operand: uint32Operand},
	Refanytype:  {name: "refanytype", operand: noOperand},
	Readonly:    {name: "readonly.", operand: noOperand},

	0x02: {shortFor: Ldarg, operand: noOperand},
	0x03: {shortFor: Ldarg, operand: noOperand, implied: 1},
	0x04: {shortFor: Ldarg, operand: noOperand, implied: 2},
	0x05: {shortFor: Ldarg, operand: noOperand, implied: 3},
	0x06: {shortFor: Ldloc, operand: noOperand},
	0x07: {shortFor: Ldloc, operand: noOperand, implied: 1},
	0x08: {shortFor: Ldloc, operand: noOperand, implied: 2},
	0x09: {shortFor: Ldloc, operand: noOperand, implied: 3},
	0x0a: {shortFor: Stloc, operand: noOperand},
	0x0b: {shortFor: Stloc, operand: noOperand, implied: 1},
	0x0c: {shortFor: Stloc, operand: noOperand, implied: 2},
	0x0d: {shortFor: Stloc, operand: noOperand, implied: 3},
	0x0e: {shortFor: Ldarg, operand: uint8Operand},
	0x0f: {shortFor: Ldarga, operand: uint8Operand},
	0x10: {shortFor: Starg, operand: uint8Operand},
	0x11: {shortFor: Ldloc, operand: uint8Operand},
	0x12: {shortFor: Ldloca, operand: uint8Operand},
	0x13: {shortFor: Stloc, operand: uint8Operand},
	0x15: {shortFor: LdcI4, operand: noOperand, implied: -1},
	0x16: {shortFor: LdcI4, operand: noOperand},
	0x17: {shortFor: LdcI4, operand: noOperand, implied: 1},
	0x18: {shortFor: LdcI4, operand: noOperand, implied: 2},
	0x19: {shortFor: LdcI4, operand: noOperand, implied: 3},
	0x1a: {shortFor: LdcI4, operand: noOperand, implied: 4},
	0x1b: {shortFor: LdcI4, operand: noOperand, implied: 5},
	0x1c: {shortFor: LdcI4, operand: noOperand, implied: 6},
	0x1d: {shortFor: LdcI4, operand: noOperand, implied: 7},
	0x1e: {shortFor: LdcI4, operand: noOperand, implied: 8},
	0x1f: {shortFor: LdcI4, operand: int8Operand},
	0x2b: {shortFor: Br, operand: shortTarget},
	0x2c: {shortFor: Brfalse, operand: shortTarget},
	0x2d: {shortFor: Brtrue, operand: shortTarget},
	0x2e: {shortFor: Beq, operand: shortTarget},
	0x2f: {shortFor: Bge, operand: shortTarget},
	0x30: {shortFor: Bgt, operand: shortTarget},
	0x31: {shortFor: Ble, operand: shortTarget},
	0x32: {shortFor: Blt, operand: shortTarget},
	0x33: {shortFor: BneUn, operand: shortTarget},
	0x34: {shortFor: BgeUn, operand: shortTarget},
	0x35: {shortFor: BgtUn, operand: shortTarget},
	0x36: {shortFor: BleUn, operand: shortTarget},
	0x37: {shortFor: BltUn, operand: shortTarget},
	0xde: {shortFor: Leave, operand: shortTarget},
}
