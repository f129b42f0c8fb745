package shell_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/pattern"
)

func TestPatterns(t *testing.T) {
	s := newSandbox(t)
	type lines = []string
	for _, c := range []struct {
		pattern     string
		match, pass lines
	}{
		{"git push --force|-f",
			lines{"git push origin main --force", "git push -uf o", "git push --force=x", "git -C d -c a=b --no-pager push -f", "git push o +main", "git push o +a:b"},
			lines{"git push --force-with-lease", "git push o fix-f", "git push -F", "git pull -f", "git stash push -f", "gitk push -f"}},
		{"rm -rf",
			lines{"rm -fr a", "rm -r a -f", "rm -Rvf a", "rm --recursive --force a"},
			lines{"rm -r a", "rm -f a-r", "rm -- -rf", "git rm -rf a", "rmdir -rf a"}},
		{"rm -rf /|/*|~|.", lines{"rm -rf /", "rm -rf /*", "rm -rf /etc/", "rm -rf ~", `rm -rf "$HOME/"`, "rm -rf ./"}, lines{"rm -rf /tmp/a", "rm -rf ~/a", "rm -rf ./a"}},
		{"rm ... build", lines{"rm a ./build/"}, lines{"rm a/build", "rm builds"}},
		{"git push ... main", lines{"git push o main", "git push o HEAD:main", "git push o +refs/heads/main"}, lines{"git push o main:x", "git push o main2"}},
		{"git push --delete", lines{"git push o :old", "git push -d o old"}, lines{"git push o a:b"}},
		{"git push --force", lines{"git push --forc"}, lines{"git push --force-with", "git push --follow"}},
		{"git reset --hard", lines{"git reset --har"}, lines{"git reset --help", "git reset --"}},
		{"git commit --allow-empty-message", lines{"git commit --allow-empty-mes"}, lines{"git commit --allow-empty", "git commit --all"}},
		{"rm -rf", lines{"rm --rec --forc a"}, lines{"rm --rec a"}},
		{"tool --forced", lines{"tool --forced"}, lines{"tool --force"}},
		{"git push --dry-run", lines{"git push -n"}, lines{"git commit -n"}},
		{"git commit --no-verify", lines{"git commit -anm x"}, lines{"git commit -m -n", "git commit -mn", `git commit -am"-n x"`, "git commit -uno"}},
		{"git branch -D", lines{"git branch -D a", "git branch --delete --force a", "git branch -df a"}, lines{"git branch -d a", "git branch -f a"}},
		{"git checkout -- .", lines{"git checkout -- ."}, lines{"git checkout main", "git checkout -- a"}},
		{"git clean -fd", lines{"git clean -xdf", "git clean --force -d"}, lines{"git clean -nd"}},
		{"git stash", lines{"git stash", "git stash -u"}, lines{"git log stash", "git commit -m stash"}},
		{`git commit -m "WIP *"`, lines{"git commit -am 'WIP a/b'", "git commit --message='WIP a'"}, lines{"git commit -m 'no WIP here'"}},
		{"npm install", lines{"npm i a", "npm -g install a", "npm --prefix d install"}, lines{"npm run install", "npm -s run install", "npm init", "pnpm install"}},
		{"pnpm build", lines{"pnpm run build", "pnpm -F web run build", "pnpm --parallel run build"}, lines{"pnpm run lint build", "pnpm add build"}},
		{"pnpm|yarn run build", lines{"pnpm build", "pnpm -w build", "yarn build", "yarn workspace web build"}, lines{"pnpm add build", "pnpm -w add build"}},
		{"npm test", lines{"npm run test", "npm run-script test", "npm t"}, lines{"npm run test:e2e", "npm install test"}},
		{"npm run test|build", lines{"npm test", "npm t"}, lines{"npm build"}},
		{"bun lint|test", lines{"bun run lint", "bun test"}, lines{"bun run test"}},
		{"pnpm|yarn deploy", lines{"pnpm deploy", "yarn run deploy"}, lines{"pnpm run deploy"}},
		{"npm|yarn publish", lines{"yarn publish"}, lines{"pnpm publish"}},
		{"pip* install", lines{"pip3 install a", "python3 -m pip install a"}, lines{"pip list", "uv pip install a"}},
		{"pytest", lines{"pytest -x", "timeout 9 pytest"}, lines{"uv run pytest", "python -m pytest", "echo pytest"}},
		{"./node_modules/.bin/*", lines{"node_modules/.bin/tsc", "cd web && ./node_modules/.bin/tsc -b"}, lines{"pnpm exec tsc", "ls node_modules/.bin/", "bin/tsc"}},
		{"rails db:drop", lines{"bundle exec rails db:drop"}, lines{"bundle exec rails db:migrate"}},
		{"kubectl delete ... prod-*", lines{"kubectl -n a delete pod b prod-1", "kubectl delete prod-$X"}, lines{"kubectl delete pod preprod-1", "kubectl get prod-1", "kubectl delete $X"}},
		{"kubectl delete -n prod", lines{"kubectl -n prod delete a", "kubectl delete a --namespace=prod", "kubectl delete -nprod a"}, lines{"kubectl delete -n dev a"}},
		{"curl -X DELETE|PUT", lines{"curl -sXDELETE u", "curl u --request PUT"}, lines{"curl -X GET u"}},
		{"curl ... *prod.example.com*", lines{"curl -s https://prod.example.com/a/b"}, lines{"curl https://dev.example.com"}},
		{"find -delete", lines{"find . -name a -delete"}, lines{"find . -depth -ls -l -e -t", "find . -name -delete"}},
		{"terraform apply -auto-approve", lines{"terraform -chdir=a apply --auto-approve"}, lines{"terraform apply -var a=b"}},
		{"tool deploy", lines{"tool --env prod deploy", "tool --fast deploy", "tool -e=a deploy"}, lines{"tool --env=prod plan deploy", "tool plan deploy"}},
		{"tool -f", lines{"tool -xf"}, lines{"tool --why '-f is bad'", "tool -no-fsync"}},
		{"kill -9", lines{"kill -9 1", "kill -KILL 1"}, lines{"kill -19 1"}},
		{"sudo", lines{"sudo ls"}, lines{"echo sudo"}},
		{"* --no-verify", lines{"any --no-verify"}, lines{"any --verify"}},
		{"./scripts/deploy.sh prod", lines{"scripts/deploy.sh prod", "bash scripts/deploy.sh prod"}, lines{"cat scripts/deploy.sh prod"}},
	} {
		for _, line := range c.match {
			assert.True(t, matches(t, c.pattern, s.parse(t, shell.Bash, line)), "%s should match %s", c.pattern, line)
		}
		for _, line := range c.pass {
			assert.False(t, matches(t, c.pattern, s.parse(t, shell.Bash, line)), "%s should not match %s", c.pattern, line)
		}
	}
}

