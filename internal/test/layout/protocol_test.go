package layout_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/testenv"
)

// The names in Claude Code's hook protocol. Plain words such as "command" and "path" cannot be told
// from ringi's own, so the test also refuses the only ways to read them: a call's Input and an event's Raw.
var (
	toolName = regexp.MustCompile(`^(Agent|AskUserQuestion|Bash|CronCreate|Edit|Glob|Grep|Monitor|MultiEdit|NotebookEdit|PowerShell|Read|` +
		`ScheduleWakeup|Skill|Task|ToolSearch|WebFetch|WebSearch|Write)(\(.*\))?$|^mcp__`)
	fieldName = regexp.MustCompile(`^(hook_event_name|transcript_path|permission_mode|prompt_id|agent_id|agent_type|session_crons|duration_ms|` +
		`command_(name|args|source)|tool_(name|input|response|use_id)|file_path|notebook_path|(old|new)_string|replace_all|new_source|` +
		`subagent_type|run_in_background|multiSelect|bashEditDiff|backgroundTaskId|afkTimeoutMs|` +
		`hookSpecificOutput|permissionDecision\w*|additionalContext|systemMessage|updated(Input|ToolOutput))($|[.|])`)
)

// protocolUses lists the places where a Go file depends on a client's protocol.
func protocolUses(t *testing.T, name string, source []byte) []string {
	t.Helper()
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
	require.NoError(t, err)
	getsCalls := regexp.MustCompile(`"ringi/internal/host(/hookio|/toolcall)?"`).Match(source)
	var uses []string
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BasicLit:
			if s, err := strconv.Unquote(node.Value); err == nil && (toolName.MatchString(s) || fieldName.MatchString(s)) {
				uses = append(uses, fmt.Sprintf("%s: %s", positions.Position(node.Pos()), node.Value))
			}
		case *ast.SelectorExpr:
			inner, ok := node.X.(*ast.SelectorExpr)
			if ok && getsCalls && (inner.Sel.Name == "Input" || inner.Sel.Name == "Raw") {
				uses = append(uses, fmt.Sprintf("%s: %s.%s", positions.Position(node.Pos()), inner.Sel.Name, node.Sel.Name))
			}
		}
		return true
	})
	return uses
}

func TestOnlyHostKnowsAClientsProtocol(t *testing.T) {
	// convert reads the files of other tools, which name Claude Code's tools. Tests play the client's part.
	exempt := []string{"internal/host", "internal/convert", "internal/test"}
	checkout := os.DirFS(testenv.Checkout(t))
	checked := 0
	for _, top := range []string{"hooks", "internal"} {
		require.NoError(t, fs.WalkDir(checkout, top, func(name string, _ fs.DirEntry, err error) error {
			switch {
			case slices.Contains(exempt, name):
				return fs.SkipDir
			case err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
				return err
			}
			source, err := fs.ReadFile(checkout, name)
			assert.Empty(t, protocolUses(t, name, source), "decode this in the client, into a field of host.Call or host.Event")
			checked++
			return err
		}))
	}
	assert.Greater(t, checked, 100)
}

func TestEachWayToUseTheProtocolIsFound(t *testing.T) {
	for code, want := range map[string]int{
		`call.Tool.Name == "Bash"`: 1, `allow("Read(*.go)")`: 1, `get("tool_input.command")`: 1,
		`call.Tool.Input.Text("command")`: 1, `call.Raw.Get("source")`: 1,
		`call.Tool.Command.Line`: 0, `say("Read the manual")`: 0,
	} {
		assert.Len(t, protocolUses(t, "a.go", []byte(`package a; import "ringi/internal/host/hookio"; var _ = `+code)), want, code)
	}
}

func TestHooksThatJudgeNoCommandLinkNoShellParser(t *testing.T) {
	for _, hook := range []string{"agent-checker", "notes-recorder", "repeat-detector"} {
		assert.NotContains(t, goList(t, "-deps", "./hooks/"+hook), "mvdan.cc/sh/v3/syntax", hook)
	}
}
