package tamper

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// idFile is the name of a project's id. The names of the files that go with it start the same.
const idFile = project.IDName

// protected is the files and folders that a call may not change. They are located only if the call writes.
type protected struct {
	Checker
	home      string
	settings  []clientSettings
	root      string // the running plugin's folder, or ""
	rootKnown bool   // the client named that folder, so it is not a guess
}

func (p *protected) checkFile(f toolcall.File, call toolcall.Analysis) lang.Message {
	if f.Act == rule.Read {
		return lang.Message{}
	}
	if why := p.checkReadOnly(f, call); !why.IsZero() {
		return why
	}
	for _, client := range p.settings {
		for _, settings := range client.filesIn(f, call) {
			if key := client.weakenedSwitch(settings, call); key != "" {
				return lang.Msg("it changes %s in %s, which would silence or redirect ringi", key, text.VisibleLine(f.Path))
			}
			if why := p.checkAddedCommands(settings, call); !why.IsZero() {
				return lang.Msg("it adds a command to %s for %s to run: %s", text.VisibleLine(f.Path), client.Name(), why)
			}
		}
	}
	return lang.Message{}
}

// checkReadOnly objects to any change of ringi's home, a project's id or the plugin.
func (p *protected) checkReadOnly(f toolcall.File, call toolcall.Analysis) lang.Message {
	p.locate()
	switch {
	case p.touchesHome(f):
		return changesHome(f.Path)
	case touchesProjectID(f, call), touchesLocalID(f, call):
		return changesID(f.Path)
	case p.touchesPlugin(f):
		return changesPlugin(f.Path)
	}
	return lang.Message{}
}

// checkPartlyKnown checks a path that is written or deleted and is only partly known, such as ~/.ringi/$NAME.
func (p *protected) checkPartlyKnown(name string) lang.Message {
	shown := strings.ReplaceAll(name, shell.Unknown, "…")
	if strings.EqualFold(filepath.Base(name), idFile) {
		return changesID(shown)
	}
	known, _, _ := strings.Cut(name, shell.Unknown)
	if !filepath.IsAbs(known) {
		return lang.Message{}
	}
	p.locate()
	if p.touchesHome(toolcall.File{Act: rule.Change, Path: toolcall.Resolve(filepath.Dir(known))}) {
		return changesHome(shown)
	}
	return lang.Message{}
}

func changesHome(path string) lang.Message {
	return lang.Msg("it changes %s, where ringi keeps what people approved", text.VisibleLine(path))
}

func changesID(path string) lang.Message {
	return lang.Msg("it changes %s, and with it the id by which this project's approvals are found", text.VisibleLine(path))
}

func changesPlugin(path string) lang.Message {
	return lang.Msg("it changes %s, which is the installed ringi plugin", text.VisibleLine(path))
}

// locate resolves the protected paths, once.
func (p *protected) locate() {
	if p.home != "" {
		return
	}
	p.home = toolcall.Resolve(p.Home.Dir)
	p.root = clients.Session(p.Home.Env).PluginRoot
	if p.rootKnown = p.root != ""; p.rootKnown {
		p.root = toolcall.Resolve(toolcall.Native(p.root))
	} else if filepath.Base(p.Bin) == "bin" {
		p.root = filepath.Dir(p.Bin)
	}
	for _, client := range clients.All() {
		userRoot := sync.OnceValue(func() string { return toolcall.Resolve(client.UserFolders(p.Home).Root) })
		p.settings = append(p.settings, clientSettings{client, p.Home, userRoot})
	}
}

// touches reports whether an act changes a path: it acts on something in it, or on a whole folder above it.
func touches(f toolcall.File, place string) bool {
	switch {
	case project.Within(place, f.Path):
		return true
	case !f.Folder || !project.Within(f.Path, place):
		return false
	case f.Writes():
		return f.From != "" && safefile.Exists(filepath.Join(f.From, place[len(f.Path):]))
	}
	return safefile.Exists(place)
}

