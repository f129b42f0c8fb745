package guard

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// A client reads some files with no tool call: those that a prompt mentions as @path, and those
// that an instruction file imports. The guard judges these reads at the last event before them.

// An inclusion is a file that the client gives the model by itself.
type inclusion struct {
	Path string
	By   string // the instruction file that imports it, or "" if the prompt mentions it
}

// importedFile remembers the forbidden imports of a session. The client keeps their text after the import is removed.
var importedFile = session.NewFile[[]inclusion]("imported")

// JudgePrompt answers UserPromptSubmit: it stops a prompt that would be sent with a file that may not be read.
func (g Guard) JudgePrompt(call hookio.Invocation) (host.Reply, error) {
	client, ok := call.Client().(host.Includer)
	if !ok {
		return host.Reply{}, nil
	}
	earlier, _ := importedFile.Read(call.Session())
	in := includer{Includer: client, home: call.Home, found: earlier}
	for _, file := range client.Instructions(call.Home, call.StartDir()) {
		in.follow(file, toolcall.OnDisk(file), 0)
	}
	for _, name := range client.Mentions(call.Prompt) {
		in.add(name, cmp.Or(call.Cwd, call.StartDir()), "")
	}
	if len(in.found) == 0 {
		return host.Reply{}, nil
	}
	return g.judgeInclusions(call, in.found)
}

func (g Guard) judgeInclusions(call hookio.Invocation, found []inclusion) (host.Reply, error) {
	ps, projectErr := g.loadProjects(call)
	v := verdict{call: call, project: ps.session.Key, noHome: projectErr != nil}
	var forbidden []inclusion
	for _, one := range found {
		planned := toolcall.Outline(host.Call{}, ps.start)
		planned.Files = []toolcall.File{one.read()}
		var objections []Objection
		err := ps.retryIfCorrupt(func() (err error) {
			objections, err = ps.judge(planned, nil)
			return err
		})
		// No tool is used, so only what is said of the file counts.
		objections = slices.DeleteFunc(objections, func(o Objection) bool { return o.Act != rule.Read })
		if v.problem = errors.Join(v.problem, err); Strongest(objections) >= rule.Ask {
			forbidden = append(forbidden, one)
		}
		v.objections = append(v.objections, objections...)
	}
	// A person must be able to ask for help when the rules cannot be loaded, so that alone stops no prompt.
	problem := errors.Join(v.problem, ps.problem)
	v.problem, v.planned = nil, toolcall.Outline(readOf(forbidden), ps.start)
	v.call.Tool = v.planned.Call
	slices.SortStableFunc(v.objections, func(a, b Objection) int { return cmp.Compare(b.Constraint.Action, a.Constraint.Action) })
	if reply := v.reply(); reply.Decision == host.NoDecision {
		return reply, problem
	}
	l := call.Home.Language()
	reply := host.Reply{Block: l.Translate("ringi did not send this prompt, since it would give the model a protected file.") + "\n" + v.reasons(l) + "\n"}
	for _, one := range forbidden {
		reply.Block += "\n" + one.hint().In(l)
	}
	if imported := slices.DeleteFunc(forbidden, func(one inclusion) bool { return one.By == "" }); len(imported) > 0 {
		problem = errors.Join(problem, importedFile.Write(call.Session(), imported))
	}
	return reply, problem
}

// readOf is the call that stands for some inclusions in the log, and for allow-once.
func readOf(all []inclusion) host.Call {
	names := make([]string, len(all))
	for i, one := range all {
		names[i] = "@" + one.Path
	}
	target := strings.Join(names, " ")
	return host.Call{Name: "prompt", Target: target, Input: host.Input{{Name: "files", Value: gjson.Result{Type: gjson.String, Str: target}}}}
}

func (i inclusion) read() toolcall.File {
	return toolcall.File{Act: rule.Read, Named: i.Path, Path: toolcall.Resolve(i.Path)}
}

func (i inclusion) hint() lang.Message {
	name := text.VisibleLine(filepath.Base(i.Path))
	if i.By == "" {
		return lang.Msg("Write %s without the @. To send the file anyway, type /ringi:allow-once and repeat the prompt.", name)
	}
	return lang.Msg("%s imports %s. Remove that @, then start a new session.", text.VisibleLine(i.By), name)
}

// includedAfter lists the reads that follow from a call: the imports that it adds to
// an instruction file, and those of the instruction files that a read in a subfolder loads.
func includedAfter(call hookio.Invocation, planned toolcall.Analysis) []toolcall.File {
	client, ok := call.Client().(host.Includer)
	if !ok {
		return nil
	}
	in := includer{Includer: client, home: call.Home}
	for _, file := range planned.Files {
		switch {
		case file.Folder:
		case file.Writes() && client.IsInstructions(file.Named):
			old := includer{Includer: client, home: call.Home}
			old.follow(file.Named, file.Before, 0)
			in.follow(file.Named, file.After, 0)
			in.found = slices.DeleteFunc(in.found, func(one inclusion) bool { return slices.Contains(old.found, one) })
		case file.Act == rule.Read && !planned.Runs():
			start := call.StartDir()
			for folder := filepath.Dir(file.Named); len(folder) > len(start) && project.Within(start, folder); folder = filepath.Dir(folder) {
				for _, instructions := range client.FolderInstructions(folder) {
					in.follow(instructions, toolcall.OnDisk(instructions), 0)
				}
			}
		}
	}
	reads := make([]toolcall.File, len(in.found))
	for i, one := range in.found {
		reads[i] = one.read()
	}
	return reads
}

// An includer collects inclusions.
type includer struct {
	host.Includer
	home  home.Home
	found []inclusion
}

// follow adds the imports of an instruction file, and their imports in turn.
func (in *includer) follow(file string, content toolcall.Text, depth int) {
	const deepest = 5       // Claude Code follows no more
	written, _ := content() // what cannot be read imports nothing
	for _, name := range in.Imports(written) {
		if path, added := in.add(name, filepath.Dir(toolcall.Resolve(file)), file); added && depth < deepest {
			in.follow(path, toolcall.OnDisk(path), depth+1)
		}
	}
}

// add adds the file that a name stands for, unless there is none or it is listed already.
func (in *includer) add(name, folder, by string) (path string, added bool) {
	path = project.Absolute(folder, in.home.ExpandTilde(toolcall.Native(name)))
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || slices.ContainsFunc(in.found, func(one inclusion) bool { return one.Path == path }) {
		return "", false
	}
	in.found = append(in.found, inclusion{path, by})
	return path, true
}
