package exact_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/exact"
)

func TestOnlyTheSameWordsInTheSameFolderMatch(t *testing.T) {
	root := project.Resolve(t.TempDir())
	require.NoError(t, os.Mkdir(filepath.Join(root, "web"), 0o700))
	for source, lines := range map[string]struct{ same, other []string }{
		"make test": {
			[]string{"make test", "make lint test", "make -j4 -s test", "make -j $(nproc) test", "timeout 60 make test >log 2>&1", "cd web && make -C .. test", "/usr/bin/make 'test'"},
			[]string{"make", "make -n test", "make -i test", "make test --help", "make test ONLY=a", "X=1 make test", "env X=1 make test", "export X=1; make test",
				"make -C web test", "cd web && make test", "make -f other test", "make -o test", "./make test", "make test $MORE", "cd $X && make test", "echo make test"},
		},
		"make":             {[]string{"make -j2"}, []string{"make lint"}},
		"make -C web test": {[]string{"cd web && make test", "make --directory=web test", "make -Cweb test"}, []string{"make test"}},
		"make test ...":    {[]string{"make test ONLY=a"}, []string{"make test -n", "make test -ki"}},
		"npm test": {
			[]string{"npm run test", "npm t", "npm run-script test --silent", "cd web && npm --prefix .. test"},
			[]string{"npm test -- one.test.ts", "npm run test:unit", "npm test --if-present", "npm --prefix web test"},
		},
		"pnpm run lint":      {[]string{"pnpm lint"}, []string{"npm run lint"}},
		"bun test":           {[]string{"bun test"}, []string{"bun run test"}},
		"pytest ...":         {[]string{"pytest", "uv run pytest -x", "python -m pytest a.py", ".venv/bin/pytest"}, []string{"pytest --help", "pytest --collect-only", "pnpm --filter web exec pytest"}},
		"uv run pytest":      {[]string{"uv run pytest"}, []string{"pytest"}},
		"CI=1 go test ./...": {[]string{"CI=1 go test ./...", "env CI=1 go test ./..."}, []string{"go test ./...", "CI=1 go test ./a", "CI=1 go test ./... -run X"}},
		"./check.sh 'a b'":   {[]string{`./check.sh "a b"`, "bash check.sh 'a b'"}, []string{"web/check.sh 'a b'", "./check.sh a b"}},
	} {
		p, err := exact.Parse(source)
		require.NoError(t, err)
		for _, line := range slices.Concat(lines.same, lines.other) {
			script, err := shell.Parse(shell.Bash, line, root, home.Home{})
			require.NoError(t, err)
			matched := slices.ContainsFunc(script.Commands, func(c shell.Command) bool { return p.Match(c, root) })
			assert.Equal(t, slices.Contains(lines.same, line), matched, "%s on %s", source, line)
		}
	}
}

func TestWhatIsNotOneCommandIsRefused(t *testing.T) {
	for _, source := range []string{"", "...", "A=1", "make ... test", "cd web && npm test", "make test|lint", "make $T", "make 'test", "--all"} {
		_, err := exact.Parse(source)
		assert.Error(t, err, source)
	}
}

func TestDefinitionsFollowTheFolder(t *testing.T) {
	for source, want := range map[string]string{
		"make -C web test": "p/web/Makefile", "make -f ci.mk": "p/ci.mk", "npm test": "p/package.json", "./t.sh": "p/t.sh", "sh a/t.sh": "p/a/t.sh",
	} {
		p, err := exact.Parse(source)
		require.NoError(t, err)
		assert.Contains(t, p.Definitions("p"), filepath.FromSlash(want))
	}
}

func FuzzParse(f *testing.F) {
	f.Add("A=1 make -C a -j 'b c' ...")
	f.Fuzz(func(t *testing.T, source string) {
		if p, err := exact.Parse(source); err == nil {
			p.Definitions("p")
			assert.False(t, p.Match(shell.Command{Program: p.Program()}, "p"), "a command in an unknown folder never matches")
		}
	})
}
