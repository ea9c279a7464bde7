package config

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Text that is pasted from a page or a document brings characters that look like a space, which YAML
// does not take for one. Its own complaint would then be about something that seems to be right.

func isOddSpace(r rune) bool { return r != ' ' && unicode.Is(unicode.Zs, r) || r == '\u200b' }

func (c *Config) spaceError(line, column int, r rune) error {
	name := fmt.Sprintf("an unusual space (%U)", r)
	switch r {
	case '\t':
		name = "a tab"
	case '\u00a0':
		name = "a no-break space (U+00A0)"
	}
	return fmt.Errorf("%s:%d: column %d holds %s; YAML needs plain spaces there", c.File, line, column, name)
}

// findPasted looks in a text that is not YAML for a tab that indents, an odd space outside a comment,
// or the fence of a Markdown block.
func (c *Config) findPasted(text []byte) error {
	for i, line := range strings.Split(string(text), "\n") {
		if strings.HasPrefix(line, "```") {
			return fmt.Errorf("%s:%d: ``` is Markdown's fence, and no part of the YAML; remove the line", c.File, i+1)
		}
		line, _, _ = strings.Cut(line, "#")
		indentation := len(line) - len(strings.TrimLeft(line, " \t"))
		for at, r := range line {
			if r == '\t' && at < indentation || isOddSpace(r) {
				return c.spaceError(i+1, 1+utf8.RuneCountInString(line[:at]), r)
			}
		}
	}
	return nil
}

// findOddSpace looks for an odd space that has become part of an unquoted word: at one of its ends, or
// after a colon or a dash. Anywhere else it may belong to a file's name.
func (c *Config) findOddSpace(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode && node.Style == 0 {
		word := []rune(node.Value)
		for i, r := range word {
			if isOddSpace(r) && (i == 0 || i == len(word)-1 || word[i-1] == ':' || i == 1 && word[0] == '-') {
				return c.spaceError(node.Line, node.Column+i, r)
			}
		}
	}
	for _, child := range node.Content {
		if err := c.findOddSpace(child); err != nil {
			return err
		}
	}
	return nil
}
