package meta

// AttributeConstructors lists the constructor of each of parent's custom attributes.
func (a *Assembly) AttributeConstructors(parent Token) (constructors []Token) {
	for row, end := a.Find(attributeParent, parent); row < end; row++ {
		constructors = append(constructors, a.Ref(attributeConstructor, row))
	}
	return constructors
}
