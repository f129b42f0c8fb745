package rule

import (
	"slices"
	"strings"

	"ringi/internal/base/secrets"
)

// This file has every list that grows with a new kind of constraint. To add one:
//
//  1. Write its [definition] in a file of its own, as path.go does.
//  2. Extend the lists below.
//  3. Write its [Matcher] method in a file of package guard. The guard does not compile without it.

// Kind is what a constraint is about. The zero value is not a kind.
type Kind uint8

// The kinds, in the order in which the guard tries them.
const (
	FilePath Kind = iota + 1
	FileContent
	Tool
	Command
	CommandLine
	Sends
	Query
	Reads

	RequiredRun
	RequiredChange
	RequiredRead
	RequiredSkill
	RequiredTool
	RequiredContent
	RequiredMessage
)

var kinds = [...]*definition{
	FilePath:    &pathKind,
	FileContent: &contentKind,
	Tool:        &toolKind,
	Command:     &commandKind,
	CommandLine: &lineKind,
	Sends:       &sendsKind,
	Query:       &queryKind,
	Reads:       &readsKind,

	RequiredRun:     &requiredRunKind,
	RequiredChange:  &requiredChangeKind,
	RequiredRead:    &requiredReadKind,
	RequiredSkill:   &requiredSkillKind,
	RequiredTool:    &requiredToolKind,
	RequiredContent: &requiredContentKind,
	RequiredMessage: &requiredMessageKind,
}

// A Matcher applies the constraints of each kind to one part of a tool call.
// The guard implements it, since matching needs the call, the disk and the indexes.
type Matcher interface {
	MatchPath()
	MatchContent()
	MatchTool()
	MatchCommand()
	MatchCommandLine()
	MatchSends()
	MatchQuery()
	MatchReads()

	MatchRequiredRun()
	MatchRequiredChange()
	MatchRequiredRead()
	MatchRequiredSkill()
	MatchRequiredTool()
	MatchRequiredContent()
	MatchRequiredMessage()
}

// A Constraint is one entry under `forbid` or `require`, with its defaults filled in.
// The snapshot stores every field by reflection, so a new field needs no code there.
type Constraint struct {
	Kind Kind
	Line int // where it starts in the rule's file

	Path string // a glob from the project's root
	When When

	Content     string // RE2; beside a command or a tool, it is sought in the arguments
	Check       Check
	MinDistinct int // 0 when one match is enough
	In          Region

	Tool string // a glob on the tool's name

	Commands     []string // command patterns, of which any may match
	CommandRegex string
	Indirect     bool // a command counts also where a container, another machine or an interpreter runs it

	Places []Place // the `target` of a command, or what `reads` names

	// Unless is command patterns beside a command, regular expressions beside a file's content, whole commands beside a path,
	// and places beside `reads`.
	Unless []string
	Branch []string // globs; if there are any, the constraint holds only on those branches

	// A requirement has these, and uses Path for `change` and `read`, and When, Content, Tool and Commands above.
	Run     []string // exact commands
	Dir     string   // from the project's root, which is ""
	Skill   string
	Message string   // RE2
	Before  []string // command patterns, or [Stop]
	If      string   // RE2 on added lines

	Sends []secrets.Detector
	Query []Loss

	Secret   bool
	Action   Action
	Instead  string
	Examples []Example
}

// Identity is what the constraint forbids, without its wording or its line. The guard's log
// stores a checksum of it, so append a new field only where it is set.
func (c Constraint) Identity() string {
	identity := strings.Join([]string{c.Content, c.Path, strings.Join(c.Commands, "\n"), c.CommandRegex, c.Tool}, "\x00") + string([]byte{byte(c.When)}) + c.required()
	if c.In != 0 || len(c.Branch) > 0 {
		identity += string([]byte{byte(c.In)}) + strings.Join(c.Branch, "\x00")
	}
	identity = strings.Join(slices.Concat([]string{identity}, textsOf(c.Sends), textsOf(c.Query), textsOf(c.Places)), "\x00")
	if c.Kind == FilePath || c.Kind == FileContent {
		identity += strings.Join(c.Unless, "\x00")
	}
	return identity
}

// Written is a constraint as an agent or an importer gives it, before it is checked.
// The tags are its keys in a rule's file, and its schema in the MCP tools.
type Written struct {
	Path         string   `json:"path,omitempty" jsonschema:"glob of files to protect"`
	When         []string `json:"when,omitempty" jsonschema:"with path: of create, change, delete, read; default all but read"`
	Command      string   `json:"command,omitempty" jsonschema:"program, operands and flags, such as: git push --force|-f"`
	CommandRegex string   `json:"command_regex,omitempty" jsonschema:"RE2 on the program and its words, where command will not do"`
	CommandLine  string   `json:"command_line,omitempty" jsonschema:"RE2 on the line as typed, for pipes and assignments"`
	Target       []string `json:"target,omitempty" jsonschema:"with command: globs (from the root, ~/ or /) that an operand must resolve to, or hold"`
	Indirect     bool     `json:"indirect,omitempty" jsonschema:"with command: also behind docker exec, kubectl exec, ssh, pnpm TOOL, python SCRIPT"`
	Query        []string `json:"query,omitempty" jsonschema:"what no database client may be told: drop, truncate, flush, delete-all, update-all"`
	Reads        []string `json:"reads,omitempty" jsonschema:"globs (from the root, ~/, / or **/) of files that must not be read, also outside the project"`
	Unless       []string `json:"unless,omitempty" jsonschema:"what is let by. With command: patterns; with content: RE2 on the match's line or the line above; with path: the command that may write it; with reads: globs"`
	Tool         string   `json:"tool,omitempty" jsonschema:"glob on a tool's name"`
	Content      string   `json:"content,omitempty" jsonschema:"RE2 that must not be added to a file in scope; with tool or command, sought in the arguments"`
	In           []string `json:"in,omitempty" jsonschema:"with a file's content: of code, comment, string; default anywhere"`
	Sends        []string `json:"sends,omitempty" jsonschema:"what must not leave the machine: key, password, card, my-number, address-list, people, label"`
	Check        string   `json:"check,omitempty" jsonschema:"luhn or my-number: a checksum that a match must pass"`
	MinDistinct  int      `json:"min_distinct,omitempty" jsonschema:"how many different matches it takes"`
	Branch       []string `json:"branch,omitempty" jsonschema:"globs of the git branches on which it holds; default all"`
	Secret       bool     `json:"secret,omitempty" jsonschema:"never show the match"`
	Action       string   `json:"action,omitempty" jsonschema:"deny (default), ask or warn"`
	Instead      string   `json:"instead" jsonschema:"what to do instead"`
	Examples     Examples `json:"examples,omitzero" jsonschema:"tested when proposed"`
}
