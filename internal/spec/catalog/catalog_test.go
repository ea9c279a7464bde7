package catalog

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/pipeline/eh"
	"ehlab/reprs/implicit"
)

type custom struct {
	implicit.Encoding
	name      string
	safeguard eh.Safeguard
}

func (c custom) Name() string               { return c.name }
func (c custom) Safeguards() []eh.Safeguard { return []eh.Safeguard{c.safeguard} }

func TestBadEncodingsAreRefused(t *testing.T) {
	for want, e := range map[string]eh.Encoding{
		"is nil":                        nil,
		`"Implicit" is taken`:           custom{name: "Implicit", safeguard: eh.HandlerLocals},
		`"dotnet" is taken`:             custom{name: "dotnet", safeguard: eh.HandlerLocals},
		"must be a letter":              custom{name: "a/b", safeguard: eh.HandlerLocals},
		`did you mean "handler-locals"`: custom{name: "mine", safeguard: "handler-local"},
	} {
		_, err := New([]eh.Encoding{e}, nil)
		assert.ErrorContains(t, err, want)
	}
}
