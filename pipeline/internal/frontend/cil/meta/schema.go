package meta

import "fmt"

// Table is the number of a metadata table (II.22).
type Table uint8

// The tables, in the order in which they are stored.
const (
	module Table = iota
	TypeRef
	TypeDef
	fieldPtr
	Field
	methodPtr
	MethodDef
	paramPtr
	param
	interfaceImpl
	MemberRef
	constant
	customAttribute
	fieldMarshal
	declSecurity
	classLayout
	fieldLayout
	StandAloneSig
	eventMap
	eventPtr
	event
	propertyMap
	propertyPtr
	property
	methodSemantics
	methodImpl
	moduleRef
	TypeSpec
	implMap
	fieldRVA
	encLog
	encMap
	assemblyDef
	assemblyProcessor
	assemblyOS
	AssemblyRef
	assemblyRefProcessor
	assemblyRefOS
	file
	ExportedType
	manifestResource
	nestedClass
	genericParam
	MethodSpec
	genericParamConstraint
	tableCount

	userString Table = 0x70
	unusedTag  Table = 0xFF
)

// Token names a row. Rows count from 1; row 0 is "none".
type Token uint32

// Token names a row of t.
func (t Table) Token(row int) Token { return Token(t)<<24 | Token(row) }

// Table is the table that t points into.
func (t Token) Table() Table { return Table(t >> 24) }

// Row is the row that t points at.
func (t Token) Row() int { return int(t & maxRow) }

func (t Token) String() string { return fmt.Sprintf("%#08x", uint32(t)) }

const maxRow = 1<<24 - 1

// Column is a table in the high byte, and a position in its rows in the low one.
type Column uint16

// The columns that the importer reads.
const (
	TypeRefScope     = Column(TypeRef) << 8
	TypeRefName      = TypeRefScope + 1
	TypeRefNamespace = TypeRefScope + 2

	TypeFlags     = Column(TypeDef) << 8
	TypeName      = TypeFlags + 1
	TypeNamespace = TypeFlags + 2
	TypeExtends   = TypeFlags + 3
	TypeFields    = TypeFlags + 4
	TypeMethods   = TypeFlags + 5

	FieldFlags     = Column(Field) << 8
	FieldName      = FieldFlags + 1
	FieldSignature = FieldFlags + 2

	MethodRVA       = Column(MethodDef) << 8
	MethodImplFlags = MethodRVA + 1
	MethodFlags     = MethodRVA + 2
	MethodName      = MethodRVA + 3
	MethodSignature = MethodRVA + 4

	InterfaceClass = Column(interfaceImpl) << 8
	InterfaceType  = InterfaceClass + 1

	MemberParent    = Column(MemberRef) << 8
	MemberName      = MemberParent + 1
	MemberSignature = MemberParent + 2

	ConstantParent = Column(constant)<<8 + 1
	ConstantValue  = ConstantParent + 1

	attributeParent      = Column(customAttribute) << 8
	attributeConstructor = attributeParent + 1
	attributeValue       = attributeParent + 2

	LayoutPacking = Column(classLayout) << 8
	LayoutSize    = LayoutPacking + 1
	LayoutParent  = LayoutPacking + 2

	FieldOffset      = Column(fieldLayout) << 8
	FieldOffsetOwner = FieldOffset + 1

	FieldData      = Column(fieldRVA) << 8
	FieldDataOwner = FieldData + 1

	OverrideClass       = Column(methodImpl) << 8
	OverrideBody        = OverrideClass + 1
	OverrideDeclaration = OverrideClass + 2

	StandAloneSignature = Column(StandAloneSig) << 8
	TypeSpecSignature   = Column(TypeSpec) << 8
	assemblyName        = Column(assemblyDef)<<8 + 7
	AssemblyRefName     = Column(AssemblyRef)<<8 + 6

	exportedName      = Column(ExportedType)<<8 + 2
	exportedNamespace = exportedName + 1
	ExportedScope     = exportedName + 2

	resourceOffset = Column(manifestResource) << 8
	resourceName   = resourceOffset + 2
	resourceFile   = resourceOffset + 3

	NestedInner = Column(nestedClass) << 8
	NestedOuter = NestedInner + 1

	GenericParamFlags = Column(genericParam)<<8 + 1
	GenericParamOwner = GenericParamFlags + 1

	MethodSpecMethod    = Column(MethodSpec) << 8
	MethodSpecArguments = MethodSpecMethod + 1
)

