package amd64

import (
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/frontend/runtime"
)

// avx2From holds the size in bytes from which a routine takes its AVX2 form. All ones means never.
var avx2From = global(runtime.AVX2From, 0)

// atEachWidth writes a routine's SSE2 form, and its AVX2 form for a block of 32 bytes or more. Counted code has
// only the first, whose path depends on no address, so that counts are the same on every machine and in every run.
func (a *assembler) atEachWidth(size mir.Loc, write func(vectors)) {
	if a.counted {
		write(vectors{a, sse2Bytes})
		return
	}
	narrow := a.newLabel()
	a.arith(aluCmp, 8, size, avx2From)
	a.jump(mir.Below, narrow)
	write(vectors{a, avx2Bytes})
	a.bind(narrow)
	write(vectors{a, sse2Bytes})
}

// detectAVX2 switches AVX2 off unless the processor has it and the kernel saves its registers, as in volume 1,
// section 14.7.1 of Intel's manual. It changes RAX to RDX.
func (a *assembler) detectAVX2() {
	const (
		featuresLeaf, osxsaveAndAVX = 1, 1<<27 | 1<<28 // in ECX
		extendedLeaf, avx2          = 7, 1 << 5        // in EBX
		xmmAndYMMState              = 1<<1 | 1<<2      // in XCR0
	)
	absent, done := a.newLabel(), a.newLabel()
	cpuid := func(leaf int64) {
		a.constant(4, mir.RAX, leaf)
		a.constant(4, mir.RCX, 0)
		a.plain(0x0F, 0xA2)
	}
	require := func(reg mir.Loc, features int64) {
		a.arithImm(aluAnd, 4, register(reg), features)
		a.arithImm(aluCmp, 4, register(reg), features)
		a.jump(mir.NotEqual, absent)
	}
	cpuid(0)
	a.arithImm(aluCmp, 4, register(mir.RAX), extendedLeaf)
	a.jump(mir.Below, absent)
	cpuid(featuresLeaf)
	require(mir.RCX, osxsaveAndAVX)
	cpuid(extendedLeaf)
	require(mir.RBX, avx2)
	a.constant(4, mir.RCX, 0)
	a.plain(0x0F, 0x01, 0xD0) // xgetbv
	require(mir.RAX, xmmAndYMMState)
	a.jump(always, done)
	a.bind(absent)
	a.storeImm(8, avx2From, -1)
	a.bind(done)
}
