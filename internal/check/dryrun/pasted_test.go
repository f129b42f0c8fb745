package dryrun_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/check/dryrun"
	"ringi/internal/item"
)

// Each of these still parses, so a version that was approved earlier keeps loading.
func TestPastedPunctuationIsRefusedWithItsCause(t *testing.T) {
	for keys, cause := range map[string]string{
		"command: git\u00a0push": "U+00A0", "command: git\u3000push": "U+3000", "command: git push\u200b": "U+200B",
		"command: “git push”": "mark “", "command: '`git push`'": "mark `", "command: 「git push」": "mark 「", "command: git commit -m ‘wip’": "mark ‘",
		"command: git push —force": "write -force or --force", "command: git push -f|–force": "– is not", "command: rm ーrf": "ー is not",
		"command: $ git push": "prompt", "command: '% git push'": "prompt", "command: 'git push, git pull'": "a list", `command: '"git push"'`: "one word",
		"command: ｇｉｔ push": "full-width", "command: git push｜pull": "write |", "command: git push, unless: git push —dry-run": "hyphen",
		`content: ‘console\.log\(’`: "mark ‘", "content: DROP\u00a0TABLE": "U+00A0", `command_regex: 'push\s+—force'`: "hyphen",
		`command_regex: $ make`: "prompt", `command_line: '\$ make'`: "prompt", "tool: “WebFetch”": "mark “",
		"command: git push, branch: “main”": "mark “", "command: PS> git push": "prompt", "command: me@mac:~$ git push": "prompt", "command: git push。": "mark 。",
		"path: “db/**”": "mark “", "path: db/＊＊": "write *", "path: 'db/**, gen/**'": "a list",
	} {
		err := dryrun.Vet(forbidding(t, keys, ""))
		require.ErrorContains(t, err, "tried.md:4: ", keys)
		require.ErrorContains(t, err, cause, keys)
	}
	require.ErrorContains(t, dryrun.Vet(parseRule(t, "title: a\nscope: ‘src/**’")), "tried.md:3: ")
	assert.ErrorContains(t, dryrun.Vet(forbidding(t, "command: git push —force", "deny: git push —force")), "hyphen", "the example was pasted too")
}

func TestPunctuationThatIsMeantPasses(t *testing.T) {
	for keys, examples := range map[string]string{
		`content: '[“”]'`: "", `content: —`: "", "content: '[\u3000]'": "", `content: '「.*」'`: "", `content: '\$ '`: "", `content: “quoted”`: "deny: a “quoted” b",
		`command: "echo '“a”'"`: "", "command: rm データー": "", "command: rm -r $HOME": "", "command: 'cut -d ,'": "", "command: 'git {push,pull}'": "",
		"path: 契約\u3000書類（旧）/**": "", "path: '{*.a,*.b}'": "", "path: 'Smith, J/**'": "", "path: 「重要」資料/**": "",
	} {
		assert.NoError(t, dryrun.Vet(forbidding(t, keys, examples)), keys)
	}
}

func TestATextThatWasNotMeantIsRefused(t *testing.T) {
	const constraint = "forbid:\n  - command: git push\n    instead: Ask.\n"
	for body, want := range map[string]string{
		"Why.\n" + constraint:                        "a.md:5: forbid: stands below",
		"forbid: [{command: rm, instead: Ask.}]\n":   "a.md:4: forbid: stands below",
		"<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> c\n":   "a.md:4: this line marks a merge conflict",
		"```yaml\n" + constraint + "```\n":           "",
		"Forbid: any use of eval.\n":                 "",
		"Heading\n=======\n```\n<<<<<<< HEAD\n```\n": "",
	} {
		it, err := item.Parse(item.Rule, "a", "a.md", []byte("---\ntitle: A\n---\n"+body))
		require.NoError(t, err)
		if err := dryrun.Vet(it); want == "" {
			assert.NoError(t, err, body)
		} else {
			assert.ErrorContains(t, err, want)
		}
	}
	_, err := item.Parse(item.Rule, "a", "a.md", []byte("---\n<<<<<<< HEAD\ntitle: A\n=======\ntitle: B\n>>>>>>> c\n---\n"))
	assert.ErrorContains(t, err, "a.md:2: this line marks a merge conflict")
}