// format says how a column is stored: in a fixed width, as an offset into a heap, or as an index
// into one of several tables, which its low bits choose (II.24.2.6).
type format struct {
	width   int
	heapBit byte
	targets []Table
}

func index(targets ...Table) *format { return &format{targets: targets} }

var (
	u16, u32         = &format{width: 2}, &format{width: 4}
	text, guid, blob = &format{heapBit: 1}, &format{heapBit: 2}, &format{heapBit: 4}

	typeDefOrRef   = index(TypeDef, TypeRef, TypeSpec)
	methodDefOrRef = index(MethodDef, MemberRef)
	implementation = index(file, AssemblyRef, ExportedType)
	hasAttribute   = index(MethodDef, Field, TypeRef, TypeDef, param, interfaceImpl, MemberRef, module,
		declSecurity, property, event, StandAloneSig, moduleRef, TypeSpec, assemblyDef, AssemblyRef, file,
		ExportedType, manifestResource, genericParam, genericParamConstraint, MethodSpec)
)

var schema = [tableCount][]*format{
	module:                 {u16, text, guid, guid, guid},
	TypeRef:                {index(module, moduleRef, AssemblyRef, TypeRef), text, text},
	TypeDef:                {u32, text, text, typeDefOrRef, index(Field), index(MethodDef)},
	fieldPtr:               {index(Field)},
	Field:                  {u16, text, blob},
	methodPtr:              {index(MethodDef)},
	MethodDef:              {u32, u16, u16, text, blob, index(param)},
	paramPtr:               {index(param)},
	param:                  {u16, u16, text},
	interfaceImpl:          {index(TypeDef), typeDefOrRef},
	MemberRef:              {index(TypeDef, TypeRef, moduleRef, MethodDef, TypeSpec), text, blob},
	constant:               {u16, index(Field, param, property), blob},
	customAttribute:        {hasAttribute, index(unusedTag, unusedTag, MethodDef, MemberRef, unusedTag), blob},
	fieldMarshal:           {index(Field, param), blob},
	declSecurity:           {u16, index(TypeDef, MethodDef, assemblyDef), blob},
	classLayout:            {u16, u32, index(TypeDef)},
	fieldLayout:            {u32, index(Field)},
	StandAloneSig:          {blob},
	eventMap:               {index(TypeDef), index(event)},
	eventPtr:               {index(event)},
	event:                  {u16, text, typeDefOrRef},
	propertyMap:            {index(TypeDef), index(property)},
	propertyPtr:            {index(property)},
	property:               {u16, text, blob},
	methodSemantics:        {u16, index(MethodDef), index(event, property)},
	methodImpl:             {index(TypeDef), methodDefOrRef, methodDefOrRef},
	moduleRef:              {text},
	TypeSpec:               {blob},
	implMap:                {u16, index(Field, MethodDef), text, index(moduleRef)},
	fieldRVA:               {u32, index(Field)},
	encLog:                 {u32, u32},
	encMap:                 {u32},
	assemblyDef:            {u32, u16, u16, u16, u16, u32, blob, text, text},
	assemblyProcessor:      {u32},
	assemblyOS:             {u32, u32, u32},
	AssemblyRef:            {u16, u16, u16, u16, u32, blob, text, text, blob},
	assemblyRefProcessor:   {u32, index(AssemblyRef)},
	assemblyRefOS:          {u32, u32, u32, index(AssemblyRef)},
	file:                   {u32, text, blob},
	ExportedType:           {u32, u32, text, text, implementation},
	manifestResource:       {u32, u32, text, implementation},
	nestedClass:            {index(TypeDef), index(TypeDef)},
	genericParam:           {u16, u16, index(TypeDef, MethodDef), text},
	MethodSpec:             {methodDefOrRef, blob},
	genericParamConstraint: {index(genericParam), typeDefOrRef},
}
