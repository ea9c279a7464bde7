package meta

import "bytes"

// WrapsNonExceptions reports whether the assembly has [RuntimeCompatibility(WrapNonExceptionThrows = true)].
func (a *Assembly) WrapsNonExceptions() bool {
	// The attribute has no other argument, so its value ends with the property's name and a byte (II.23.3).
	value, _ := a.Attribute(assemblyDef.Token(1), "RuntimeCompatibilityAttribute")
	return bytes.HasSuffix(value.rest, []byte("WrapNonExceptionThrows\x01"))
}
