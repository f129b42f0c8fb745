package layout_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/testenv"
)

// clientName matches a variable, a folder or a file of a client, including those that ringi has no client for yet.
var clientName = regexp.MustCompile(`\b(CLAUDE(CODE|_\w+)|AI_AGENT|(CODEX|GEMINI|COPILOT|CURSOR)_[A-Z_]+|OPENCODE)\b` +
	`|(^|\W)\.(claude|codex|gemini|copilot|cursor|opencode)\b|\b(CLAUDE|GEMINI)\.md|settings(\.local)?\.json|installed_plugins`)

// mayKnowClients are the folders that the test skips. The convert packages know the formats that they convert.
var mayKnowClients = []string{"internal/host", "internal/convert", "internal/ui/cli/convert", "internal/test"}

// wordingFuncs take text that is shown to people, which may mention a client's files.
var wordingFuncs = []string{"Msg", "Errorf", "WithHint", "Sprintf", "Translate", "Say"}

func TestOnlyHostKnowsAClientsVariablesAndFolders(t *testing.T) {
	source, checked := os.DirFS(testenv.Checkout(t)), 0
	for _, top := range []string{"hooks", "internal", "scripts"} {
		require.NoError(t, fs.WalkDir(source, top, func(path string, _ fs.DirEntry, err error) error {
			switch {
			case slices.Contains(mayKnowClients, path):
				return fs.SkipDir
			case err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
				return err
			}
			code, err := fs.ReadFile(source, path)
			assert.Empty(t, clientNamesIn(t, path, string(code)), "ask host.Client or package clients instead")
			checked++
			return err
		}))
	}
	assert.Greater(t, checked, 100)
}

func TestClientNamesAreFoundInCodeButNotInWording(t *testing.T) {
	for expression, want := range map[string]int{
		`env.Get("CLAUDE_PROJECT_DIR")`:            1,
		`filepath.Join(root, ".codex", "skills")`:  1,
		`fmt.Sprintf("%s/.claude/agents", root)`:   1,
		`lang.Msg("in %s", env.Get("GEMINI_CLI"))`: 1,
		`lang.Msg("see " + ".claude/skills")`:      0,
		`"page.cursor" // .claude`:                 0,
	} {
		assert.Len(t, clientNamesIn(t, "a.go", "package a\nvar _ = "+expression), want, expression)
	}
}

// clientNamesIn lists, with their positions, the string literals that name something of a client's.
func clientNamesIn(t *testing.T, path, code string) (found []string) {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, code, parser.SkipObjectResolution)
	require.NoError(t, err)
	wording := map[ast.Node]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			if isWording(node) {
				wording[node.Args[0]] = true
			}
		case *ast.BasicLit:
			if value, _ := strconv.Unquote(node.Value); !wording[node] && clientName.MatchString(value) {
				found = append(found, files.Position(node.Pos()).String()+": "+node.Value)
			}
		}
		return !wording[node]
	})
	return found
}

func isWording(call *ast.CallExpr) bool {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) == 0 {
		return false
	}
	pkg, _ := selector.X.(*ast.Ident)
	return slices.Contains(wordingFuncs, selector.Sel.Name) && (pkg == nil || pkg.Name != "fmt")
}
