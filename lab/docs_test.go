package lab_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"ehlab/internal/base/filetest"
)

// A docPage is what one Markdown file offers and refers to.
type docPage struct {
	anchors []string
	links   []string
	// code has each code span, and each line of a code block.
	code []string
}

const repository = ".."

// docPages gives the manual's pages by their paths.
func docPages(t *testing.T) map[string]docPage {
	pages := map[string]docPage{}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		for _, file := range filetest.Glob(t, filepath.Join(repository, pattern)) {
			pages[file] = parsePage(t, []byte(filetest.Read(t, file)))
		}
	}
	return pages
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func parsePage(t *testing.T, source []byte) docPage {
	var page docPage
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	require.NoError(t, ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			title := notInAnchor.ReplaceAllString(string(node.Lines().Value(source)), "")
			page.anchors = append(page.anchors, strings.ReplaceAll(strings.ToLower(title), " ", "-"))
		case *ast.Link:
			page.links = append(page.links, string(node.Destination))
		case *ast.Image:
			page.links = append(page.links, string(node.Destination))
		case *ast.FencedCodeBlock:
			page.code = append(page.code, strings.Split(string(node.Lines().Value(source)), "\n")...)
		case *ast.CodeSpan:
			var span []byte
			for part := node.FirstChild(); part != nil; part = part.NextSibling() {
				span = append(span, part.(*ast.Text).Value(source)...)
			}
			page.code = append(page.code, strings.ReplaceAll(string(span), "\n", " "))
		}
		return ast.WalkContinue, nil
	}))
	return page
}

func TestTheDocsLinksLeadSomewhere(t *testing.T) {
	pages := docPages(t)
	linked := map[string]bool{}
	for file, page := range pages {
		for _, link := range page.links {
			if strings.HasPrefix(link, "https://") {
				continue
			}
			path, anchor, _ := strings.Cut(link, "#")
			target := file
			if path != "" {
				target = filepath.Join(filepath.Dir(file), path)
				linked[target] = true
			}
			if !exists(target) || anchor != "" && !slices.Contains(pages[target].anchors, anchor) {
				t.Errorf("%s: %s leads nowhere", file, link)
			}
		}
	}
	for file := range pages {
		if filepath.Dir(file) != repository && !linked[file] {
			t.Errorf("nothing leads to %s", file)
		}
	}
}

// repositoryPath matches a whole word that starts in one of the repository's folders. One with NAME in it is a pattern.
var repositoryPath = regexp.MustCompile(
	`^(?:\./)?((?:\.ci|cases|cmd|docs|internal|lab|paper|pipeline|probes|reprs|workloads|results/(?:reference|variants|races))/[\w./-]*)$`)

// regenerated matches what a command writes, and a clone therefore lacks.
var regenerated = regexp.MustCompile(`^results/.*/(bench\.txt|report\.html|summary\.json)$`)

func TestTheDocsPathsExist(t *testing.T) {
	for file, page := range docPages(t) {
		for _, word := range strings.Fields(strings.Join(page.code, " ")) {
			match := repositoryPath.FindStringSubmatch(strings.Trim(word, `",[]`))
			if match == nil || strings.Contains(word, "NAME") || strings.Contains(word, "PASS") || regenerated.MatchString(match[1]) {
				continue
			}
			if !exists(filepath.Join(repository, strings.TrimSuffix(match[1], "..."))) {
				t.Errorf("%s: there is no %s", file, word)
			}
		}
	}
}

var goTest = regexp.MustCompile(`^go test (\S+) .*`)
var selector = regexp.MustCompile(`-(run|bench|fuzz) '?([A-Z][a-z]\w*)`)

// The docs' go test commands are not run. Each must name a test that its package has.
func TestTheDocsNameTestsThatExist(t *testing.T) {
	prefixes := map[string]string{"run": "Test", "bench": "Benchmark", "fuzz": "Fuzz"}
	for file, page := range docPages(t) {
		for _, line := range page.code {
			command := goTest.FindStringSubmatch(line)
			if command == nil || strings.HasSuffix(command[1], "...") {
				continue
			}
			sources, err := filepath.Glob(filepath.Join(repository, command[1], "*_test.go"))
			require.NoError(t, err)
			for _, flag := range selector.FindAllStringSubmatch(line, -1) {
				declaration := regexp.MustCompile(`(?m)^func ` + prefixes[flag[1]] + `\w*` + strings.TrimPrefix(flag[2], prefixes[flag[1]]))
				if !slices.ContainsFunc(sources, func(source string) bool { return declaration.MatchString(filetest.Read(t, source)) }) {
					t.Errorf("%s: %s selects nothing in %s", file, flag[0], command[1])
				}
			}
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
