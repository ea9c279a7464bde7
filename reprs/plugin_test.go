package reprs_test

import (
	"go/build"
	"slices"
	"strings"
	"testing"

	"ehlab/reprs"
)

// Go keeps another module from importing an internal package.
func TestEncodingsUseOnlyWhatAPlugInHas(t *testing.T) {
	folders := []string{"parts"}
	for _, e := range reprs.All() {
		folders = append(folders, e.Name())
	}
	for _, folder := range folders {
		for _, path := range must(build.ImportDir(folder, 0))(t).Imports {
			if slices.Contains(strings.Split(path, "/"), "internal") {
				t.Errorf("%s imports %s", folder, path)
			}
		}
	}
}
