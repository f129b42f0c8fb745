package host

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// A Call is one use of a tool, described by what it does. Decoding one reads no file and parses
// no command line, so every hook can afford it. Package toolcall works out the effects.
type Call struct {
	ID string // "" if the client gives none

	// Name is the name that rules use for the tool, whichever client made the call: the names
	// of Claude Code's tools, and mcp__SERVER__TOOL for a tool of an MCP server.
	Name string
	// Aliases are other names that rules may use for it: the client's own, and each reading of one that is unclear.
	Aliases []string
	// LosesHyphens says that the client has put _ for each - in the name.
	LosesHyphens bool
	// Input is all that the call sends, as the client spelled it. It is nil if the event has none.
	Input Input

	Command  Command
	Accesses []Access // what it does to files, other than through its command
	Target   string   // the one file that the call is about, for messages and the log
	Shows    Excerpt  // the part of a file that it puts before the model
	URL      string   // the address that it fetches

	Subagent  Subagent
	Workflow  Workflow
	Skill     string // the name of the skill that it uses
	Schedules string // a prompt that it has the client submit later

	Questions   []Question // what it asks the user
	SelfAnswers bool       // the model has filled in answers to those questions

	Result Result // set once the call has run
}

// NewCall starts the decoding of a call. It fills in what is the same in every
// client: the input, and the files that a tool of an MCP server acts on.
func NewCall(tool string, input gjson.Result) Call {
	c := Call{Name: tool, Input: InputOf(input)}
	if strings.HasPrefix(tool, mcpPrefix) {
		c.Accesses = serverFiles(tool, c.Input)
	}
	return c
}

// ShellCall is the call that runs a line in Bash.
func ShellCall(line string) Call {
	return Call{
		Name:    "Bash",
		Input:   Input{{"command", gjson.Result{Type: gjson.String, Str: line}}},
		Command: Command{Shell: Bash, Line: line},
	}
}

// IsNamed reports whether a glob, in lower case, matches any of the tool's names.
func (c Call) IsNamed(glob string, match func(glob, name string) bool) bool {
	matches := func(name string) bool {
		name = strings.ToLower(name)
		return match(glob, name) || c.LosesHyphens && match(strings.ReplaceAll(glob, "-", "_"), name)
	}
	return matches(c.Name) || slices.ContainsFunc(c.Aliases, matches)
}

// Runs reports whether the call runs a command line.
func (c Call) Runs() bool { return c.Command.Shell != 0 }

// StartsSubagent reports whether the call starts a subagent.
func (c Call) StartsSubagent() bool { return c.Subagent.Type != "" }

// Shell is the language of a command line.
type Shell uint8

// The shells.
const (
	Bash Shell = iota + 1
	PowerShell
)

// A Command is a command line that a call runs.
type Command struct {
	Shell      Shell
	Line       string
	Background bool // it may still be running when the call returns
	TakesKeys  bool // the agent can type into it later, and no hook sees that
}

// Operation is what a tool does to a file.
type Operation uint8

// The operations.
const (
	Read     Operation = iota + 1 // of a file, or of the files in a folder
	List                          // the names in a folder, and no content
	Write                         // the whole file
	Edit                          // replacements in its text
	EditCell                      // one cell of a notebook
	Move
	Insert // it adds a text somewhere
	Modify // it writes what the call does not spell out
	Delete
	Rewrite // a change that the client's own code works out, as for a patch
)

// An Access is one operation on a file or a folder.
type Access struct {
	Operation Operation
	Path      string // as the call spelled it: it may be relative, or start with ~
	// MaybeRemote says that the tool may work on another machine. Only an absolute path is then taken to be local.
	MaybeRemote bool
	// FromServer says that a relative path starts where an MCP server runs, wherever the agent has moved since.
	FromServer bool

	Globs        []string      // of Read and List: which files of a folder; ! excludes
	Whole        bool          // of the Read of a folder: it shows all of each file, and is no search
	Content      string        // of Write and Insert
	Replacements []Replacement // of Edit
	Cell         CellEdit      // of EditCell
	To           string        // of Move, and of a Rewrite that moves the file too

	// Rewrite gives a file's new text. Both texts have LF line ends.
	Rewrite func(before string) string
	// Find, if set, lists the files that the client may take Path to mean, in a folder.
	Find func(cwd string) []string
}

// A Replacement puts New in the place of Old. An empty Old stands for the whole file.
type Replacement struct {
	Old, New string
	All      bool // every occurrence, and not only the first
}

// A CellEdit replaces the cell of a notebook that has the ID, unless Insert or Delete is set.
type CellEdit struct {
	ID, Source string
	Insert     bool // add a cell after that one
	Delete     bool
}

// A Subagent is an agent that a call starts.
type Subagent struct {
	Type string // as the call spells it; see [SameAgent]
	Task string // what it is asked to do
}

// A Question is one multiple-choice question to the user.
type Question struct {
	Text, Header string
	Options      []Option
	MultiSelect  bool
	Answer       string // in a Result: the label chosen, or the user's own words
}

// An Option is one answer that a question offers.
type Option struct{ Label, Description string }

// A Result is what the client reports of a call that has run.
type Result struct {
	// Succeeded says that the call has surely ended well, and a command with status 0.
	// Leave it false where the client does not tell, since only a success meets a requirement.
	Succeeded bool
	// StatusUnknown says that the client has not said how a command ended.
	StatusUnknown bool
	// CutShort says that the model gets only some of the output, or none, since it is too long.
	CutShort bool
	// Await, if set, waits a moment for that status, and reports whether it is a success.
	Await func() bool

	Duration time.Duration // 0 if it is not known
	Changed  []string      // the files that the client saw a command change
	Failure  string        // of a call that failed: the error, or what the command printed

	Questions []Question // as they were shown, with their answers
	// FromDialog says that the answers look as they do when they come from the client's
	// own dialog. That alone does not prove a person, and an app's dialog may answer in another form.
	FromDialog bool
	TimedOut   bool // the question was closed because nobody answered
}
