package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ehlab/internal/results"
)

// differences lists whatever, other than the code under test, could explain a change.
func differences(before, after *results.Results) []string {
	var found []string
	differ := func(kind, what, then, now string) {
		if then != now {
			found = append(found, fmt.Sprintf("The %s differ: %s was %s, and is %s.", kind, what,
				cmp.Or(then, "unset"), cmp.Or(now, "unset")))
		}
	}
	a, b := before.Machine, after.Machine
	differ("machines", "the processor", a.CPU, b.CPU)
	differ("machines", "the number of cores", fmt.Sprint(a.Cores), fmt.Sprint(b.Cores))
	differ("machines", "the system", a.OS+"/"+a.Arch, b.OS+"/"+b.Arch)
	differ("machines", "the kernel", a.Kernel, b.Kernel)
	differ("machines", "Go", a.Go, b.Go)
	differ("machines", ".NET", a.DotNet, b.DotNet)

	then, now := settings(before.Config), settings(after.Config)
	keys := maps.Clone(then)
	maps.Copy(keys, now)
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		differ("settings", key, then[key], now[key])
	}
	return slices.Concat(found, unmatched("first", before, after), unmatched("second", after, before))
}

func settings(c results.Config) map[string]string {
	all := map[string]string{
		"samples": fmt.Sprint(c.Samples), "seed": fmt.Sprint(c.Seed),
		"encodings": strings.Join(c.Encodings, ", "), "corpus": strings.Join(c.Corpus, ", "),
	}
	maps.Copy(all, c.Settings)
	for _, v := range c.Variants {
		all["variant "+v.Name] = fmt.Sprintf("%v with %s regions", v.Flags(), cmp.Or(v.Regions, "default"))
	}
	return all
}

func unmatched(which string, run, other *results.Results) []string {
	var found, alone []string
	if run.Partial {
		found = append(found, fmt.Sprintf("The %s run is partial.", which))
	}
	for _, w := range run.Workloads {
		if find(other, w.Name) == nil {
			alone = append(alone, w.Name)
		}
	}
	if len(alone) > 0 {
		found = append(found, fmt.Sprintf("Only the %s run has %s.", which, strings.Join(alone, ", ")))
	}
	return found
}
