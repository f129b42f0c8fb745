package audit

import (
	"errors"
	"os"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host/hookio"
)

// A baseline holds, for one session and worktree, the last audited text of each file that differs from HEAD.
type baseline struct {
	session  session.Session
	worktree string // starts the key of each of its files
}

// A record says which version of a file was audited.
type record struct {
	Path, Head, Index string // the file, and its blobs in HEAD and in the index
	Exists            bool
}

// An auditedText repeats its record, so that it cannot be paired with that of another version.
type auditedText struct {
	Record record
	Text   string
}

// Records are stored apart from the texts too, since most audits need only them.
var (
	recordFile = session.NewFile[record]("audit-record")
	textFile   = session.NewFile[auditedText]("audit-text")
)

func openBaseline(call hookio.Invocation, p project.Project) *baseline {
	return &baseline{session: call.Session(), worktree: digest(p.Root)}
}

func digest(s string) string { return text.Digest(s)[:24] }

func (b *baseline) key(s *candidate) string { return b.worktree + digest(s.path) }

// load returns a file's text at the last audit. It reports false if there is none, or if a newer text was staged
// before the command.
func (b *baseline) load(s *candidate) (state, bool) {
	audited, ok := textFile.For(b.key(s)).Read(b.session)
	r := audited.Record
	return state{exists: r.Exists, text: audited.Text}, ok && (r.Index == s.blob || s.restaged && r.Head == s.blob)
}

func (b *baseline) save(s *candidate) error {
	r := record{s.path, s.head, s.index, s.now.exists}
	if err := textFile.For(b.key(s)).Write(b.session, auditedText{r, s.now.text}); err != nil {
		return err
	}
	return recordFile.For(b.key(s)).Write(b.session, r)
}

// isCurrent reports whether the text was kept after the file, and git's own versions of it, last changed.
func (b *baseline) isCurrent(s *candidate, file string) bool {
	stored := recordFile.For(b.key(s))
	r, ok := stored.Read(b.session)
	if !ok || r.Head != s.head || r.Index != s.index {
		return false
	}
	info, err := os.Lstat(file)
	if err != nil {
		return !r.Exists
	}
	kept, _ := stored.Modified(b.session)
	return lastTouched(file, info).Before(kept)
}

// prune drops the texts of the files that equal HEAD again. It returns the untracked files that were deleted,
// since git cannot list those.
func (b *baseline) prune(candidates []*candidate, isDeleted func(path string) bool) (deleted []*candidate) {
	wanted := make(map[string]bool, len(candidates))
	for _, s := range candidates {
		wanted[b.key(s)] = true
	}
	for _, key := range recordFile.Keys(b.session) {
		if wanted[key] || !strings.HasPrefix(key, b.worktree) {
			continue
		}
		if r, ok := recordFile.For(key).Read(b.session); ok && r.Exists && r.Index == "" && isDeleted(r.Path) {
			deleted = append(deleted, &candidate{path: r.Path})
		} else {
			_ = errors.Join(recordFile.For(key).Remove(b.session), textFile.For(key).Remove(b.session)) // otherwise they are deleted with the session
		}
	}
	return deleted
}
