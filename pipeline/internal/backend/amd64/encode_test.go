package amd64

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/arch/x86/x86asm"

	"ehlab/pipeline/internal/backend/mir"
)

func assemble(write func(*assembler)) *Object {
	var a assembler
	a.reset(0)
	write(&a)
	return a.finish("test", false)
}

func decodeOne(t *testing.T, code []byte) x86asm.Inst {
	t.Helper()
	inst, err := x86asm.Decode(code, 64)
	require.NoError(t, err)
	require.Equal(t, len(code), inst.Len)
	return inst
}

func TestInstructionsDecodeAsMeant(t *testing.T) {
	r, xmm := register, func(n mir.Loc) mir.Loc { return mir.XMM0 + n }
	for _, c := range []struct {
		text, bytes string
		write       func(*assembler)
	}{
		{"mov r9, rax", "4c8bc8", func(a *assembler) { a.load(8, mir.R9, r(mir.RAX)) }},
		{"mov byte ptr [rax], sil", "408830", func(a *assembler) { a.store(1, at(mir.RAX, 0), mir.RSI) }},
		{"mov word ptr [r8], cx", "66418908", func(a *assembler) { a.store(2, at(mir.R8, 0), mir.RCX) }},
		{"mov word ptr [rax], 0x1234", "66c7003412", func(a *assembler) { a.storeImm(2, at(mir.RAX, 0), 0x1234) }},
		{"movzx eax, dil", "400fb6c7", func(a *assembler) { a.op(zeroExtend[1], 4, mir.RAX, r(mir.RDI)) }},
		{"movsxd rax, ecx", "4863c1", func(a *assembler) { a.op(signExtend[4], 8, mir.RAX, r(mir.RCX)) }},
		{"xor r10d, r10d", "4533d2", func(a *assembler) { a.constant(8, mir.R10, 0) }},
		{"mov ecx, 0x7fffffff", "b9ffffff7f", func(a *assembler) { a.constant(8, mir.RCX, 0x7fffffff) }},
		{"mov rcx, -0x2", "48c7c1feffffff", func(a *assembler) { a.constant(8, mir.RCX, -2) }},
		{"mov r15, 0x100000000", "49bf0000000001000000", func(a *assembler) { a.constant(8, mir.R15, 1<<32) }},
		{"add eax, 0x7f", "83c07f", func(a *assembler) { a.arithImm(aluAdd, 4, r(mir.RAX), 127) }},
		{"sub rsp, 0x80", "4881ec80000000", func(a *assembler) { a.arithImm(aluSub, 8, r(mir.RSP), 128) }},
		{"cmp dword ptr [rsp], ebx", "391c24", func(a *assembler) { a.arithTo(aluCmp, 4, at(mir.RSP, 0), mir.RBX) }},
		{"imul eax, ecx, 0x3e8", "69c1e8030000", func(a *assembler) { a.multiplyImm(4, mir.RAX, r(mir.RCX), 1000) }},
		{"sar r11, 0x3f", "49c1fb3f", func(a *assembler) { a.shiftImm(mir.RightSign, 8, mir.R11, 63) }},
		{"rol edx, cl", "d3c2", func(a *assembler) { a.shiftByCL(mir.RotateLeft, 4, mir.RDX) }},
		{"idiv rsi", "48f7fe", func(a *assembler) { a.encode(unary, 8, extIDiv, r(mir.RSI)) }},
		{"push r12", "4154", func(a *assembler) { a.push(mir.R12) }},
		{"pop rbp", "5d", func(a *assembler) { a.pop(mir.RBP) }},
		{"movq xmm15, rax", "664c0f6ef8", func(a *assembler) { a.load(8, mir.Scratch, r(mir.RAX)) }},
		{"movd ecx, xmm1", "660f7ec9", func(a *assembler) { a.load(4, mir.RCX, r(xmm(1))) }},
		{"movsd qword ptr [rax], xmm8", "f2440f1100", func(a *assembler) { a.store(8, at(mir.RAX, 0), xmm(8)) }},
		{"divss xmm0, xmm9", "f3410f5ec1", func(a *assembler) { a.op(scalar(scalarOps[mir.FDiv], 4), 4, xmm(0), r(xmm(9))) }},
		{"cvtsi2sd xmm2, rdx", "f2480f2ad2", func(a *assembler) { a.op(scalar(0x0F2A, 8), 8, xmm(2), r(mir.RDX)) }},
		{"popcnt eax, eax", "f30fb8c0", func(a *assembler) { a.op(popcnt, 4, mir.RAX, r(mir.RAX)) }},
	} {
		code := assemble(c.write).Code
		assert.Equal(t, c.text, x86asm.IntelSyntax(decodeOne(t, code), 0, nil))
		assert.Equal(t, c.bytes, hex.EncodeToString(code))
	}
}

func decoded(reg mir.Loc) x86asm.Reg {
	if reg == 0 {
		return 0
	}
	return x86asm.RAX + x86asm.Reg(reg.Number())
}

func TestEveryAddressingModeDecodes(t *testing.T) {
	for base := mir.Loc(0); base <= mir.R15; base++ {
		for index := mir.Loc(0); index <= mir.R15; index++ {
			for i, disp := range []int32{0, 127, 128, -128, -129, 1 << 30} {
				if index == mir.RSP {
					continue
				}
				m, dst := operand{base: base, index: index, scale: uint8(i % 4), disp: disp}, mir.RAX+(base+index)%16
				inst := decodeOne(t, assemble(func(a *assembler) { a.op(lea, 8, dst, m) }).Code)
				got := inst.Args[1].(x86asm.Mem)
				sameIndex := got.Index == decoded(index) && (index == 0 || got.Scale == 1<<m.scale)
				if inst.Args[0] != decoded(dst) || got.Base != decoded(base) || !sameIndex || int32(got.Disp) != disp {
					t.Fatalf("lea %s, %+v decodes as %v", dst, m, inst)
				}
			}
		}
	}
}

func TestJumpsAreShortExactlyWhenTheyCanBe(t *testing.T) {
	for _, c := range []struct{ gap, forward, backward int }{{124, 2, 2}, {125, 6, 6}, {126, 6, 6}} {
		o := assemble(func(a *assembler) {
			top, end := a.newLabel(), a.newLabel()
			a.bind(top)
			a.jump(mir.Equal, end)
			for range c.gap {
				a.plain(0x90)
			}
			a.jump(mir.Less, top)
			a.bind(end)
		})
		first, last := decodeOne(t, o.Code[:c.forward]), decodeOne(t, o.Code[c.forward+c.gap:])
		if first.Args[0] != x86asm.Rel(c.gap+c.backward) || last.Args[0] != x86asm.Rel(-len(o.Code)) {
			t.Errorf("gap %d: got %v and %v in %d bytes", c.gap, first, last, len(o.Code))
		}
	}
}

func TestPaddingIsMadeOfWholeNops(t *testing.T) {
	for _, nop := range nops[1:] {
		inst := decodeOne(t, []byte(nop))
		assert.Equal(t, x86asm.NOP, inst.Op, nop)
	}
}

func TestStubsDisassemble(t *testing.T) {
	for _, stub := range append(Stubs(false), Stubs(true)...) {
		if listing := stub.Listing(); !strings.HasPrefix(listing, stub.Name+":\n") || !strings.Contains(listing, "\n  ") {
			t.Error(listing)
		}
	}
}
