//go:build unix

package audit_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACommitHidesNothingWithReflogsOff(t *testing.T) {
	withEachClient(t, func(t *testing.T, f *fixture) {
		f.person("git config core.logAllRefUpdates false; rm -r .git/logs")
		f.person("git switch -qc old; echo BAD > src/theirs; git add .; GIT_COMMITTER_DATE=2020-01-01T00:00:00Z git commit -qm theirs; git switch -q main")
		f.person("echo BAD >> src/clean; git commit -qam mine")
		assert.Equal(t, "src/old:2", f.turn("./script", "echo BAD >> src/old; git commit -qam own"))
		assert.Empty(t, f.turn("./script", "echo more >> src/old; git commit -qa --amend -m amended"))
		assert.Empty(t, f.turn("./script", "git merge -q --no-edit old"))
		assert.Equal(t, "src/away:1", f.turn("./script", "git switch -qc side; echo BAD > src/away; git add .; git commit -qm side; git switch -q main"))
	})
}

func TestAnIgnoredFileIsJudgedByTheScopeThatNamesIt(t *testing.T) {
	withEachClient(t, func(t *testing.T, f *fixture) {
		f.approve("local", "---\nscope: local/**\nforbid: [{content: BAD, instead: No.}]\n---\n")
		f.approve("anywhere", "---\nforbid: [{content: WORSE, instead: No.}]\n---\n")
		f.person("printf 'local/\n*.mine\n' >> .gitignore; mkdir local src/build")
		assert.Equal(t, "local/a:1, src/a.mine:1", f.turn("./script", "echo BAD WORSE | tee local/a src/a.mine a.mine src/build/out"))
		assert.Empty(t, f.turn("./script", "echo more | tee -a local/a src/a.mine"))
	})
}

func TestAPathRuleNamesAnIgnoredFolderAtAnyDepth(t *testing.T) {
	f := newFixture(t)
	f.approve("vault", "---\nforbid: [{path: '**/vault/**', instead: No.}]\n---\n")
	f.person("echo vault/ >> .gitignore; mkdir -p app/vault; echo a > app/vault/a")
	assert.Equal(t, "changes app/vault/a", f.turn("./script", "echo b >> app/vault/a"))
}

func TestAnIgnoredRepositoryIsAudited(t *testing.T) {
	f := newFixture(t)
	f.person("git init -q src/build")
	assert.Equal(t, "src/build/a:1", f.turn("./script", "echo BAD > src/build/a"))
}

func TestALargeFolderOutsideGitIsAuditedToItsEnd(t *testing.T) {
	f := newFixture(t)
	f.person("rm -rf .git; mkdir src/a")
	for n := range 20_001 {
		require.NoError(t, os.Link(f.Path("src/clean"), f.Path(fmt.Sprint("src/a/", n))))
	}
	assert.Equal(t, "deletes src/locked, src/z:1", f.turn("./script", "echo BAD > src/z; rm src/locked"))
}
