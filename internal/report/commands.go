package report

import (
	"path/filepath"
	"strings"

	"ehlab/internal/base/shell"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// runCommand measures one workload again.
func runCommand(config results.Config, workload string) string {
	command := shell.Lab("run")
	if config.File != "" {
		command += " --config " + shell.Quote(config.File)
	}
	return command + " --workload " + shell.Quote(workload)
}

// dumpStart and dumpFlags go before and after a function's name and its encodings in a dumpCommand.
func dumpStart(file string) string { return shell.Lab("dump") + " " + quoteFile(file) + " --func" }

func dumpFlags(variant spec.Variant) string {
	return shell.Join(append(variant.Flags(), "--html", "-o", "dump.html")...)
}

// dumpCommand shows one function under some encodings, pass by pass.
func dumpCommand(file, function string, encodings []string, variant spec.Variant) string {
	which := shell.Join(function, "--encoding", strings.Join(encodings, ","))
	return dumpStart(file) + " " + which + " " + dumpFlags(variant)
}

// whereToRun says in which folder the report's commands work. They name files as the run was given them.
func whereToRun(config results.Config) string {
	const start = "Run the commands in the folder in which the run was made"
	if config.File == "" || filepath.IsAbs(config.File) {
		return start + "."
	}
	where := start + ", from which " + config.File + " is found"
	if strings.HasPrefix(filepath.ToSlash(config.File), "results/") {
		where += ": for a run stored in eh-lab's repository, that is the repository's root"
	}
	return where + "."
}

func quoteFile(file string) string {
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	return shell.Quote(file)
}
