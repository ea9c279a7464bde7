package types

import "ehlab/pipeline/internal/frontend/cil/meta"

// NativeLayout is how .NET's marshaller would lay a type out for native code on Linux.
type NativeLayout struct {
	// Size is 0 if the type has no such layout, and UnknownSize if it uses a conversion that is not described here.
	Size    int
	Offsets map[*Field]int
	align   int
}

// UnknownSize is the Size of a layout that cannot be worked out.
const UnknownSize = -1

const unicodeClass, stringFormatMask = 0x10000, 0x30000

// The values of UnmanagedType that carry a count, and the sizes of the others (II.23.4).
const byValString, byValArray = 0x17, 0x1E

var nativeSizes = map[byte]int{
	0x02: 4, 0x03: 1, 0x04: 1, 0x05: 2, 0x06: 2, 0x07: 4, 0x08: 4, 0x09: 8, 0x0A: 8, 0x0B: 4, 0x0C: 8, // Bool, and I1 to R8
	0x13: 8, 0x14: 8, 0x15: 8, 0x16: 8, 0x1F: 8, 0x20: 8, 0x26: 8, 0x30: 8, // pointers to text or code, and native ints
}

// NativeLayout works out what Marshal.SizeOf and Marshal.OffsetOf say of t.
func (t *Type) NativeLayout() NativeLayout {
	switch {
	case t.Kind == Pointer, t.Kind == Scalar && !t.IsEnum():
		return nativeField(t, meta.Reader{}, 1)
	case t.Kind != Struct && t.Kind != Class || !t.has(layoutMask) || t.IsInterface():
		return NativeLayout{}
	}
	t.u.enter()
	defer t.u.leave()
	l := NativeLayout{align: 1, Offsets: map[*Field]int{}}
	if t.Kind == Class && t.Base().Code != Object {
		base := t.Base().NativeLayout()
		l.Size, l.align = base.Size, base.align
	}
	charSize := 1
	if t.Def.flags&stringFormatMask == unicodeClass {
		charSize = 2
	}
	start := l.Size
	packing, declaredSize := t.declaredLayout()
	for _, f := range t.InstanceFields() {
		field := nativeField(f.Type(), t.Def.Module.MarshalAs(f.Token()), charSize)
		if field.Size <= 0 {
			return field
		}
		align := min(field.align, packing)
		l.Offsets[f] = roundUp(l.Size, align)
		if t.HasOverlaps() {
			l.Offsets[f] = start + f.declaredOffset()
		}
		l.Size = max(l.Size, l.Offsets[f]+field.Size*t.InlineLength())
		l.align = max(l.align, align)
	}
	if declaredSize != 0 {
		l.Size = max(l.Size, start+declaredSize)
	} else {
		l.Size = roundUp(max(l.Size, 1), l.align)
	}
	l.align = max(l.align, wideAlignments[t.Def.fullName()])
	return l
}

// nativeField takes what is left of the field's MarshalAs, which may be empty.
func nativeField(typ *Type, marshalAs meta.Reader, charSize int) NativeLayout {
	scalar := func(size int) NativeLayout { return NativeLayout{Size: size, align: size} }
	if marshalAs.Len() > 0 {
		switch kind := marshalAs.U8(); {
		case kind == byValString:
			return NativeLayout{Size: marshalAs.Compressed() * charSize, align: charSize}
		case kind == byValArray && typ.Kind == Vector:
			count := marshalAs.Compressed()
			element := nativeField(typ.Elem, marshalAs, charSize)
			return NativeLayout{Size: max(count*element.Size, UnknownSize), align: element.align}
		case nativeSizes[kind] != 0:
			return scalar(nativeSizes[kind])
		}
		return NativeLayout{Size: UnknownSize}
	}
	switch {
	case typ.Code == Boolean && !typ.IsEnum():
		return scalar(4)
	case typ.Code == Char && !typ.IsEnum():
		return scalar(charSize)
	case typ.Kind == Scalar, typ.Kind == Pointer, typ.Code == String, typ.IsDelegate(), typ.Def.Is("System", "DateTime"):
		return scalar(typ.Size())
	case typ.Kind == Class && !typ.has(layoutMask) && typ.Code != Object: // such as a SafeHandle
		return NativeLayout{Size: UnknownSize}
	}
	return typ.NativeLayout()
}
