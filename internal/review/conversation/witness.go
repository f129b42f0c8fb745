package conversation

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ringi/internal/base/safefile"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/claude"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/host/hookio"
	"ringi/internal/review"
)

// A PermissionRequest hook can answer exactly as the dialog does. Only the transcript says who
// it was, and only after PostToolUse. So where there is such a hook, an answer is held until Stop.

const transcriptLag = 3 * time.Second

var heldFile = session.NewFile[[]heldAnswer]("held-answers")

// A heldAnswer waits for the transcript to bear witness.
type heldAnswer struct {
	ToolUseID string
	Decision  review.Decision
	Offset    int64 // the transcript's size when the answer came
}

// contested reports whether the settings, or another plugin, have a hook that could answer a question.
func contested(call hookio.Call) bool {
	folder := cmp.Or(call.Home.Env.Get("CLAUDE_PROJECT_DIR"), call.Cwd)
	settings, _ := permissions.Load(call.Home, folder) // the host ignores a broken file too
	var configs []gjson.Result
	for _, layer := range settings.Layers {
		configs = append(configs, layer.JSON)
	}
	installed := readJSON(filepath.Join(permissions.UserDir(call.Home), "plugins", "installed_plugins.json"))
	for id, installs := range installed.Get("plugins").Map() {
		for _, dir := range installs.Get("#.installPath").Array() {
			if !strings.HasPrefix(id, "ringi@") {
				configs = append(configs, readJSON(filepath.Join(dir.Str, "hooks", "hooks.json")))
			}
		}
	}
	return slices.ContainsFunc(configs, func(config gjson.Result) bool {
		return slices.ContainsFunc(config.Get("hooks.PermissionRequest").Array(), func(group gjson.Result) bool {
			matched, err := regexp.MatchString(strings.ReplaceAll(group.Get("matcher").Str, ",", "|"), claude.QuestionTool)
			return matched || err != nil // * is no regular expression, and matches every tool
		})
	})
}

func readJSON(file string) gjson.Result {
	data, _ := safefile.ReadIfExists(file) // what cannot be read has no hooks
	return gjson.Parse(text.Normalize(string(data)))
}

func hold(call hookio.Call, decision review.Decision) error {
	answer := heldAnswer{ToolUseID: call.Tool.ID, Decision: decision}
	if info, err := os.Stat(call.TranscriptPath); err == nil {
		answer.Offset = info.Size()
	}
	return heldFile.Update(call.Session(), func(held []heldAnswer) []heldAnswer { return append(held, answer) })
}

// ReleaseAnswers answers Stop: it carries out each held answer that the transcript shows no hook gave.
func ReleaseAnswers(call hookio.Call) (host.Reply, error) {
	held, ok := heldFile.Take(call.Session())
	if !ok {
		return host.Reply{}, nil
	}
	said := make([]string, len(held))
	for i, answer := range held {
		settled := unseen(call, answer.Decision.ID)
		if answer.witnessed(call.TranscriptPath) {
			settled = applyAnswer(call, answer.Decision)
		}
		said[i] = settled.forUser
	}
	return host.Reply{Notice: text.Visible(strings.Join(said, "\n"))}, nil
}

// witnessed waits for the transcript to have the question's result, and reports whether no hook brought it about.
func (a heldAnswer) witnessed(transcript string) bool {
	const pause = 100 * time.Millisecond
	for range transcriptLag / pause {
		if answered, byHook := a.seek(transcript); answered || byHook {
			return !byHook
		}
		time.Sleep(pause)
	}
	return false
}

func (a heldAnswer) seek(transcript string) (answered, byHook bool) {
	file, err := os.Open(transcript)
	if err != nil {
		return false, false
	}
	defer file.Close()
	if _, err := file.Seek(a.Offset, io.SeekStart); err != nil {
		return false, false
	}
	for lines := bufio.NewReader(file); !answered; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return false, byHook
		}
		if !strings.Contains(line, a.ToolUseID) {
			continue
		}
		entry := gjson.Parse(line)
		answered = entry.Get("message.content.0.tool_use_id").Str == a.ToolUseID
		byHook = byHook || answered && entry.Get("permissionDecision.source").Str == "hook" ||
			entry.Get("attachment.type").Str == "hook_permission_decision" && entry.Get("attachment.toolUseID").Str == a.ToolUseID
	}
	return answered, byHook
}
