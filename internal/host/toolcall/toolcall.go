// Package toolcall works out what a tool call would do, in the same terms for
// every tool: the commands it runs, the files it touches and the text it sends.
package toolcall

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// A Call is one use of a tool.
type Call struct {
	Tool  string
	Input Input
	Cwd   string

	Script shell.Script // of a tool that runs commands
	Files  []File
}

// Outline is a call without its commands and files: enough to know it again.
func Outline(tool string, input gjson.Result, cwd string) Call {
	return Call{Tool: tool, Input: inputOf(input), Cwd: Native(cwd)}
}

// Read works out a call. Beside an error it returns as much as it could.
func Read(h home.Home, tool string, input gjson.Result, cwd string) (Call, error) {
	c := Outline(tool, input, cwd)
	if dialect, ok := shell.DialectOf(tool); ok {
		return c.running(h, dialect, c.Input.Text("command"))
	}
	if strings.HasPrefix(tool, "mcp__") {
		c.Files = c.serverFiles(h)
	} else if file, ok := c.hostFile(h); ok {
		c.Files = []File{file}
	}
	return c, nil
}

// Command works out a command line, as the Bash tool would run it.
func Command(h home.Home, line, cwd string) (Call, error) {
	input := Input{{"command", gjson.Result{Type: gjson.String, Str: line}}}
	return Call{Tool: "Bash", Input: input, Cwd: cwd}.running(h, shell.Bash, line)
}

func (c Call) running(h home.Home, dialect shell.Dialect, line string) (Call, error) {
	script, err := shell.Parse(dialect, line, c.Cwd, h)
	c.Script = script
	moved := map[string]bool{}
	for _, effect := range script.Effects {
		if effect.Moved && effect.From != "" {
			moved[effect.From] = true
		}
	}
	for _, effect := range script.Effects {
		c.Files = append(c.Files, File{
			Act: effect.Act, Path: effect.Path, Named: effect.Named, Folder: effect.Folder, From: effect.From, LinksTo: effect.LinksTo,
			Picks: effect.Picks, Reverts: effect.Reverts,
			Moved:  effect.Moved || effect.Act == rule.Delete && moved[effect.Path],
			Before: OnDisk(effect.Path),
			After:  foreseen(effect),
		})
	}
	return c, err
}

func foreseen(effect shell.Effect) Text {
	return once(func() (string, error) {
		if text, known := effect.Text(); known {
			return text, nil
		}
		return "", ErrUnknown
	})
}

// hostFile is the file that one of Claude Code's own tools acts on.
func (c Call) hostFile(h home.Home) (File, bool) {
	in := c.Input
	switch c.Tool {
	case "Read":
		return c.locate(h, in.Text("file_path")).read()
	case "Grep":
		searched := c.locate(h, cmp.Or(in.Text("path"), c.Cwd))
		searched.Picks = grepGlobs(in.Text("glob"))
		return searched.read()
	case "Write":
		return c.locate(h, in.Text("file_path")).written(Given(in.Text("content")))
	case "Edit":
		return c.locate(h, in.Text("file_path")).edited([]edit{editOf(in)})
	case "MultiEdit":
		return c.locate(h, in.Text("file_path")).edited(editsOf(in, editOf))
	case "NotebookEdit":
		return c.locate(h, in.Text("notebook_path")).cellEdited(in)
	}
	return File{}, false
}

// grepGlobs splits Grep's glob as the host does: at spaces, and at the commas of one without braces.
func grepGlobs(list string) []string {
	var globs []string
	for glob := range strings.FieldsSeq(list) {
		globs = append(globs, strings.FieldsFunc(glob, func(r rune) bool { return r == ',' && !strings.Contains(glob, "{") })...)
	}
	return globs
}

// serverFiles knows the tools of the reference MCP file server. Only a full path is taken to be on this machine.
func (c Call) serverFiles(h home.Home) []File {
	var files []File
	keep := func(file File, ok bool) {
		if ok {
			files = append(files, file)
		}
	}
	at := func(path string) File {
		if path = Native(path); filepath.IsAbs(path) {
			return c.locate(h, path)
		}
		return File{}
	}
	local := func(key string) File { return at(c.Input.Text(key)) }
	switch c.Tool[strings.LastIndex(c.Tool, "__")+2:] {
	case "read_file", "read_text_file", "read_media_file":
		keep(local("path").read())
	case "read_multiple_files":
		for _, path := range c.Input.Get("paths").Array() {
			keep(at(path.Str).read())
		}
	case "write_file":
		keep(local("path").written(Given(c.Input.Text("content"))))
	case "edit_file":
		keep(local("path").edited(editsOf(c.Input, func(in Input) edit {
			return edit{old: in.Text("oldText"), new: in.Text("newText")}
		})))
	case "move_file":
		source, destination := local("source"), local("destination")
		source.Act, source.Moved, source.Folder = rule.Delete, true, isFolder(source.Path)
		destination.From, destination.Moved, destination.Folder = source.Path, true, source.Folder
		keep(source, source.Path != "")
		keep(destination.written(OnDisk(source.Path)))
	}
	return files
}