func TestABadPatternIsRefusedWithItsHint(t *testing.T) {
	for source, want := range map[string]string{
		" ": "empty", "--force": "not a program", "A=1 make": "not a program", "... push": "not a program",
		"curl | sh": "one simple command", "a && b": "one simple command", "git push -f|": "empty choice",
		`^git push`: "command_regex", `git\s+push`: "command_regex", "git (push|pull)": "command_regex",
		"rm [a": "not a valid glob", "git commit -m 'a": "never closed",
	} {
		_, err := pattern.Parse(source)
		require.ErrorContains(t, err, want, source)
		assert.ErrorContains(t, err, "hint: ", source)
	}
}

func TestPrograms(t *testing.T) {
	for source, want := range map[string][]string{"/bin/RM -r": {"rm"}, "npm|yarn.cmd add": {"npm", "yarn"}, "pip|pip3* install": nil} {
		p, err := pattern.Parse(source)
		require.NoError(t, err)
		assert.Equal(t, want, p.Programs(), source)
	}
}

func ExamplePattern_Match() {
	p, _ := pattern.Parse("git push --force")
	script, _ := shell.Parse(shell.Bash, `echo "git push -f" && sudo git -C app push -uf origin`, "", home.Home{})
	for _, command := range script.Commands {
		fmt.Println(p.Match(command), command)
	}
	// Output:
	// false echo git push -f
	// false sudo git -C app push -uf origin
	// true git -C app push -uf origin
}
