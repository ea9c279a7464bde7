package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"ehlab/internal/base/lists"
	"ehlab/internal/base/suggest"
	"ehlab/internal/input/workloads"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/spec/config"
	"ehlab/internal/verify/hazards"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/pass"
)

// A listing is one kind of thing that can be named.
type listing struct {
	topic, heading string
	entries        []entry
}

type entry struct {
	Name    string `json:"name"`
	Class   string `json:"class,omitempty"`
	Summary string `json:"summary,omitempty"`
}

func (a *app) list() *cobra.Command {
	var asJSON bool
	topics := lists.Map(a.listings(), func(l listing) string { return l.topic })
	cmd := &cobra.Command{
		Use:       "list [" + strings.Join(topics, "|") + "]",
		Short:     "List what can be named in exp.yaml and in flags",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: topics,
		RunE: func(_ *cobra.Command, args []string) error {
			wanted, err := suggest.PickAll("topic", args, topics)
			if err != nil {
				return err
			}
			listings := slices.DeleteFunc(a.listings(), func(l listing) bool { return len(wanted) > 0 && l.topic != wanted[0] })
			if !asJSON {
				return a.printListings(listings)
			}
			byTopic := map[string][]entry{}
			for _, l := range listings {
				byTopic[l.topic] = l.entries
			}
			return printJSON(a, byTopic)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object with an array for each topic")
	return cmd
}

func (a *app) printListings(listings []listing) error {
	var sections []string
	for _, l := range listings {
		lines := []string{l.heading}
		for _, e := range l.entries {
			columns := slices.DeleteFunc([]string{e.Name, e.Class, e.Summary}, func(text string) bool { return text == "" })
			lines = append(lines, "  "+strings.Join(columns, "\t"))
		}
		sections = append(sections, strings.Join(lines, "\n")+"\n")
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	_, err := fmt.Fprint(table, strings.Join(sections, "\n"))
	return errors.Join(err, table.Flush())
}

func (a *app) listings() []listing {
	peers := []entry{{Name: config.DotNet, Summary: "the same assembly under .NET's optimizing JIT; needs the SDK"}}
	return []listing{
		{"encodings", "Encodings, with the safeguards that each declares:", a.encodingEntries()},
		{"safeguards", "Safeguards, for --without and without:", a.safeguardEntries()},
		{"passes", "Passes, in order, for --skip, skip and --after:", passEntries()},
		{"probes", "Probes and plug-ins' passes, for probe --pass, --with and with:", a.probeEntries()},
		{"workloads", "Workloads; builtin names those that need no SDK, and a class those in it:", workloadEntries()},
		{"peers", "Peers:", peers},
	}
}

func (a *app) encodingEntries() (entries []entry) {
	for _, e := range a.known.All() {
		entries = append(entries, entry{Name: e.Name(), Summary: strings.Join(catalog.Strings(eh.Declared(e)), " ")})
	}
	return entries
}

func (a *app) safeguardEntries() (entries []entry) {
	for _, s := range slices.Concat(eh.Safeguards(), eh.PipelineHazards()) {
		entries = append(entries, entry{Name: string(s), Summary: hazards.Rule(s)})
	}
	for _, s := range a.known.OwnSafeguards() {
		entries = append(entries, entry{Name: string(s.Name), Summary: s.Rule})
	}
	return entries
}

func passEntries() (entries []entry) {
	for _, pass := range pipeline.Passes() {
		e := entry{Name: pass.Name}
		if !pass.Optional {
			e.Summary = "(cannot be skipped)"
		}
		entries = append(entries, e)
	}
	for _, name := range pipeline.Refinements() {
		entries = append(entries, entry{Name: name, Summary: "(a refinement, for --skip and skip only)"})
	}
	return entries
}

func (a *app) probeEntries() []entry {
	return lists.Map(a.known.Passes(), func(p pass.Pass) entry { return entry{Name: p.Name, Summary: p.Summary} })
}

func workloadEntries() (entries []entry) {
	for _, w := range workloads.Every() {
		class := string(w.Kind)
		if w.Throwing {
			class += ", throwing"
		}
		entries = append(entries, entry{w.Name, class, w.Summary})
	}
	return entries
}
