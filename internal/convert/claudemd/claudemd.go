// Package claudemd imports a project's instruction files as proposed rules and memories.
// It changes none of those files. It writes no constraints, since they take judgement: guided set-up adds them.
package claudemd

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"ringi/internal/base/text"
	"ringi/internal/convert/instructions"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/knowledge/evidence"
)

// A Candidate is an item to propose: one section of an instruction file, or one file of a folder of rules.
type Candidate struct {
	compose.Fields
	ID   item.ID // unique among the candidates
	Kind item.Kind
	File string // from the project's root
}

// candidatesIn divides each file into its sections, unless its author already limited it to one topic.
func candidatesIn(files []instructions.File) []Candidate {
	var r reader
	for _, file := range files {
		if file.OneTopic {
			r.addWhole(file)
		} else {
			r.addSections(file)
		}
	}
	return r.candidates
}

type reader struct{ candidates []Candidate }

func (r *reader) addSections(file instructions.File) {
	for _, s := range file.Sections {
		if body := s.Body(); !instructions.OnlyImports(body) {
			title, name := namesOf(s, file.Path)
			r.add(Candidate{Kind: kindOf(title + "\n" + strings.Join(s.Prose, "\n")), Fields: compose.Fields{
				Title: title, Body: body, Evidence: []string{fmt.Sprintf("%s:%d-%d", file.Path, s.From, s.To)},
			}}, file, name)
		}
	}
}

func (r *reader) addWhole(file instructions.File) {
	name := strings.TrimSuffix(strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path)), ".instructions")
	if title, body := join(file.Sections); body != "" || title != "" {
		r.add(Candidate{Kind: item.Rule, Fields: compose.Fields{Title: cmp.Or(title, name), Body: body, Evidence: []string{file.Path}}}, file, name)
	}
}

// namesOf gives a section's title, and the words for its id.
// They leave out the outermost of several headings, which only names the document.
func namesOf(s *instructions.Section, file string) (title, name string) {
	if len(s.Headings) == 0 {
		return file, path.Base(file)
	}
	own := s.Headings[max(len(s.Headings)-2, min(len(s.Headings)-1, 1)):]
	return text.OneLine(strings.Join(own, ": ")), strings.Join(own, " ")
}

// join makes one text of a file's sections. If the file starts with a heading, that is the title.
func join(sections []*instructions.Section) (title, body string) {
	var parts []string
	for i, s := range sections {
		if i == 1 && sections[0].Body() == "" {
			title = s.Headings[0]
		} else if i > 0 {
			parts = append(parts, strings.Repeat("#", s.Level)+" "+s.Headings[len(s.Headings)-1])
		}
		if s.Body() != "" {
			parts = append(parts, s.Body())
		}
	}
	return title, strings.Join(parts, "\n\n")
}

func (r *reader) add(c Candidate, file instructions.File, name string) {
	c.ID, c.File, c.Scope = item.Slug(file.Folder+" "+name), file.Path, file.Scope
	if evidence.WordingOf(file.Markdown).Holds(evidence.WordingOf(c.Body)) {
		c.Source = c.Evidence
	}
	// Teams copy one text into each client's file.
	if at := slices.IndexFunc(r.candidates, c.repeats); at >= 0 {
		r.candidates[at].Source = slices.Concat(r.candidates[at].Source, c.Source)
		return
	}
	// A Japanese name leaves few or no letters for an id, so a digest is added to tell it from the others.
	if item.Slug(name) == "" || strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		c.ID = c.alternativeID(0)
	}
	for n := 0; slices.ContainsFunc(r.candidates, func(other Candidate) bool { return other.ID == c.ID }); n++ {
		c.ID = c.alternativeID(n)
	}
	r.candidates = append(r.candidates, c)
}

func (c Candidate) repeats(other Candidate) bool {
	return c.File != other.File && c.Body != "" && c.Body == other.Body && slices.Equal(c.Scope, other.Scope)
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
