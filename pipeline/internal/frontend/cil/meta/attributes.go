package meta

// HasAttributes reports whether parent has any custom attribute.
func (a *Assembly) HasAttributes(parent Token) bool { return a.FindOne(attributeParent, parent) != 0 }
