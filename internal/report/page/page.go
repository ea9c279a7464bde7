// Package page is a document as data, and its three renderings: Markdown, HTML and terminal text.
//
// Every string in a document is plain text. The renderers do all the escaping, so no name can
// turn into markup. The package must not know what a report is about.
package page

import (
	"html/template"
	"strings"
	"unicode"
)

// Page is a whole document.
type Page struct {
	Title    string
	Subtitle string
	Blocks   []Block
	// Terms are linked to their meanings wherever the HTML page uses them.
	Terms []Term
}

// Block is one part of a document. The HTML template knows it by the name of its type.
type Block interface {
	markdown(*markdownWriter)
}

// Heading opens a section. Those of level 2 make the HTML page's navigation.
type Heading struct {
	Level int
	Text  string
	Short string // for the navigation, if Text is too long
	ID    string // ours, never a user's name
}

// Paragraph is running text.
type Paragraph string

// Note is small print, such as the key to a table.
type Note string

// Lead is a sentence that stands out.
type Lead string

// Warning is a sentence that the reader must not miss.
type Warning string

// List is a list of sentences.
type List []string

// Steps is a numbered list.
type Steps []string

// Checklist is a list of things to do.
type Checklist []Item

// Item is one thing to do, with an example and some small print. Only its Title is required.
type Item struct {
	Title, Text, Code, Note string
	Link                    Link
}

// Tabs shows one of several runs of blocks, which the reader picks. Paper has only the one on show.
type Tabs struct {
	Label string
	Shown int
	Tabs  []Tab
}

// Tab is shown when it is picked, or a link leads to it.
type Tab struct {
	Title, ID string
	Blocks    []Block
}

// Claim is a paragraph that ends in links to its evidence.
type Claim struct {
	Text     string
	Evidence []Link
	// SeeAlso only shows the way, so Markdown leaves it out.
	SeeAlso []Link
}

// Link is a few words that lead to a place in the page.
type Link struct {
	Text string
	// To is the ID of a block, or a query such as "method=NAME" for a Widget's script.
	To string
}

// Code is preformatted text.
type Code string

// Command is a shell command. One click selects it.
type Command string

// Figure is a picture. Markdown links to its file, and HTML holds it.
type Figure struct {
	Path    string // relative to the document; ours, never a user's name
	Caption string
	SVG     []byte
	// Narrow is the same picture laid out for a phone. Without it, a phone scrolls the picture sideways.
	Narrow []byte
	// Small keeps the picture at its own size.
	Small bool
}

// Fold hides blocks under a title until it is opened, printed, or a link leads to it.
type Fold struct {
	Title  string
	ID     string
	Blocks []Block
}

// Split sets two runs of blocks side by side where there is room.
type Split struct{ Left, Right []Block }

// Cards sets like things next to each other.
type Cards []Card

// Card is a title, a few sentences and a small picture, which may be absent.
type Card struct {
	ID, Title string
	Lines     []string
	Figure    Figure
}

// Definitions lists terms with their meanings. It is where their links lead.
type Definitions []Term

// Widget is a part of the HTML page that runs a script of its own. It stands at the top level, or in a Split.
type Widget struct {
	HTML template.HTML
	CSS  template.CSS
	JS   template.JS
}

// OneLine replaces line breaks and other control characters, which could end a table's row,
// steer a terminal or invalidate an SVG file.
func OneLine(s string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, s)
}
