package manual_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/testenv"
)

var (
	codeBlock    = regexp.MustCompile("(?s)```.*?```")
	relativeLink = regexp.MustCompile(`\]\(([^):]+)\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation  = regexp.MustCompile(`[^\pL\pN _-]`)
	sourcePath   = regexp.MustCompile("`((?:internal|hooks|scripts)/[a-z0-9_./-]+)`")
)

// readPages returns each page of the manual without its code blocks, by its path in the checkout.
func readPages(t *testing.T, checkout fs.FS) map[string]string {
	pages := map[string]string{}
	for _, glob := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		files, err := fs.Glob(checkout, glob)
		require.NoError(t, err)
		require.NotEmpty(t, files, glob)
		for _, file := range files {
			data, err := fs.ReadFile(checkout, file)
			require.NoError(t, err)
			pages[file] = codeBlock.ReplaceAllString(strings.ReplaceAll(string(data), "\r\n", "\n"), "")
		}
	}
	return pages
}

// anchorsOf lists the names that GitHub gives to a page's headings.
func anchorsOf(page string) []string {
	var anchors []string
	for _, found := range heading.FindAllStringSubmatch(page, -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return anchors
}

func TestEveryLinkAndSourcePathInTheManualExists(t *testing.T) {
	checkout := os.DirFS(testenv.Checkout(t))
	pages := readPages(t, checkout)
	for file, page := range pages {
		for _, link := range relativeLink.FindAllStringSubmatch(page, -1) {
			name, anchor, hasAnchor := strings.Cut(link[1], "#")
			target := file
			if name != "" {
				target = path.Join(path.Dir(file), name)
			}
			if _, err := fs.Stat(checkout, target); assert.NoError(t, err, file) && hasAnchor {
				assert.Contains(t, anchorsOf(pages[target]), anchor, "%s links to %s", file, link[1])
			}
		}
		for _, named := range sourcePath.FindAllStringSubmatch(page, -1) {
			_, err := fs.Stat(checkout, path.Clean(named[1]))
			assert.NoError(t, err, file)
		}
	}
}

func TestTheIndexListsEveryPage(t *testing.T) {
	pages := readPages(t, os.DirFS(testenv.Checkout(t)))
	for file := range pages {
		if name, inDocs := strings.CutPrefix(file, "docs/"); inDocs && name != "README.md" {
			assert.Contains(t, pages["docs/README.md"], "]("+name+")")
		}
	}
}
