package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"ehlab/internal/base/shell"
	"ehlab/internal/base/suggest"
	"ehlab/internal/input/workloads"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/spec/config"
	"ehlab/internal/verify/hazards"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
)

var encodingsLine = regexp.MustCompile(`(?m)^encodings: \[.*\]`)

func (a *app) initialize() *cobra.Command {
	return &cobra.Command{
		Use:   "init [FILE]",
		Short: "Write a commented exp.yaml that holds the defaults",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			path := append(args, config.FileName)[0]
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			if errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s already exists, and is left as it is", path)
			} else if err != nil {
				return err
			}
			all := "encodings: [" + strings.Join(catalog.Names(a.known.All()), ", ") + "]"
			_, err = file.WriteString(encodingsLine.ReplaceAllLiteralString(config.Default, all))
			if err = errors.Join(err, file.Close()); err != nil {
				return errors.Join(err, os.Remove(path))
			}
			a.say("Wrote %s. Run it with: %s", path, shell.Lab("run", "--config", path))
			return nil
		},
	}
}

// A listing is one kind of thing that can be named. Its rows have a tab between columns.
type listing struct {
	topic, heading string
	rows           []string
}

func (a *app) list() *cobra.Command {
	return &cobra.Command{
		Use:   "list [encodings|safeguards|passes|probes|workloads|peers]",
		Short: "List what can be named in exp.yaml and in flags",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			listings := a.listings()
			var topics []string
			for _, l := range listings {
				topics = append(topics, l.topic)
			}
			wanted, err := suggest.PickAll("topic", args, topics)
			if err != nil {
				return err
			}
			var sections []string
			for _, l := range listings {
				if len(wanted) == 0 || slices.Contains(wanted, l.topic) {
					sections = append(sections, l.heading+"\n  "+strings.Join(l.rows, "\n  ")+"\n")
				}
			}
			table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
			_, err = fmt.Fprint(table, strings.Join(sections, "\n"))
			return errors.Join(err, table.Flush())
		},
	}
}

func (a *app) listings() []listing {
	var encodings, safeguards, passes, programs []string
	for _, e := range a.known.All() {
		encodings = append(encodings, e.Name()+"\t"+strings.Join(catalog.Strings(eh.Declared(e)), " "))
	}
	for _, s := range slices.Concat(eh.Safeguards(), eh.PipelineHazards()) {
		safeguards = append(safeguards, string(s)+"\t"+hazards.Rule(s))
	}
	for _, pass := range pipeline.Passes() {
		if pass.Optional {
			passes = append(passes, pass.Name)
		} else {
			passes = append(passes, pass.Name+" (cannot be skipped)")
		}
	}
	for _, name := range pipeline.Refinements() {
		passes = append(passes, name+" (a refinement, for --skip and skip only)")
	}
	for _, s := range a.known.OwnSafeguards() {
		safeguards = append(safeguards, string(s.Name)+"\t"+s.Rule)
	}
	var added []string
	for _, p := range a.known.Passes() {
		added = append(added, p.Name+"\t"+p.Summary)
	}
	for _, w := range append(workloads.All(), workloads.OnLibraries()...) {
		class := string(w.Class)
		if w.Throwing {
			class += ", throwing"
		}
		programs = append(programs, w.Name+"\t"+class+"\t"+w.Summary)
	}
	return []listing{
		{"encodings", "Encodings, with the safeguards that each declares:", encodings},
		{"safeguards", "Safeguards, for --without and without:", safeguards},
		{"passes", "Passes, in order, for --skip, skip and --after:", passes},
		{"probes", "Probes and plug-ins' passes, for probe --pass, --with and with:", added},
		{"workloads", "Workloads; builtin names those that need no SDK, and a class those in it:", programs},
		{"peers", "Peers:", []string{config.DotNet + "\tthe same assembly under .NET's optimizing JIT; needs the SDK"}},
	}
}
