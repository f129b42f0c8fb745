package refresh

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/rule"
)

const watchFormat = 1

// A watch is what ringi keeps of one approved version, to detect that its scope, its cited files or the lines that it quotes are gone.
type watch struct {
	Scope        rule.Scope `json:"scope,omitempty"`
	LastMatch    string     `json:"witness,omitempty"` // a file that the scope matched, so that one stat shows it still does
	NeverMatched bool       `json:"unborn,omitempty"`  // the scope has matched nothing since it was approved
	Cites        []string   `json:"cites,omitempty"`
	Source       []string   `json:"source,omitempty"`
	Quotation    string     `json:"quotation,omitempty"` // what the source said
}

// A watchList is a cache, so that a session's start need not parse every item.
type watchList struct {
	Format   int                   `json:"v"`
	Versions map[item.Digest]watch `json:"versions"`
}

func watchPath(h home.Home, p project.Project) string {
	return filepath.Join(p.Key.Dir(h), "refresh-watch.json")
}

func readWatches(h home.Home, p project.Project) (watches map[item.Digest]watch, stored []byte) {
	var list watchList
	stored, _ = os.ReadFile(watchPath(h, p)) // what cannot be read is made again
	if json.Unmarshal(stored, &list) != nil || list.Format != watchFormat || list.Versions == nil {
		return map[item.Digest]watch{}, nil
	}
	return list.Versions, stored
}

func writeWatches(h home.Home, p project.Project, watches map[item.Digest]watch, stored []byte) error {
	data, err := json.Marshal(watchList{watchFormat, watches})
	if err != nil || slices.Equal(data, stored) {
		return err
	}
	return safefile.WriteDerived(watchPath(h, p), data)
}

func watchOf(it item.Item, proposal approval.Entry) watch {
	w, cited := watch{Scope: it.Scope}, it.Evidence
	if len(it.Source) > 0 {
		w.Source, w.Quotation = it.Source, it.Body
	}
	if it.Kind == item.Skill {
		cited = proposal.Evidence
	}
	for _, written := range cited {
		if file, ok := citedFile(written); ok && !slices.Contains(w.Cites, file) {
			w.Cites = append(w.Cites, file)
		}
	}
	return w
}

// citedFile is false for what a person may also write as evidence: an address, a glob, a commit or a remark.
func citedFile(written string) (string, bool) {
	c, err := evidence.Parse(written)
	file, _, _ := strings.Cut(c.Path, "#")
	if err != nil || !filepath.IsLocal(file) || strings.ContainsAny(file, ":*") {
		return "", false
	}
	if extension := filepath.Ext(file); extension != "" {
		return file, !strings.Contains(extension, " ")
	}
	isCommit := len(file) >= len("abc1234") && strings.Trim(file, "0123456789abcdef") == ""
	return file, !isCommit && !strings.Contains(c.Path, " ")
}

// Baseline records what a newly approved item's scope matches, so that a scope for files that do not exist yet is not
// reported as lost.
func Baseline(h home.Home, p project.Project, it item.Item) error {
	if it.Scope.Everywhere() || !p.Exists() {
		return nil
	}
	watches, stored := readWatches(h, p)
	w := watchOf(it, approval.Entry{})
	w.NeverMatched = true
	w.scopeIsLost(newTree(p))
	watches[it.Digest] = w
	return writeWatches(h, p, watches, stored)
}

// ignoreMissing is for an item that a team approved elsewhere. Files that this checkout never had do not count as lost.
func (w *watch) ignoreMissing(files *tree) {
	w.NeverMatched = true
	w.Cites = slices.DeleteFunc(w.Cites, func(file string) bool { return !files.has(file) })
}

// scopeIsLost reports whether the scope no longer matches any file. It searches only if the last match is gone.
func (w *watch) scopeIsLost(files *tree) bool {
	if w.Scope.Everywhere() || w.LastMatch != "" && files.has(w.LastMatch) {
		return false
	}
	match, sure := files.find(w.Scope)
	if match != "" {
		w.LastMatch, w.NeverMatched = match, false
	}
	return match == "" && sure && !w.NeverMatched
}

func (w *watch) problems(id item.ID, files *tree, sources evidence.Sources, l lang.Language) (found []Request) {
	if changed := slices.DeleteFunc(slices.Clone(w.Source), func(cited string) bool {
		return len(sources.Holding([]string{cited}, w.Quotation)) > 0
	}); len(changed) > 0 {
		found = append(found, Request{Item: id, Cause: SourceChanged, Note: l.Sprintf("the lines that it quotes have changed: %s",
			strings.Join(changed, ", "))})
	}
	if w.scopeIsLost(files) {
		found = append(found, Request{Item: id, Cause: ScopeEmpty, Note: l.Sprintf("its scope matches no file any more: %s",
			strings.Join(w.Scope, ", "))})
	}
	if gone := slices.DeleteFunc(slices.Clone(w.Cites), files.has); len(gone) > 0 {
		found = append(found, Request{Item: id, Cause: EvidenceGone, Note: l.Sprintf("a file that it cites is gone: %s",
			strings.Join(gone, ", "))})
	}
	return found
}
