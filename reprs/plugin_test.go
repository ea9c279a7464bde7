package reprs_test

import (
	"go/build"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ehlab/reprs"
)

// Go keeps another module from importing an internal package. What reprs/internal holds is bound by
// the same rule, so a plug-in can copy it.
func TestEncodingsUseOnlyWhatAPlugInHas(t *testing.T) {
	folders := must(filepath.Glob("internal/*"))(t)
	for _, e := range reprs.All() {
		folders = append(folders, e.Name())
	}
	for _, folder := range folders {
		for _, path := range must(build.ImportDir(folder, 0))(t).Imports {
			if slices.Contains(strings.Split(path, "/"), "internal") && !strings.HasPrefix(path, "ehlab/reprs/internal/") {
				t.Errorf("%s imports %s", folder, path)
			}
		}
	}
}
