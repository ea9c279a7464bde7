// Package shell writes commands for users to paste.
package shell

import (
	"path/filepath"
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\w./:,+@%-]+$`)

// Quote makes one word of a POSIX shell.
func Quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Join makes a command of words.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}

// Name is what users type to start the lab. A plug-in's lab has a name of its own; only the program's start sets it.
var Name = "eh-lab"

// Lab makes a command of the lab.
func Lab(words ...string) string { return Join(append([]string{Name}, words...)...) }

// StartedBy gives the Name of a program from its first argument. An absolute path, such as the passing one
// under which go run builds, would mean nothing to a report's reader.
func StartedBy(path string) string {
	if filepath.IsAbs(path) {
		return strings.TrimSuffix(filepath.Base(path), ".exe")
	}
	return path
}
