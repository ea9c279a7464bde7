package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

// offerCompletions tells the shell what the commands' flags and FILE arguments can name.
func (a *app) offerCompletions(root *cobra.Command) {
	workloadOrFile := completing(workloadEntries, cobra.ShellCompDirectiveDefault)
	byFlag := map[string]cobra.CompletionFunc{
		"encoding": completing(a.encodingEntries, cobra.ShellCompDirectiveNoFileComp),
		"without":  completing(a.safeguardEntries, cobra.ShellCompDirectiveNoFileComp),
		"skip":     completing(passEntries, cobra.ShellCompDirectiveNoFileComp),
		"after":    completing(passEntries, cobra.ShellCompDirectiveNoFileComp),
		"with":     completing(a.probeEntries, cobra.ShellCompDirectiveNoFileComp),
		"pass":     completing(a.probeEntries, cobra.ShellCompDirectiveNoFileComp),
		"workload": workloadOrFile,
	}
	for _, cmd := range root.Commands() {
		if strings.HasPrefix(cmd.Use, cmd.Name()+" FILE") {
			cmd.ValidArgsFunction = workloadOrFile
		}
		for flag, complete := range byFlag {
			_ = cmd.RegisterFlagCompletionFunc(flag, complete) // it fails where the command has no such flag
		}
	}
}

// completing offers the entries that continue the last name in a list with commas.
func completing(entries func() []entry, directive cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		earlier := typed[:strings.LastIndex(typed, ",")+1]
		var offers []cobra.Completion
		for _, e := range entries() {
			if strings.HasPrefix(earlier+e.Name, typed) {
				offers = append(offers, earlier+e.Name)
			}
		}
		return offers, directive
	}
}
