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

// A watch is what ringi needs of one approved version to see that it has come loose from the project.
type watch struct {
	Scope   rule.Scope `json:"scope,omitempty"`
	Witness string     `json:"witness,omitempty"` // a file that the scope matched, so that one stat shows it still does
	Unborn  bool       `json:"unborn,omitempty"`  // the scope has matched nothing since it was approved
	Cites   []string   `json:"cites,omitempty"`
}

// watchList is derived, and spares a session's start the parsing of every item.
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

// Baseline notes what a project's newly approved item matches. A scope that is
// for files yet to be written is then not taken for one that has lost its files.
func Baseline(h home.Home, p project.Project, it item.Item) error {
	if it.Scope.Everywhere() || !p.Exists() {
		return nil
	}
	watches, stored := readWatches(h, p)
	w := watchOf(it, approval.Entry{})
	w.Unborn = true
	w.scopeIsLost(newTree(p))
	watches[it.Digest] = w
	return writeWatches(h, p, watches, stored)
}

// startFrom is for what a team approved elsewhere: a file that this project never had is not one that it has lost.
func (w *watch) startFrom(files *tree) {
	w.Unborn = true
	w.Cites = slices.DeleteFunc(w.Cites, func(file string) bool { return !files.has(file) })
}

// scopeIsLost looks for a new witness only when the last one is gone.
func (w *watch) scopeIsLost(files *tree) bool {
	if w.Scope.Everywhere() || w.Witness != "" && files.has(w.Witness) {
		return false
	}
	witness, sure := files.find(w.Scope)
	if witness != "" {
		w.Witness, w.Unborn = witness, false
	}
	return witness == "" && sure && !w.Unborn
}

func (w *watch) problems(id item.ID, files *tree, l lang.Language) (found []Request) {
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
