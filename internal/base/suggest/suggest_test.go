package suggest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

var passes = []string{"inline", "clone-finally", "gvn", "licm", "dce"}

func TestPickIgnoresLetterCase(t *testing.T) {
	got, err := Pick("pass", "GVN", passes)
	assert.Equal(t, "gvn", got)
	assert.NoError(t, err)
}

func TestPickProposesTheNearest(t *testing.T) {
	for typed, want := range map[string]string{"inlnie": "inline", "clone": "clone-finally", "clone_finally": "clone-finally",
		"lcim": "licm"} {
		_, err := Pick("pass", typed, passes)
		assert.ErrorContains(t, err, `did you mean "`+want+`"`, typed)
	}
}
