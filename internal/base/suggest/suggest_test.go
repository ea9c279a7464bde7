package suggest

import (
	"strings"
	"testing"
)

var passes = []string{"inline", "clone-finally", "gvn", "licm", "dce"}

func TestPickIgnoresLetterCase(t *testing.T) {
	if got, err := Pick("pass", "GVN", passes); got != "gvn" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestPickProposesTheNearest(t *testing.T) {
	for typed, want := range map[string]string{"inlnie": "inline", "clone": "clone-finally", "clone_finally": "clone-finally",
		"lcim": "licm"} {
		if _, err := Pick("pass", typed, passes); err == nil || !strings.Contains(err.Error(), `did you mean "`+want+`"`) {
			t.Errorf("%s: got %v, want a suggestion of %s", typed, err, want)
		}
	}
}
