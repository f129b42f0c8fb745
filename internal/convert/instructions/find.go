// Package instructions finds the files in which a project instructs its agents, for any client, and divides them into
// sections and statements. It changes none of them.
package instructions

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/check"
	"ringi/internal/knowledge/export"
)

const maxFileSize = 1 << 20

// A File is one instruction file, without what ringi exported into it.
type File struct {
	Path     string   // from the project's root
	Target   string   // the same, with links followed
	Folder   string   // the one that it is about; "." for the root
	Scope    []string // the files that it is about; none means all
	OneTopic bool     // it is in a folder of rules, each of which has its own file
	Markdown string
	Sections []*Section
}

// A format is one kind of instruction file.
type format struct {
	name     string // a regular expression for its path from the folder that it is about
	scopeKey string // the key of its front matter that limits it to some files
	oneTopic bool
}

// formats come in the order in which the files of one folder are read.
var formats = []format{
	{`\.claude/rules/.+\.md`, "paths", true},
	{`\.cursor/rules/.+\.mdc?`, "globs", true},
	{`\.github/instructions/.+\.instructions\.md`, "applyTo", true},
	{`(?:\.claude/)?CLAUDE\.md`, "paths", false},
	{`(?:\.(?:agents|claude|codex)/)?AGENTS\.md`, "paths", false},
	{`(?:\.gemini/)?GEMINI\.md`, "paths", false},
	{`\.github/copilot-instructions\.md|\.cursorrules`, "paths", false},
}

// foreignFolders hold files with those names that are not the project's instructions.
const foreignFolders = `(?i)(^|/)(node_modules|vendor|third_party|testdata|\.ringi|\.\w+/skills|\.claude/(agents|worktrees))/`

// Find reads a project's instruction files, and the Markdown files that they import. It leaves out those that git
// ignores or that lie outside the project, since they may be private and approved items are shared.
// If some cannot be read, it returns the error and the others.
func Find(ctx context.Context, h home.Home, p project.Project) ([]File, error) {
	if !p.Exists() {
		return nil, lang.Errorf("this folder is in no project").WithHint("run it in the project's folder")
	}
	paths, err := check.Files(ctx, h, p)
	if err != nil {
		return nil, err
	}
	f := finder{project: p, shared: paths, places: placesAmong(paths)}
	for _, at := range f.places {
		f.read(at, nil)
	}
	return f.files, errors.Join(f.problems...)
}

// A place is where a file of some format is.
type place struct {
	path, folder string
	format       int
}

// placesAmong picks the instruction files, shallowest first.
func placesAmong(paths []string) (places []place) {
	foreign, names := regexp.MustCompile(foreignFolders), make([]*regexp.Regexp, len(formats))
	for i, f := range formats {
		names[i] = regexp.MustCompile(`(?i)^(|.*?/)(?:` + f.name + `)$`)
	}
	for _, file := range paths {
		if !isMarkdown(file) && !strings.HasSuffix(file, "rules") || foreign.MatchString(file) {
			continue
		}
		for i, name := range names {
			if found := name.FindStringSubmatch(file); found != nil {
				places = append(places, place{file, path.Clean(found[1]), i})
				break
			}
		}
	}
	slices.SortFunc(places, func(a, b place) int {
		return cmp.Or(cmp.Compare(strings.Count(a.path, "/"), strings.Count(b.path, "/")), cmp.Compare(a.format, b.format), cmp.Compare(a.path, b.path))
	})
	return places
}

type finder struct {
	project  project.Project
	shared   []string // the files that git does not ignore
	places   []place
	files    []File
	problems []error

	unreadable []string
}

// read adds a file, and then those that it imports, which take its scope. One that links or imports bring into several
// folders is added once, with the scope of them all.
func (f *finder) read(at place, importer *File) {
	target, inside := f.project.Rel(project.Resolve(filepath.Join(f.project.Root, filepath.FromSlash(at.path))))
	if !inside || slices.Contains(f.unreadable, target) {
		return
	}
	doc, err := f.open(at, target)
	if err != nil {
		if f.unreadable = append(f.unreadable, target); !errors.Is(err, fs.ErrNotExist) {
			f.problems = append(f.problems, err)
		}
		return
	}
	file := File{Path: at.path, Target: target, Folder: at.folder, Markdown: doc.markdown}
	if importer == nil {
		file.Scope, file.OneTopic = scopeOf(at.folder, doc.paths), formats[at.format].oneTopic
	} else {
		file.Scope = importer.Scope
	}
	if earlier := slices.IndexFunc(f.files, func(other File) bool { return other.Target == target }); earlier < 0 {
		file.Sections = split(doc.markdown, doc.firstLine)
		f.files = append(f.files, file)
	} else if file.Sections = f.files[earlier].Sections; !f.files[earlier].widen(file.Scope) {
		return
	}
	f.readImports(at, file)
}

func (f *finder) readImports(at place, file File) {
	for _, s := range file.Sections {
		for _, name := range s.imports {
			imported := path.Join(path.Dir(at.path), name)
			hasOwnPlace := slices.ContainsFunc(f.places, func(p place) bool { return p.path == imported })
			if !path.IsAbs(name) && !hasOwnPlace && slices.Contains(f.shared, imported) && !strings.HasSuffix(strings.ToLower(name), ".local.md") {
				f.read(place{imported, at.folder, at.format}, &file)
			}
		}
	}
}

// widen adds to the file's scope, and reports whether that changed it.
func (file *File) widen(scope []string) bool {
	more := slices.DeleteFunc(slices.Clone(scope), func(glob string) bool { return slices.Contains(file.Scope, glob) })
	switch {
	case len(file.Scope) == 0, len(scope) > 0 && len(more) == 0:
		return false
	case len(scope) == 0:
		file.Scope = nil
	default:
		file.Scope = slices.Concat(file.Scope, more)
	}
	return true
}

func (f *finder) open(at place, target string) (document, error) {
	data, err := safefile.ReadAtMost(filepath.Join(f.project.Root, filepath.FromSlash(target)), maxFileSize)
	if err != nil {
		return document{}, err
	}
	doc, err := parse(at.path, formats[at.format].scopeKey, data)
	doc.markdown = export.Without(doc.markdown)
	return doc, err
}
