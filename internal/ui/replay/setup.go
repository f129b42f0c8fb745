package replay

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/item"
)

func (r *run) setClock(s step) error {
	now, err := time.Parse(time.RFC3339, s.arg)
	if err != nil {
		return lang.Errorf("%q is not a time", s.arg).WithHint("write it like 2026-06-09T10:00:00+09:00")
	}
	r.SetClock(now)
	return nil
}

func (r *run) setEnv(s step) error {
	for _, line := range nonBlankLines(r.expand(s.body)) {
		name, value, ok := strings.Cut(line, "=")
		if name = strings.TrimSpace(name); !ok || !settable(name) {
			return lang.Errorf("a fixture cannot set %q", line).
				WithHint("write NAME=value, for TZ, LANG, LC_*, USER, AI_AGENT or CLAUDE*")
		}
		r.Env = r.Env.With(name, strings.TrimSpace(value))
	}
	return nil
}

// saved is the step's text with its options applied: no-newline, crlf and bom.
func (s step) saved() string {
	content := s.body
	if s.has("no-newline") {
		content = strings.TrimSuffix(content, "\n")
	}
	if s.has("crlf") {
		content = strings.ReplaceAll(content, "\n", "\r\n")
	}
	if s.has("bom") {
		content = text.BOM + content
	}
	return content
}

func (r *run) writeFile(s step) error {
	path, err := r.writable(s.arg)
	if err != nil {
		return err
	}
	return r.Write(path, r.expand(s.saved()))
}

func (r *run) appendFile(s step) error {
	path, err := r.writable(s.arg)
	if err != nil {
		return err
	}
	return r.Append(path, r.expand(s.saved()))
}

func (r *run) remove(s step) error {
	path, err := r.inside(s.arg)
	if err != nil {
		return err
	}
	if _, err := os.Lstat(path); err != nil {
		return err
	}
	return os.RemoveAll(path)
}

func (r *run) link(s step) error {
	from, to, ok := strings.Cut(s.arg, " -> ")
	if !ok {
		return lang.Errorf("the link has no target").WithHint("write it as -- link PATH -> TARGET --")
	}
	path, err := r.writable(strings.TrimSpace(from))
	if err != nil {
		return err
	}
	target, err := r.writable(strings.TrimSpace(to))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.Symlink(project.Resolve(target), path)
}

func (r *run) item(s step) (item.Item, error) {
	kindName, name, _ := strings.Cut(s.arg, " ")
	kind, ok := item.ParseKind(kindName)
	if !ok {
		return item.Item{}, lang.Errorf("%q is not a kind of item", kindName).WithHint("write it as -- %s rule ID --", s.verb)
	}
	id, err := item.ParseID(strings.TrimSpace(name))
	if err != nil {
		return item.Item{}, err
	}
	return item.Parse(kind, id, string(id)+".md", []byte(r.expand(strings.Trim(s.body, "\n")+"\n")))
}

// propose runs the steps "proposed" and "approved".
func (r *run) propose(s step) error {
	it, err := r.item(s)
	if err = cmp.Or(err, r.checkConfined()); err != nil {
		return err
	}
	if err := r.Propose(it, s.has("personal")); err != nil || s.verb == "proposed" {
		return err
	}
	return r.Approve(it.ID)
}

func (r *run) approve(s step) error { return r.decide(approval.Approve, s) }

func (r *run) retire(s step) error { return r.decide(approval.Retire, s) }

func (r *run) decide(act approval.Act, s step) error {
	if err := r.checkConfined(); err != nil {
		return err
	}
	var ids []item.ID
	for name := range strings.FieldsSeq(s.arg) {
		id, err := item.ParseID(name)
		if err != nil {
			return err
		}
		ids = append(ids, id)
	}
	return r.Decide(act, ids...)
}

func (r *run) approveRuleFile(file string) error {
	rule, err := item.ReadFile(item.Rule, file)
	if err != nil {
		return err
	}
	if err := r.Propose(rule, false); err != nil {
		return err
	}
	return r.Approve(rule.ID)
}

// nonBlankLines lists the lines that are not blank, without the spaces around them.
func nonBlankLines(s string) []string {
	var lines []string
	for line := range strings.Lines(s) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
