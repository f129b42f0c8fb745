package argv

import (
	"strings"

	"ringi/internal/rule/shell/scan"
)

// The flags of package managers, which take them before a subcommand as well as after it.
const (
	nodeFlags = "-C -F -w --prefix --dir --cwd --filter --filter-prod --workspace --registry --loglevel --cache --userconfig --reporter " +
		"--workspace-concurrency --resume-from"
	pythonFlags = "-p -P --python --package --project --directory --with --with-editable --with-requirements --extra --no-extra --group " +
		"--no-group --only-group --env-file --index --index-url --default-index --extra-index-url --find-links --config-file --cache-dir --color"
	chdirFlags     = "-C --dir --cwd --directory"
	workspaceFlags = "-F -r -w --filter --filter-prod --recursive --workspace --workspaces --workspace-root"
)

// A Wrapper is a program that runs the rest of its words as a command.
type Wrapper struct {
	Valued      string // its flags that take a value
	After       string // if set, the command is what follows one of these words
	AddsNames   bool   // it appends file names that are not known, or puts them in place of {}
	OwnOperands int    // how many operands are its own
	Chdir       string // flags that name the folder to run in
	Elsewhere   string // flags with which it runs in a folder that only the project's settings tell
	Script      string // flags whose value is a script for a shell
	NoRun       string // flags with which it runs nothing
	Joins       bool   // it gives its words to a shell, joined by spaces
	Fetches     bool   // the program is a package, which may carry @version
	Managed     bool   // it runs the command in a project's own environment, as `uv run` does
}

// WrapperOf looks up a program, or a program and its subcommand such as "uv run".
func WrapperOf(program string) (Wrapper, bool) {
	switch program {
	case "sudo", "doas", "gsudo", "pkexec":
		return Wrapper{
			Valued: "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir --chroot --role --type --close-from --command-timeout",
			Chdir:  "-D --chdir", NoRun: "-l -v -K --list",
		}, true
	case "env":
		return Wrapper{Valued: "-a -u -C -S -P --argv0 --unset --chdir --split-string", Chdir: "-C --chdir", Script: "-S --split-string"}, true
	case "command":
		return Wrapper{NoRun: "-v -V"}, true
	case "exec":
		return Wrapper{Valued: "-a"}, true
	case "time", "gtime":
		return Wrapper{Valued: "-f -o --format --output"}, true
	case "timeout", "gtimeout":
		return Wrapper{Valued: "-s -k --signal --kill-after", OwnOperands: 1}, true
	case "nice", "ionice":
		return Wrapper{Valued: "-n -c --adjustment --class --classdata"}, true
	case "stdbuf":
		return Wrapper{Valued: "-i -o -e --input --output --error"}, true
	case "caffeinate":
		return Wrapper{Valued: "-t -w"}, true
	case "strace", "ltrace":
		return Wrapper{Valued: "-a -e -o -p -s -u -E -P --output"}, true
	case "xvfb-run":
		return Wrapper{Valued: "-n -s -e -f -p -w --server-num --server-args --error-file --auth-file --wait"}, true
	case "taskset", "chrt", "chroot":
		return Wrapper{OwnOperands: 1}, true
	case "flock":
		return Wrapper{Valued: "-w -E -c --timeout --wait --conflict-exit-code --command", OwnOperands: 1, Script: "-c --command"}, true
	case "script":
		return Wrapper{Valued: "-c -m -O -T -I -B -E --command --log-out --log-in --log-io --log-timing --echo", OwnOperands: 1, Script: "-c --command"}, true
	case "su", "runuser", "sg":
		return Wrapper{Valued: "-c -s -g -G -u -w --command --shell --group --user", Script: "-c --command"}, true
	case "watch":
		return Wrapper{Valued: "-n -q --interval --equexit", Joins: true}, true
	case "wsl":
		return Wrapper{Valued: "-d -u --distribution --user --cd", Joins: true, NoRun: "-l --list"}, true
	case "builtin", "nohup", "setsid", "unbuffer", "chronic", "busybox", "noglob", "nocorrect", "winpty", "unshare", "fakeroot", "cross-env",
		"corepack", "asdf exec", "pyenv exec", "rbenv exec", "nodenv exec", "rtk proxy":
		return Wrapper{}, true
	case "rtk err", "rtk test", "rtk summary":
		return Wrapper{Joins: true}, true
	case "devbox run", "pixi run":
		return Wrapper{Valued: "-c -e --config --env --env-file --environment --manifest-path"}, true
	case "npx", "pnpx", "bunx", "uvx", "npm exec", "npm x", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "bun x", "pipx run":
		return Wrapper{Valued: nodeFlags + " " + pythonFlags + " -c --call --from --spec", Script: "-c --call", Chdir: chdirFlags, Elsewhere: workspaceFlags, Fetches: true}, true
	case "uv run", "poetry run", "pipenv run", "pdm run", "hatch run", "bundle exec", "conda run", "mamba run", "micromamba run":
		return Wrapper{Valued: pythonFlags + " -n --name --prefix --cwd --gemfile", Chdir: chdirFlags, Managed: true}, true
	case "screen":
		return Wrapper{Valued: "-S -c -T -p", NoRun: "-X -r"}, true
	case "dotenv", "op run", "doppler run":
		return Wrapper{Valued: "-e -f -p -c -v --env-file --project --config --account --token"}, true
	case "direnv exec", "git bisect", "nvm exec":
		return Wrapper{OwnOperands: 1}, true
	case "volta run", "fnm exec":
		return Wrapper{Valued: "--node --npm --pnpm --yarn --using"}, true
	case "arch", "xcrun":
		return Wrapper{Valued: "--sdk --toolchain", NoRun: "--find"}, true
	case "mise exec", "mise x", "aws-vault exec", "infisical run":
		return Wrapper{After: "--"}, true
	case "nix develop", "nix shell":
		return Wrapper{After: "-c --command"}, true
	case "nix-shell":
		return Wrapper{After: "--run --command", Joins: true}, true
	case "fd", "fdfind":
		return Wrapper{After: "-x -X --exec --exec-batch", AddsNames: true}, true
	case "entr":
		return Wrapper{Joins: true}, true
	}
	return Wrapper{}, false
}

