package audit

import (
	"cmp"
	"slices"
	"time"

	"ringi/internal/base/session"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// A command is what the audit knows of the one that has just run.
type command struct {
	began      time.Time // by the disk's clock, which RINGI_NOW does not move
	exactStart bool      // began is exact, and not an estimate
	unforeseen bool
	named      []string // the paths that it plainly wrote, which were judged before it ran
	background bool

	folders []string // where its commands ran

	stages     bool // it may have put its own work in the index
	commits    int
	checksOut  bool // git itself may have changed the disk
	fillsIndex bool // git may have left that change in the index, uncommitted
	restores   bool // the disk may hold older work that is in neither HEAD nor the index, as after a stash
}

// A startRecord is what was known of a command before it ran. The time of its file is the command's start.
type startRecord struct {
	Unforeseen bool
	Written    []string
}

// startFile is kept for each tool call.
var startFile = session.NewFile[startRecord]("began")

// Begin notes, at PreToolUse, that a command is about to run. It writes nothing for a command that only reads.
func Begin(call hookio.Invocation, script shell.Script) {
	if m := (startRecord{script.Unforeseen, written(script)}); m.Unforeseen || len(m.Written) > 0 {
		_ = startFile.For(call.Tool.ID).Write(call.Session(), m) // without this file, the audit goes by the command's duration
	}
}

func written(script shell.Script) []string {
	var paths []string
	for _, effect := range script.Effects {
		// Files that arrive in a folder under unknown names, as from an archive, have not been judged.
		unnamed := effect.Folder && effect.Act != rule.Delete && effect.From == ""
		if effect.Act != rule.Read && !unnamed {
			paths = append(paths, effect.Path)
		}
	}
	return paths
}

// Folders lists where a command line starts, and the other folders in which it runs something.
func Folders(cwd string, script shell.Script) []string {
	const most = 16
	folders := []string{cwd}
	for _, c := range script.Commands {
		if c.Dir != "" && len(folders) < most && !slices.Contains(folders, c.Dir) {
			folders = append(folders, c.Dir)
		}
	}
	return folders
}

// loadCommand collects what is known of the command that has just run. It reports false if the command cannot have
// written anything.
func loadCommand(call hookio.Invocation) (command, bool) {
	if !call.Tool.Runs() {
		return command{}, false
	}
	// A line that cannot be read counts as unforeseen, which is all that matters here.
	cwd := toolcall.Native(call.Cwd)
	script, _ := toolcall.Script(call.Home, call.Tool.Command, cwd)
	c := command{
		folders:    Folders(cwd, script),
		unforeseen: script.Unforeseen || len(written(script)) > 0,
		background: call.Tool.Command.Background,
	}
	c.readStartFile(call)
	c.estimateStart(call)
	for _, simple := range script.Commands {
		if simple.Key() == "git" {
			c.noteGit(simple)
		}
	}
	return c, c.exactStart || c.unforeseen
}

func (c *command) readStartFile(call hookio.Invocation) {
	file := startFile.For(call.Tool.ID)
	began, ok := file.Modified(call.Session())
	if !ok {
		return
	}
	m, readable := file.Take(call.Session()) // an unreadable file still gives the time
	c.began, c.exactStart, c.unforeseen, c.named = began, true, m.Unforeseen || !readable, m.Written
}

// estimateStart works out the start from the command's duration if there is no start file, or if that file is much
// older than the command because a permission dialog was open.
func (c *command) estimateStart(call hookio.Invocation) {
	const toolTimeout, hookDelay, longBefore = 2 * time.Minute, time.Second, 10 * time.Second
	duration := call.Tool.Result.Duration
	estimate := time.Now().Add(-cmp.Or(duration, toolTimeout) - hookDelay)
	if !c.exactStart || duration > 0 && estimate.Sub(c.began) > longBefore {
		c.began = estimate
	}
}

func (c *command) noteGit(git shell.Command) {
	operands := append(git.Operands(), "", "")
	verb, has := operands[0], git.HasFlag
	switch verb {
	case "add", "stage":
		c.stages = true
	case "apply":
		c.stages = c.stages || has("--index", "--3way", "-3")
	case "commit":
		c.stages = true
		c.commits++
	case "stash":
		c.checksOut, c.fillsIndex = true, true
		c.restores = c.restores || slices.Contains([]string{"pop", "apply", "branch"}, operands[1])
	case "reset", "restore":
		unstages := verb == "reset" && !has("--hard", "--soft") || has("--staged")
		c.restores = c.restores || has("--source", "--merge") || unstages && c.checksOut
		c.checksOut, c.fillsIndex = true, c.fillsIndex || !has("--hard")
	case "checkout", "switch", "pull", "merge", "rebase", "cherry-pick", "revert", "am":
		ofPaths := verb == "checkout" && operands[2] != ""
		c.restores = c.restores || has("--autostash", "--merge")
		c.checksOut, c.fillsIndex = true, c.fillsIndex || ofPaths || has("--squash", "--no-commit", "-n")
	}
}
