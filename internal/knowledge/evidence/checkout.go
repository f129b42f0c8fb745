package evidence

import (
	"fmt"
	"os"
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

// Stamp sums up the size and time of each cited file. It is cheap, and changes with any ordinary edit.
func (c Checkout) Stamp(cited []Citation) string {
	stamp := []byte(c.project.Root)
	for _, citation := range cited {
		stamp = fmt.Append(stamp, "\n", citation.Path, citation.Digest)
		if info, err := os.Stat(filepath.Join(c.project.Root, filepath.FromSlash(citation.Path))); err == nil {
			stamp = fmt.Append(stamp, info.Size(), info.ModTime().UnixNano())
		}
	}
	return text.Digest(stamp)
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
