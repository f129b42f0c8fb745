package claude

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ringi/internal/host"
)

// QuestionTool is the tool with which the model asks the user.
const QuestionTool = "AskUserQuestion"

// defaultSubagent is what Claude Code starts when the call names no type.
const defaultSubagent = "general-purpose"

// DecodeCall says what a call of one of Claude Code's tools does.
func (Client) DecodeCall(tool string, input gjson.Result) host.Call {
	c := host.NewCall(tool, input)
	in := c.Input
	c.Target = cmp.Or(in.Text("file_path"), in.Text("notebook_path"))
	if file, ok := accessOf(tool, in); ok {
		c.Accesses = []host.Access{file}
	}
	c.Accesses = append(c.Accesses, otherAccesses(tool, in)...)
	switch tool {
	case "Bash", "Monitor":
		c.Command = commandOf(host.Bash, in)
		c.Command.Background = c.Command.Background || tool == "Monitor"
	case "PowerShell":
		c.Command = commandOf(host.PowerShell, in)
	case "Edit":
		// A model that repeats an edit may spell out this default. It is still the same call.
		c.Input = slices.DeleteFunc(in, func(a host.Argument) bool { return a.Name == "replace_all" && !a.Value.Bool() })
	case "Read":
		c.Shows = host.Excerpt{Path: c.Target, Skip: max(int(in.Get("offset").Int())-1, 0), Lines: int(in.Get("limit").Int())}
	case "WebFetch":
		c.URL = in.Text("url")
	case "Agent", "Task":
		c.Subagent = host.Subagent{
			Type: cmp.Or(in.Text("subagent_type"), defaultSubagent),
			Task: in.Text("description") + "\n" + in.Text("prompt"),
		}
	case "Workflow":
		c.Workflow = workflowOf(in)
	case "Skill":
		c.Skill = strings.TrimPrefix(strings.TrimSpace(in.Text("skill")), "/")
	case "CronCreate", "ScheduleWakeup":
		c.Schedules = in.Text("prompt")
	case QuestionTool:
		c.Questions, c.SelfAnswers = questionsOf(in), len(in.Get("answers").Map()) > 0
	}
	return c
}

func commandOf(shell host.Shell, in host.Input) host.Command {
	return host.Command{Shell: shell, Line: in.Text("command"), Background: in.Get("run_in_background").Bool()}
}

// accessOf is false for a tool that is not one of the file tools.
func accessOf(tool string, in host.Input) (host.Access, bool) {
	file := host.Access{Path: in.Text("file_path")}
	switch tool {
	case "Read":
		file.Operation = host.Read
	case "Grep":
		file = host.Access{Operation: host.Read, Path: cmp.Or(in.Text("path"), "."), Globs: grepGlobs(in.Text("glob"))}
	case "Glob":
		file = host.Access{Operation: host.List, Path: cmp.Or(in.Text("path"), "."), Globs: []string{in.Text("pattern")}}
	case "Write":
		file.Operation, file.Content = host.Write, in.Text("content")
	case "Edit":
		file.Operation, file.Replacements = host.Edit, []host.Replacement{replacementOf(in)}
	case "MultiEdit":
		file.Operation = host.Edit
		for _, edit := range in.Get("edits").Array() {
			file.Replacements = append(file.Replacements, replacementOf(host.InputOf(edit)))
		}
	case "NotebookEdit":
		mode := in.Text("edit_mode")
		file = host.Access{Operation: host.EditCell, Path: in.Text("notebook_path"), Cell: host.CellEdit{
			ID: in.Text("cell_id"), Source: in.Text("new_source"), Insert: mode == "insert", Delete: mode == "delete",
		}}
	default:
		return host.Access{}, false
	}
	return file, true
}

// otherAccesses decodes the tools that take a file by its path in order to send, inspect or run it, or that save a download.
func otherAccesses(tool string, in host.Input) []host.Access {
	var files []host.Access
	read := func(arguments ...string) {
		for _, argument := range arguments {
			for _, path := range in.Get(argument).Array() {
				files = append(files, host.Access{Operation: host.Read, Path: path.Str})
			}
		}
	}
	switch tool {
	case "Artifact":
		read("file_path", "file_paths")
		if folder := in.Text("out_dir"); folder != "" {
			files = append(files, host.Access{Operation: host.Modify, Path: folder + "/" + cmp.Or(in.Text("asset_id"), "asset")})
		}
	case "Projects":
		read("local_path")
	case "SendUserFile", "SendUserMessage":
		read("files", "attachments")
	case "LSP":
		read("filePath")
	case "Workflow":
		read("scriptPath")
	case "ReadMcpResource", "ReadMcpResourceTool":
		files = host.ResourceFile(in.Text("uri"))
	}
	return files
}

func replacementOf(in host.Input) host.Replacement {
	return host.Replacement{Old: in.Text("old_string"), New: in.Text("new_string"), All: in.Get("replace_all").Bool()}
}

// grepGlobs splits Grep's glob as Claude Code does: at spaces, and at the commas of a glob without braces.
func grepGlobs(list string) []string {
	var globs []string
	for glob := range strings.FieldsSeq(list) {
		globs = append(globs, strings.FieldsFunc(glob, func(r rune) bool { return r == ',' && !strings.Contains(glob, "{") })...)
	}
	return globs
}

// questionsOf reads the input of the question tool, or its response, which adds the answers.
func questionsOf(in host.Input) []host.Question {
	var questions []host.Question
	answers := in.Get("answers").Map()
	for _, one := range in.Get("questions").Array() {
		q := host.Question{Text: one.Get("question").Str, Header: one.Get("header").Str, MultiSelect: one.Get("multiSelect").Bool()}
		q.Answer = answers[q.Text].Str
		for _, option := range one.Get("options").Array() {
			q.Options = append(q.Options, host.Option{Label: option.Get("label").Str, Description: option.Get("description").Str})
		}
		questions = append(questions, q)
	}
	return questions
}

// addResult adds what an event after the call reports.
func addResult(c *host.Call, response gjson.Result, milliseconds int64) {
	c.Result.Duration = time.Duration(milliseconds) * time.Millisecond
	switch {
	case !response.Exists():
	case c.Runs():
		c.Command.Background = c.Command.Background || response.Get("backgroundTaskId").Exists()
		c.Result.CutShort = response.Get("persistedOutputPath").Exists()
		c.Result.Changed = stringsOf(response.Get("bashEditDiff.files.#.filePath"))
	case c.Shows.Path != "":
		if lines := response.Get("file.numLines").Int(); lines > 0 && lines < response.Get("file.totalLines").Int() {
			c.Shows.Lines = int(lines) // a long file is cut short
		}
	case c.Name == QuestionTool:
		c.Result.Questions = questionsOf(host.InputOf(response))
		// The terminal's dialog always adds annotations, and a time-out adds its length.
		c.Result.FromDialog, c.Result.TimedOut = response.Get("annotations").Exists(), response.Get("afkTimeoutMs").Exists()
	}
}

// succeeded reports whether a call that Claude Code does not call a failure has really ended well.
// It takes status 1 for no failure if the line ends in grep, diff or the like, and then says how it read that status.
func succeeded(c host.Call, response gjson.Result) bool {
	return !c.Runs() || !c.Command.Background && !response.Get("interrupted").Bool() && response.Get("returnCodeInterpretation").Str == ""
}
