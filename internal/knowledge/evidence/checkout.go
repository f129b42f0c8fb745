package evidence

import (
	"path/filepath"

	"ringi/internal/base/project"
	"ringi/internal/base/text"
)

// A Checkout is the files of one worktree at one moment: it reads each once.
type Checkout struct {
	project project.Project
	digests map[string]string
}

// In is the checkout of the worktree p.
func In(p project.Project) Checkout { return Checkout{p, map[string]string{}} }

// Changed names the first cited file that is gone or has other content here.
// It compares content, since neither a time nor a size proves anything after a checkout.
func (c Checkout) Changed(cited []Citation) (path string, changed bool) {
	for _, citation := range cited {
		if now := c.digest(citation.Path); now == "" || now != citation.Digest {
			return citation.Path, true
		}
	}
	return "", false
}

// digest is "" for a file that cannot be read.
func (c Checkout) digest(path string) string {
	digest, known := c.digests[path]
	if !known {
		if _, content, err := read(c.project, path, filepath.Join(c.project.Root, filepath.FromSlash(path))); err == nil {
			digest = text.Digest(content)
		}
		c.digests[path] = digest
	}
	return digest
}
