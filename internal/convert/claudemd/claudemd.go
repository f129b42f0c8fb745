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
	"ringi/internal/convert/export"
	"ringi/internal/item"
	"ringi/internal/item/compose"
)

const (
	rulesFolder = "/.claude/rules/"
	largestFile = 1 << 20
)

// A Piece is one section of a CLAUDE.md, or one file of .claude/rules.
type Piece struct {
	compose.Fields
	ID   item.ID // unique among the pieces
	Kind item.Kind
	File string // from the project's root
}

// read finds the candidates in a project's files, whose paths are from its root.
// If some files cannot be read, it returns the error and the candidates of the others.
func read(p project.Project, files []string) ([]Piece, error) {
	r := reader{project: p, seen: map[string]bool{}}
	shallowFirst := func(a, b string) int {
		return cmp.Or(cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")), cmp.Compare(a, b))
	}
	for _, file := range slices.SortedFunc(slices.Values(files), shallowFirst) {
		lower := "/" + strings.ToLower(file)
		if at := strings.Index(lower, rulesFolder); at >= 0 && isMarkdown(file) {
			r.ruleFile(file, path.Dir("./"+file[:at]))
		} else if path.Base(lower) == "claude.md" {
			r.instructions(file, path.Dir(strings.Replace(file, ".claude/", "", 1)))
		}
	}
	return r.pieces, errors.Join(r.problems...)
}

type reader struct {
	project  project.Project
	seen     map[string]bool
	pieces   []Piece
	problems []error
}

// open reads a file of the project once. What lies outside it may be private, and approved items are shared.
func (r *reader) open(file string) (doc document, ok bool) {
	resolved := project.Resolve(filepath.Join(r.project.Root, filepath.FromSlash(file)))
	if _, inside := r.project.Rel(resolved); !inside || r.seen[resolved] {
		return doc, false
	}
	r.seen[resolved] = true
	data, err := safefile.ReadAtMost(resolved, largestFile)
	if err == nil {
		doc, err = parse(file, data)
		doc.markdown = export.Without(doc.markdown)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.problems = append(r.problems, err)
	}
	return doc, err == nil
}

// instructions takes each section of a CLAUDE.md, and of the files that it imports, for the folder that it governs.
func (r *reader) instructions(file, folder string) {
	doc, ok := r.open(file)
	if !ok {
		return
	}
	for _, s := range split(doc.markdown, doc.firstLine) {
		if body := s.body(); !onlyImports(body) {
			title, name := s.names(file)
			r.add(Piece{Kind: kindOf(title + "\n" + strings.Join(s.prose, "\n")), File: file, Fields: compose.Fields{
				Title: title, Body: body, Scope: scopeOf(folder, nil), Evidence: []string{fmt.Sprintf("%s:%d-%d", file, s.from, s.to)},
			}}, folder, name)
		}
		for _, imported := range s.imports {
			if !path.IsAbs(imported) && !strings.HasSuffix(strings.ToLower(imported), ".local.md") && !strings.Contains("/"+imported, rulesFolder) {
				r.instructions(path.Join(path.Dir(file), imported), folder)
			}
		}
	}
}

// ruleFile takes a file of .claude/rules whole, since its author already cut it to one topic.
func (r *reader) ruleFile(file, folder string) {
	doc, ok := r.open(file)
	if !ok {
		return
	}
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	title, body := join(split(doc.markdown, doc.firstLine))
	if body != "" || title != "" {
		r.add(Piece{Kind: item.Rule, File: file, Fields: compose.Fields{
			Title: cmp.Or(title, name), Body: body, Scope: scopeOf(folder, doc.paths), Evidence: []string{file},
		}}, folder, name)
	}
}

func (r *reader) add(p Piece, folder, name string) {
	p.ID = item.Slug(folder + " " + name)
	// A name in Japanese leaves little or nothing of an id, so a digest tells it from the others.
	if item.Slug(name) == "" || strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		p.ID = p.Qualified(0)
	}
	for n := 0; slices.ContainsFunc(r.pieces, func(other Piece) bool { return other.ID == p.ID }); n++ {
		p.ID = p.Qualified(n)
	}
	r.pieces = append(r.pieces, p)
}

// Qualified is the piece's nth id for when its own is taken. It stays the same while the file's name and the title do.
func (p Piece) Qualified(n int) item.ID {
	const longestStem = 50
	stem := cmp.Or(string(p.ID), "claude-md")
	digest := item.DigestOf(fmt.Sprint(p.File, p.Title, n))
	return item.Slug(stem[:min(len(stem), longestStem)] + "-" + string(digest[:6]))
}

// kindOf takes text that tells the agent what to do for a rule, and text that describes for a memory.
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
