package delivery

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

func scopedFixture(t *testing.T) fixture {
	t.Helper()
	w := newFixture(t)
	w.approve(w.rule("a", `["src/api/**", "!**/*.test.ts", "!src/api/gen/**"]`), w.rule("b", `"**/*.{sql,prisma}"`), w.rule("c", "Makefile"),
		w.rule("d", "資料/**"), w.rule("e", "packages/*/lib/**/*.ts"), w.rule("f", `"**/*.js"`), w.rule("g", "test/**"))
	for _, file := range []string{"src/api/users.ts", "db/1.sql", "Makefile", "test/run.sh", "資料/見積.md"} {
		w.Write(file, "x\n")
	}
	return w
}

func arrived(context string) string {
	var ids []string
	for _, match := range regexp.MustCompile(`Text of (\w+)`).FindAllStringSubmatch(context, -1) {
		ids = append(ids, match[1])
	}
	slices.Sort(ids)
	return strings.Join(ids, "")
}

func TestPathsThatAPromptNames(t *testing.T) {
	w := scopedFixture(t)
	for n, c := range [][2]string{
		{"Fix src/api/users.ts.", "a"}, {"see @src/api/new.ts:12:3, then", "a"}, {"(./src/api/users.ts#L4)", "a"},
		{"[users](src/api/users.ts)", "a"}, {"open " + w.Path("src/api/users.ts"), "a"}, {`src\api\users.ts`, "a"},
		{"src/api/users.tsを直して", "a"}, {"ここのsrc/apiの中を見て", "a"}, {"ｓｒｃ／ａｐｉ／ｕｓｅｒｓ．ｔｓ", "a"},
		{"tidy `src/api/`", "a"}, {"all of src/api/**", "a"}, {"資料/見積.mdを開いて", "d"}, {"資料/の中", "d"},
		{"write schema.prisma and the Makefile", "bc"}, {"in packages/ui/lib", "e"}, {"edit app.js", "f"},
		{"src/api/users.test.ts", ""}, {"src/api/gen/", ""}, {"src/apiary/a.ts", ""}, {"look in src/", ""}, {"packages/ui/docs", ""},
		{"https://example.com/src/api/a.js", ""}, {"/elsewhere/src/api/a.ts ../src/api/a.ts", ""}, {"test it on Node.js 22.1, e.g. and/or", ""},
	} {
		assert.Equal(t, c[1], arrived(w.conversation(fmt.Sprint(n)).ask(c[0])), c[0])
	}
	assert.Equal(t, "a", arrived(w.conversation("near").with(fields{"cwd": w.Path("src")}).ask("api/users.ts")))
}

func TestCaseCountsOnlyWhereItDoesForTheGuard(t *testing.T) {
	w := newFixture(t)
	w.approve(w.rule("a", `["src/Api/**", "!**/*.test.ts"]`), w.rule("b", "Makefile"))
	if !w.Project().IgnoresCase() {
		assert.Empty(t, arrived(w.conversation("exact").read("SRC/api/users.ts")))
		assert.Equal(t, "a", arrived(w.conversation("exact").read("src/Api/users.ts")))
		if err := os.Symlink(".git", w.Path(".GIT")); err != nil { // as on a disk that ignores case
			t.Skip("no symlinks here:", err)
		}
	}
	for file, want := range map[string]string{"SRC/api/users.ts": "a", "src/Api/users.Test.ts": "", "makefile": "b"} {
		assert.Equal(t, want, arrived(w.conversation(filepath.Base(file)).read(file)), file)
	}
}

func TestAPathWithASpaceInIt(t *testing.T) {
	w := newFixture(t)
	w.approve(w.rule("a", `"Sales Team/*.xlsx"`))
	w.Write("Sales Team/third quarter.xlsx", "x")
	for n, prompt := range []string{
		`open "%s" now`, "it's in '%s', isn't it", "see `%s`", "“%s”", "「%s」を開いて", `"` + w.Root + `/%s"`,
	} {
		assert.Equal(t, "a", arrived(w.conversation(fmt.Sprint(n)).ask(strings.Replace(prompt, "%s", "Sales Team/third quarter.xlsx", 1))), prompt)
	}
	assert.Equal(t, "a", arrived(w.conversation("dropped").ask(`open Sales\ Team/third\ quarter.xlsx please`)))
	assert.Empty(t, event{hookio.Invocation{Home: w.Home}, w.Project()}.spacedPaths("run `cat a/b.txt`"))
}

func TestFilesThatACommandTouches(t *testing.T) {
	w := scopedFixture(t)
	for n, c := range [][2]string{
		{"cat src/api/users.ts", "a"}, {"cd src/api && sed -i s/a/b/ users.ts", "a"}, {"echo x > db/2.sql", "b"},
		{"rm src/api/gone.ts", "a"}, {"mv db/0.sql src/api/users.ts", "ab"}, {"grep -rn x src/api | head", "a"},
		{"npx prettier --write src/api/users.ts", "a"}, {"./test/run.sh", "g"}, {"go test ./src/api/...", "a"}, {"wc -l db/*.sql", "b"},
		{"echo src/api/users.ts", ""}, {"git commit -m 'fix src/api/users.ts'", ""}, {"npm test", ""}, {"cat 'unclosed", ""},
	} {
		assert.Equal(t, c[1], arrived(w.conversation(fmt.Sprint(n)).use("Bash", fields{"command": c[0]})), c[0])
	}
	moved := w.conversation("moved").with(fields{"cwd": w.Path("src")})
	assert.Equal(t, "a", arrived(moved.use("Bash", fields{"command": "cd src && cat api/users.ts"})))
}

func TestFilesThatOtherToolsTouch(t *testing.T) {
	w := scopedFixture(t)
	changed := fields{"bashEditDiff": fields{"files": []fields{{"filePath": w.Path("src/api/users.ts")}}}}
	for n, event := range []fields{
		{"tool_name": "NotebookEdit", "tool_input": fields{"notebook_path": w.Path("src/api/a.ipynb")}},
		{"tool_name": "Grep", "tool_input": fields{"pattern": "db/1.sql", "path": "src/api"}},
		{"tool_name": "mcp__files__read_many", "tool_input": fields{"paths": []string{"README.md", "src/api/users.ts"}}},
		{"tool_name": "Write", "tool_input": fields{"file_path": w.Path("src/api/a.ts"), "content": "db/1.sql"}},
		{"tool_name": "Bash", "tool_input": fields{"command": "make fmt"}, "tool_response": changed},
	} {
		assert.Equal(t, "a", arrived(w.conversation(fmt.Sprint(n)).send(host.PostToolUse, event)), event)
	}
	failed := fields{"tool_name": "Bash", "tool_input": fields{"command": "grep nothing db/1.sql"}}
	assert.Equal(t, "b", arrived(w.conversation("failed").send(host.PostToolUseFailure, failed)))

	if os.Symlink(w.Path("src/api"), w.Path("link")) == nil {
		assert.Equal(t, "a", arrived(w.conversation("link").read("link/users.ts")))
	}
}

func FuzzPathWords(f *testing.F) {
	f.Add("see [a](src/a.ts:3) と 資料/見積.mdを C:\\x\\y.go")
	f.Fuzz(func(t *testing.T, prompt string) {
		words := pathWords(prompt)
		require.LessOrEqual(t, len(words), mostPlaces)
		assert.NotContains(t, words, "")
	})
}