// runners are the programs that have a subcommand in [WrapperOf].
const runners = "npm pnpm yarn bun pipx uv poetry pipenv pdm hatch bundle conda mamba micromamba asdf pyenv rbenv nodenv devbox pixi " +
	"op doppler direnv git nvm volta fnm mise aws-vault infisical nix rtk"

// A Run is a use of a subcommand that runs another command, such as `pnpm --filter web exec`.
type Run struct {
	Wrapper
	Before Options // the flags before the subcommand
	Next   int     // the index of the word after it
}

// RunOf finds such a subcommand among a program's arguments.
func RunOf(program string, args []string) (Run, bool) {
	if len(args) < 2 || !scan.InList(runners, program) {
		return Run{}, false
	}
	switch pair := program + " " + args[0]; {
	case pair == "uv tool" && args[1] == "run":
		w, _ := WrapperOf("uvx")
		return Run{Wrapper: w, Next: 2}, true
	case pair == "yarn workspace":
		run, ok := RunOf(program, args[2:])
		run.Before.Flags, run.Next = append(run.Before.Flags, Flag{Name: "--workspace"}), run.Next+2
		return run, ok
	}
	// Any word that follows a flag may be its value, so the flags of each program need not be known.
	for i, word := range args[:len(args)-1] {
		if w, ok := WrapperOf(program + " " + word); ok {
			return Run{w, Grammar{Valued: chdirFlags}.Parse(args[:i]), i + 1}, true
		}
		if !isFlag(word) && (i == 0 || !isFlag(args[i-1]) || strings.Contains(args[i-1], "=") || scan.InList(GrammarOf(program).Switches, args[i-1])) {
			return directRun(program, args, i)
		}
	}
	return Run{}, false
}

// directRun reads `pnpm prisma migrate`: these managers run a package's program in place of a subcommand that they lack.
func directRun(program string, args []string, at int) (Run, bool) {
	if !mayBeTool(program, args[at]) || strings.ContainsAny(args[at], ":./") {
		return Run{}, false
	}
	return Run{Wrapper{Chdir: chdirFlags, Elsewhere: workspaceFlags}, Grammar{Valued: chdirFlags}.Parse(args[:at]), at}, true
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }
