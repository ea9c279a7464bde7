package report

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"ehlab/internal/results"
)

// signatures holds, for each file of a run's folder, what every release has written into it.
var signatures = map[string]string{
	results.JSONFile:  `"lab_version"`,
	results.BenchFile: "Unit code-B assume=exact",
	SummaryFile:       `"lab_version"`,
	MarkdownFile:      "# " + title,
	HTMLFile:          "<title>" + title,
}

// plotName matches the plots that a run has one of, and those that it has for each encoding or variant.
var plotName = regexp.MustCompile(`^(trade-off|probes|hazards|scaling|peer(-\d+)?|` +
	`(encoding|totals|ratios|corpus|passes)-[a-z0-9-]+)\.(svg|png)$`)

// Inventory lists the lab's own files in a folder, by their paths in it. Its error names a file of the user's that
// a run's files would replace. The subfolders are the lab's if the folder holds a run, and must otherwise be absent.
func Inventory(dir string, subfolders ...string) (ours []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(signatures)) {
		text, err := os.ReadFile(filepath.Join(dir, name))
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, err
		case bytes.Contains(text, []byte(signatures[name])):
			ours = append(ours, name)
		default:
			return nil, inTheWay(dir, name)
		}
	}
	holdsRun := len(ours) > 0

	var others []string
	for _, name := range subfolders {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			others = append(others, name)
		}
	}
	plots, err := os.ReadDir(filepath.Join(dir, PlotsDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, inTheWay(dir, PlotsDir)
	}
	for _, plot := range plots {
		if plotName.MatchString(plot.Name()) {
			others = append(others, filepath.Join(PlotsDir, plot.Name()))
		}
	}
	if len(others) > 0 && !holdsRun {
		return nil, inTheWay(dir, others[0])
	}
	return append(ours, others...), nil
}

func inTheWay(dir, name string) error {
	return fmt.Errorf("%s is not eh-lab's, and is left as it is; choose another folder with --out", filepath.Join(dir, name))
}
