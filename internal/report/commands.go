package report

import (
	"regexp"
	"strings"

	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// runCommand measures one workload again.
func runCommand(config results.Config, workload string) string {
	command := "eh-lab run"
	if config.File != "" {
		command += " --config " + quote(config.File)
	}
	return command + " --workload " + quote(workload)
}

// dumpCommand shows one function under every encoding, pass by pass.
func dumpCommand(file, function string, encodings []string, variant spec.Variant) string {
	command := "eh-lab dump " + quoteFile(file) + " --func " + quote(function) + " --encoding " + quote(strings.Join(encodings, ","))
	for _, pass := range variant.Skip {
		command += " --skip " + quote(pass)
	}
	for _, safeguard := range variant.Without {
		command += " --without " + quote(safeguard)
	}
	return command + " --html -o dump.html"
}

var plainWord = regexp.MustCompile(`^[\w./:,+@%-]+$`)

// quote makes one word of a POSIX shell.
func quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func quoteFile(file string) string {
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	return quote(file)
}
