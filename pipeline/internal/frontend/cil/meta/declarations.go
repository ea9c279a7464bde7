package meta

import (
	"bytes"
	"cmp"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf16"
)

// This file reads what only reflection and native calls ask about.

const (
	methodParams  = MethodRVA + 5
	paramFlags    = Column(param) << 8
	paramSequence = paramFlags + 1
	paramName     = paramFlags + 2

	constantType = ConstantParent - 1

	marshalParent = Column(fieldMarshal) << 8
	marshalSpec   = marshalParent + 1

	semanticsKind   = Column(methodSemantics) << 8
	semanticsMethod = semanticsKind + 1
	semanticsOwner  = semanticsKind + 2

	importMember  = Column(implMap)<<8 + 1
	importName    = importMember + 1
	importScope   = importMember + 2
	moduleRefName = Column(moduleRef) << 8

	assemblyVersion = Column(assemblyDef)<<8 + 1 // and the next three
	assemblyKey     = assemblyName - 1
	assemblyCulture = assemblyName + 1

	genericParamName = GenericParamOwner + 1
)

// Self is the token of the assembly, which its attributes have for their parent.
var Self = assemblyDef.Token(1)

// CustomAttribute is a call of a constructor, whose arguments are encoded as II.23.3 says.
type CustomAttribute struct {
	Constructor Token
	Arguments   Reader
}

// Attributes lists parent's custom attributes.
func (a *Assembly) Attributes(parent Token) (list []CustomAttribute) {
	for row, end := a.Find(attributeParent, parent); row < end; row++ {
		list = append(list, CustomAttribute{a.Ref(attributeConstructor, row), a.Blob(attributeValue, row)})
	}
	return list
}

// WrapsNonExceptions reports whether the assembly has [RuntimeCompatibility(WrapNonExceptionThrows = true)].
func (a *Assembly) WrapsNonExceptions() bool {
	// The attribute has no other argument, so its value ends with the property's name and a byte (II.23.3).
	value, _ := a.Attribute(Self, "RuntimeCompatibilityAttribute")
	return bytes.HasSuffix(value.rest, []byte("WrapNonExceptionThrows\x01"))
}

// Parameter has a zero Token if the metadata leaves it out.
type Parameter struct {
	Token Token
	Name  string
	Flags int
}

// Parameter describes a method's result, which is number 0, or one of its parameters.
func (a *Assembly) Parameter(method Token, number int) Parameter {
	for row, end := a.Members(methodParams, method.Row()); row < end; row++ {
		if a.Int(paramSequence, row) == number {
			return Parameter{param.Token(row), a.String(paramName, row), a.Int(paramFlags, row)}
		}
	}
	return Parameter{}
}

// Constant is the value of a literal field, or the default of a parameter. Its code is 0 if there is none.
func (a *Assembly) Constant(parent Token) (code byte, value []byte) {
	if parent == 0 {
		return 0, nil
	}
	row := a.FindOne(ConstantParent, parent)
	if row == 0 {
		return 0, nil
	}
	return byte(a.Int(constantType, row)), a.Blob(ConstantValue, row).rest
}

// MarshalAs is what a field's attribute of that name says (II.23.4). It is empty if there is none.
func (a *Assembly) MarshalAs(field Token) Reader {
	if row := a.FindOne(marshalParent, field); row != 0 {
		return a.Blob(marshalSpec, row)
	}
	return Reader{}
}

// Property is a property, or an event, whose add is its Getter and whose remove is its Setter. Either may be 0.
type Property struct {
	Token          Token
	Name           string
	Flags          int
	Getter, Setter Token
}

// Properties lists those that a type declares.
func (a *Assembly) Properties(typ Token) []Property { return a.accessed(typ, propertyMap, property) }

// Events lists those that a type declares.
func (a *Assembly) Events(typ Token) []Property { return a.accessed(typ, eventMap, event) }

// accessed reads either pair of tables, since they have the same columns.
func (a *Assembly) accessed(typ Token, owners, members Table) (list []Property) {
	const setter, getter, add, remove = 1, 2, 8, 16
	parent, flags := Column(owners)<<8, Column(members)<<8
	for owner := 1; owner <= a.Rows(owners); owner++ { // which need not be sorted
		if a.Int(parent, owner) != typ.Row() {
			continue
		}
		for row, end := a.Members(parent+1, owner); row < end; row++ {
			p := Property{Token: members.Token(row), Name: a.String(flags+1, row), Flags: a.Int(flags, row)}
			for accessor, end := a.Find(semanticsOwner, p.Token); accessor < end; accessor++ {
				switch a.Int(semanticsKind, accessor) {
				case getter, add:
					p.Getter = a.Ref(semanticsMethod, accessor)
				case setter, remove:
					p.Setter = a.Ref(semanticsMethod, accessor)
				}
			}
			list = append(list, p)
		}
	}
	return list
}

// NestedIn lists the types directly inside one.
func (a *Assembly) NestedIn(outer Token) (inner []Token) {
	for row := 1; row <= a.Rows(nestedClass); row++ {
		if a.Int(NestedOuter, row) == outer.Row() {
			inner = append(inner, a.Ref(NestedInner, row))
		}
	}
	return inner
}

// TypeParameters names those of a type or a method.
func (a *Assembly) TypeParameters(owner Token) (names []string) {
	for row, end := a.Find(GenericParamOwner, owner); row < end; row++ {
		names = append(names, a.String(genericParamName, row))
	}
	return names
}

// NativeImport names the library and the function of a P/Invoke. Both are empty for any other method.
func (a *Assembly) NativeImport(method Token) (library, function string) {
	row := a.FindOne(importMember, method)
	if row == 0 {
		return "", ""
	}
	return a.String(moduleRefName, a.Ref(importScope, row).Row()), a.String(importName, row)
}

// IsSigned reports whether the assembly has a strong name.
func (a *Assembly) IsSigned() bool {
	return a.Rows(assemblyDef) > 0 && len(a.Blob(assemblyKey, 1).rest) > 0
}

// FullName is as Assembly.FullName on .NET.
func (a *Assembly) FullName() string {
	if a.Rows(assemblyDef) == 0 {
		return a.Name
	}
	token := "null"
	if a.IsSigned() { // the last eight bytes of the key's hash, reversed (II.6.2.1.3)
		hash := sha1.Sum(a.Blob(assemblyKey, 1).rest)
		slices.Reverse(hash[:])
		token = fmt.Sprintf("%x", hash[:8])
	}
	part := func(i Column) int { return a.Int(assemblyVersion+i, 1) }
	return fmt.Sprintf("%s, Version=%d.%d.%d.%d, Culture=%s, PublicKeyToken=%s",
		a.Name, part(0), part(1), part(2), part(3), cmp.Or(a.String(assemblyCulture, 1), "neutral"), token)
}

// Mentions reports whether one of the assembly's string literals ends with text.
func (a *Assembly) Mentions(text string) bool {
	literal := UTF16(text) // a byte follows each, which is 0 or 1 (II.24.2.4)
	return bytes.Contains(a.userStrings, append(literal, 0)) || bytes.Contains(a.userStrings, append(literal, 1))
}

// UTF16 encodes text as literals are.
func UTF16(text string) (encoded []byte) {
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = binary.LittleEndian.AppendUint16(encoded, unit)
	}
	return encoded
}
