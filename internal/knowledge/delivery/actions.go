package delivery

import (
	"path"
	"slices"
	"strings"

	"ringi/internal/host"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule/shell"
)

// Bounds on the words that one tool call is ranked by.
const (
	mostCommands     = 4
	mostCommandWords = 8
	mostPaths        = 4
)

// onToolUse reads what the agent did: the paths, the commands, and the output of a failure.
func onToolUse(e event) (trigger, bool) {
	paths, commands := toolcall.Touched(e.Home, e.Tool, e.Cwd, looksLikePath)
	on := trigger{touched: e.placesOf(paths), ran: commands[:min(len(commands), mostPlaces)], failed: e.Name == host.PostToolUseFailure}
	on.foreseen = foreseenByCommands(on.ran)
	for _, at := range slices.Backward(on.touched[:min(len(on.touched), mostPaths)]) {
		on.asks, on.cause, on.detail = append(on.asks, asksOfPath(at)...), byTouch, at.path
	}
	var programs []string
	works := false
	for _, command := range on.ran {
		if len(programs) < mostCommands && !isPlumbing(command) {
			on.asks, programs = append(on.asks, asksOfCommand(command)...), append(programs, command.Program)
			works = works || !onlyLooks(command)
		}
	}
	if len(programs) > 0 {
		on.cause, on.detail = byCommand, strings.Join(slices.Compact(programs), ", ")
		on.looksAround = !works && len(on.touched) == 0
	}
	if failure := e.Tool.Result.Failure; on.failed && works {
		on.asks, on.cause = append(on.asks, withoutExitStatus(failure)), byFailure
	}
	return on, true
}

// withoutExitStatus drops the line with which every failure starts, and which would match any item on exit codes.
func withoutExitStatus(failure string) string {
	if first, rest, _ := strings.Cut(failure, "\n"); strings.HasPrefix(first, "Exit code ") {
		return rest
	}
	return failure
}

// isPlumbing reports whether a command is too common for any item to be about it.
func isPlumbing(command shell.Command) bool {
	switch command.Key() {
	case "cd", "pwd", "ls", "cat", "head", "tail", "wc", "sort", "echo", "printf", "true", "false", "test", "[", shell.Unknown:
		return true
	}
	return false
}

// onlyLooks reports whether a command searches or reports. Agents run these in any task, and to answer any question.
func onlyLooks(command shell.Command) bool {
	switch command.Key() {
	case "grep", "egrep", "rg", "ag", "find", "fd", "tree", "sed", "awk", "jq", "cut", "tr", "uniq", "diff", "stat", "which":
		return true
	case "git":
		verbs := command.Operands()
		return len(verbs) > 0 && slices.Contains([]string{"status", "log", "diff", "show", "blame", "grep", "rev-parse", "ls-files"}, verbs[0])
	}
	return false
}

// asksOfCommand are a command's words, and its first two alone, which say what it does. Free text, such as a commit's
// message, is left out, and so are paths, which are asked about apart.
func asksOfCommand(command shell.Command) []string {
	words := []string{command.Program}
	for _, arg := range command.Args {
		if len(words) < mostCommandWords && !strings.ContainsAny(arg, " \n/"+shell.Unknown) {
			words = append(words, arg)
		}
	}
	return slices.Compact([]string{strings.Join(words, " "), strings.Join(words[:min(2, len(words))], " ")})
}

// asksOfPath are a path, and its last name alone. Each has the file's language, by which conventions speak of it.
func asksOfPath(at place) []string {
	language := "\n" + languageOf(strings.ToLower(path.Ext(at.path)))
	return slices.Compact([]string{at.path + language, path.Base(at.path) + language})
}

// languageOf knows the common extensions that are neither their language's name nor in the search's glossary.
func languageOf(ext string) string {
	switch ext {
	case ".tsx", ".mts":
		return "TypeScript"
	case ".jsx", ".mjs", ".cjs":
		return "JavaScript"
	case ".rs":
		return "Rust"
	case ".rb":
		return "Ruby"
	case ".kt", ".kts":
		return "Kotlin"
	case ".sh":
		return "shell script"
	case ".ps1":
		return "PowerShell script"
	case ".tf":
		return "Terraform"
	case ".yml":
		return "YAML"
	case ".md", ".mdx":
		return "Markdown"
	case ".xlsx", ".xls":
		return "Excel spreadsheet"
	case ".pptx":
		return "PowerPoint slides"
	}
	return ""
}