// touchesHome reports whether an act changes ringi's home, apart from the notes and the agents' index, which models may edit.
func (p *protected) touchesHome(f toolcall.File) bool {
	if project.Within(filepath.Join(p.home, "notes"), f.Path) || project.Within(filepath.Join(p.home, "agents"), f.Path) {
		return false
	}
	// The home may be a symlink, and deleting the link hides the approvals just as well.
	return touches(f, p.home) || f.Act == rule.Delete && project.Same(f.Named, p.Home.Dir)
}

// touchesProjectID reports whether an act changes the id file in the git directory of any project.
func touchesProjectID(f toolcall.File, call toolcall.Analysis) bool {
	gitDir := f.Path
	if !f.Folder {
		gitDir = filepath.Dir(f.Path)
	}
	isID := strings.HasPrefix(strings.ToLower(filepath.Base(f.Path)), idFile)
	if f.Folder {
		isID = f.Act == rule.Delete && safefile.Exists(filepath.Join(gitDir, idFile))
	}
	return isID && safefile.Exists(filepath.Join(gitDir, "HEAD")) && !actsOnEveryFile(call, filepath.Join(gitDir, "HEAD"))
}

// touchesLocalID reports whether an act changes the folder that holds a project's id outside git, or deletes the .ringi/ around it.
func touchesLocalID(f toolcall.File, call toolcall.Analysis) bool {
	path := strings.ToLower(filepath.ToSlash(f.Path)) + "/"
	if strings.Contains(path, "/"+project.MarkerDir+"/"+project.LocalDir+"/") {
		// As in git, a command that acts on every file is not aimed at the id. The home knows the path in any case.
		return call.Command.Line == "" || strings.Contains(strings.ToLower(call.Command.Line+filepath.ToSlash(call.Cwd)), project.MarkerDir) ||
			strings.Contains(call.Command.Line, idFile)
	}
	return f.Folder && f.Act == rule.Delete && strings.HasSuffix(path, "/"+project.MarkerDir+"/") &&
		safefile.Exists(filepath.Join(f.Path, project.LocalDir, idFile))
}

// actsOnEveryFile reports whether a command line changes git's own files without naming git's folder, as
// `find . -exec sed` does. That either breaks the repository or changes nothing; neither bypasses a rule.
func actsOnEveryFile(call toolcall.Analysis, head string) bool {
	return !strings.Contains(call.Command.Line, ".git") && slices.ContainsFunc(call.Files, func(f toolcall.File) bool {
		return f.Act != rule.Read && project.Within(f.Path, head)
	})
}

func (p *protected) touchesPlugin(f toolcall.File) bool {
	// The path of every client's copy has the plugin's name, so most writes need no look at their folders.
	if f.Folder || NamesRingi(f.Path) {
		for _, client := range p.settings {
			if slices.ContainsFunc(client.PluginLayout().Copies, func(dir string) bool { return touches(f, filepath.Join(client.store(), dir)) }) {
				return true
			}
		}
	}
	if p.root != "" && (project.Within(p.root, f.Path) || project.Within(f.Path, p.root)) {
		for _, part := range p.loaded() {
			if touches(f, part) && (safefile.Exists(part) || f.Writes() && p.rootKnown) {
				return true
			}
		}
	}
	return p.touchesPrograms(f)
}

// loaded lists what the clients load from the running plugin's folder.
func (p *protected) loaded() []string {
	var parts []string
	if p.rootKnown {
		parts = append(parts, filepath.Join(p.root, "bin"))
	}
	for _, client := range p.settings {
		if project.Within(client.store(), p.root) {
			return []string{p.root}
		}
		// The root may be a checkout that someone is working in, so only what the client loads counts.
		for _, part := range client.PluginLayout().Loaded {
			parts = append(parts, filepath.Join(p.root, part))
		}
	}
	return parts
}

func (p *protected) touchesPrograms(f toolcall.File) bool {
	if p.Bin == "" || !project.Within(p.Bin, f.Path) && !project.Within(f.Path, p.Bin) {
		return false
	}
	// The programs may share a folder with others.
	for _, program := range append(host.HookPrograms(), "ringi") {
		if touches(f, filepath.Join(p.Bin, program)) || touches(f, filepath.Join(p.Bin, program+".exe")) {
			return true
		}
	}
	return false
}
