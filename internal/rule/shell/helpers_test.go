package shell_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/pattern"
)

// A sandbox is a scratch folder with a few files, and a home inside it.
type sandbox struct {
	root string
	home home.Home
}

func newSandbox(t testing.TB) sandbox {
	t.Helper()
	root := project.Resolve(t.TempDir())
	for name, text := range map[string]string{
		"a.txt": "one\ntwo\nthree\n", "b.txt": "bee\n", ".env": "KEY=1\n", "src/x.ts": "log(1)\n", "src/gen/y.ts": "type Y\n",
		"契約 書類/覚書.md": "# 覚書\n", "user/notes": "mine\n", ".git/HEAD": "",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o600))
	}
	for link, target := range map[string]string{"link": "src/x.ts", "gen": "src/gen"} {
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(root, link)); err != nil {
			t.Skip("this system makes no symlinks:", err)
		}
	}
	return sandbox{root, home.Home{User: filepath.Join(root, "user"), Env: home.Env{"TOKEN=hunter2", "SHELL=/bin/bash"}}}
}

func (s sandbox) parse(t testing.TB, dialect shell.Dialect, line string) shell.Script {
	t.Helper()
	script, err := shell.Parse(dialect, line, s.root, s.home)
	require.NoError(t, err, line)
	return script
}

// shown makes a text short and the same on every machine.
func (s sandbox) shown(text string) string {
	root := filepath.ToSlash(s.root)
	return strings.NewReplacer(root+"/", "", root, ".", shell.Unknown, "?").Replace(text)
}

// effects writes a script's effects on one line. A ? at the end says that it may do more.
func (s sandbox) effects(script shell.Script) string {
	var all []string
	for _, e := range script.Effects {
		said := map[rule.When]string{rule.Create: "create", rule.Change: "change", rule.Delete: "delete", rule.Read: "read"}[e.Act]
		if said += " " + filepath.ToSlash(e.Path); e.Folder {
			said += "/"
		}
		if e.From != "" {
			said += map[bool]string{true: " moved from ", false: " from "}[e.Moved] + filepath.ToSlash(e.From)
		}
		if text, ok := e.Text(); ok {
			said += fmt.Sprintf(" [%s]", strings.ReplaceAll(text, "\n", "⏎"))
		}
		all = append(all, said)
	}
	if script.Unforeseen {
		all = append(all, "?")
	}
	return s.shown(strings.Join(all, "; "))
}

func matches(t testing.TB, source string, script shell.Script) bool {
	t.Helper()
	p, err := pattern.Parse(source)
	require.NoError(t, err)
	return slices.ContainsFunc(script.Commands, p.Match)
}
