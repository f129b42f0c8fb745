// Package claudemd imports a project's CLAUDE.md files and .claude/rules as proposed rules and memories.
// It changes none of those files. It writes no constraints, since they take judgement: guided set-up adds them.
package claudemd

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/knowledge/export"
)

const (
	rulesFolder = "/.claude/rules/"
	maxFileSize = 1 << 20
)

// A Candidate is an item to propose: one section of a CLAUDE.md, or one file of .claude/rules.
type Candidate struct {
	compose.Fields
	ID   item.ID // unique among the candidates
	Kind item.Kind
	File string // from the project's root
}

// read finds the candidates in a project's files, whose paths are from its root.
// If some files cannot be read, it returns the error and the candidates of the others.
func read(p project.Project, files []string) ([]Candidate, error) {
	r := reader{project: p, seen: map[string]bool{}}
	shallowFirst := func(a, b string) int {
		return cmp.Or(cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")), cmp.Compare(a, b))
	}
	for _, file := range slices.SortedFunc(slices.Values(files), shallowFirst) {
		lower := "/" + strings.ToLower(file)
		if at := strings.Index(lower, rulesFolder); at >= 0 && isMarkdown(file) {
			r.readRuleFile(file, path.Dir("./"+file[:at]))
		} else if path.Base(lower) == "claude.md" {
			r.readSections(file, path.Dir(strings.Replace(file, ".claude/", "", 1)))
		}
	}
	return r.candidates, errors.Join(r.problems...)
}

type reader struct {
	project    project.Project
	seen       map[string]bool
	candidates []Candidate
	problems   []error
}

// open reads a file unless it was read before or lies outside the project.
// A file outside may be private, and approved items are shared.
func (r *reader) open(file string) (doc document, ok bool) {
	resolved := project.Resolve(filepath.Join(r.project.Root, filepath.FromSlash(file)))
	if _, inside := r.project.Rel(resolved); !inside || r.seen[resolved] {
		return doc, false
	}
	r.seen[resolved] = true
	data, err := safefile.ReadAtMost(resolved, maxFileSize)
	if err == nil {
		doc, err = parse(file, data)
		doc.markdown = export.Without(doc.markdown)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.problems = append(r.problems, err)
	}
	return doc, err == nil
}

// readSections adds each section of a CLAUDE.md, and of the files that it imports, scoped to folder.
func (r *reader) readSections(file, folder string) {
	doc, ok := r.open(file)
	if !ok {
		return
	}
	for _, s := range split(doc.markdown, doc.firstLine) {
		if body := s.body(); !onlyImports(body) {
			title, name := s.names(file)
			r.add(Candidate{Kind: kindOf(title + "\n" + strings.Join(s.prose, "\n")), File: file, Fields: compose.Fields{
				Title: title, Body: body, Scope: scopeOf(folder, nil), Evidence: []string{fmt.Sprintf("%s:%d-%d", file, s.from, s.to)},
			}}, folder, name)
		}
		for _, imported := range s.imports {
			if !path.IsAbs(imported) && !strings.HasSuffix(strings.ToLower(imported), ".local.md") && !strings.Contains("/"+imported, rulesFolder) {
				r.readSections(path.Join(path.Dir(file), imported), folder)
			}
		}
	}
}

// readRuleFile adds a file of .claude/rules whole, since its author already limited it to one topic.
func (r *reader) readRuleFile(file, folder string) {
	doc, ok := r.open(file)
	if !ok {
		return
	}
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	title, body := join(split(doc.markdown, doc.firstLine))
	if body != "" || title != "" {
		r.add(Candidate{Kind: item.Rule, File: file, Fields: compose.Fields{
			Title: cmp.Or(title, name), Body: body, Scope: scopeOf(folder, doc.paths), Evidence: []string{file},
		}}, folder, name)
	}
}

func (r *reader) add(c Candidate, folder, name string) {
	c.ID = item.Slug(folder + " " + name)
	// A Japanese name leaves few or no letters for an id, so a digest is added to tell it from the others.
	if item.Slug(name) == "" || strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		c.ID = c.alternativeID(0)
	}
	for n := 0; slices.ContainsFunc(r.candidates, func(other Candidate) bool { return other.ID == c.ID }); n++ {
		c.ID = c.alternativeID(n)
	}
	r.candidates = append(r.candidates, c)
}

// alternativeID is the nth id to try when the candidate's own is taken. It depends only on that id, the file's name and the title.
func (c Candidate) alternativeID(n int) item.ID {
	const longestStem = 50
	stem := cmp.Or(string(c.ID), "claude-md")
	digest := item.DigestOf(fmt.Sprint(c.File, c.Title, n))
	return item.Slug(stem[:min(len(stem), longestStem)] + "-" + string(digest[:6]))
}

// kindOf guesses the kind: text that tells the agent what to do is a rule, and text that describes is a memory.
func kindOf(words string) item.Kind {
	commands := regexp.MustCompile(`(?im)\b(must|never|always|do not|don['’]t|should|shall|avoid|prefer|required|forbidden)\b` +
		`|^[\s>*+\d.)-]*(use|keep|run|write|add|make|follow|ensure|put|name|no|only|validate|check|include|ask)\b` +
		`|\b(rules?|conventions?|guidelines?|style|standards?|policy)\b.*\n\s*[-*+\d]` +
		`|禁止|必ず|必須|厳守|ください|下さい|べき|ならない|いけない|(こと|ない|使う|する)。?[\s\p{Z}]*$|規約|ルール`)
	if commands.MatchString(words) {
		return item.Rule
	}
	return item.Memory
}
