package argv

// A Wrapper is a program that runs the rest of its words as a command.
type Wrapper struct {
	Valued      string // its flags that take a value
	After       string // if set, the command is what follows one of these words
	AddsNames   bool   // it appends file names that are not known, or puts them in place of {}
	OwnOperands int    // how many operands are its own
	Chdir       string // flags that name the folder to run in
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
		return Wrapper{Valued: "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir", Chdir: "-D --chdir", NoRun: "-l -v -K --list"}, true
	case "env":
		return Wrapper{Valued: "-u -C -S -P --unset --chdir --split-string", Chdir: "-C --chdir", Script: "-S --split-string"}, true
	case "command":
		return Wrapper{NoRun: "-v -V"}, true
	case "exec":
		return Wrapper{Valued: "-a"}, true
	case "time", "gtime":
		return Wrapper{Valued: "-f -o --format --output"}, true
	case "timeout", "gtimeout":
		return Wrapper{Valued: "-s -k --signal --kill-after", OwnOperands: 1}, true
	case "nice", "ionice":
		return Wrapper{Valued: "-n -c --adjustment --class"}, true
	case "stdbuf":
		return Wrapper{Valued: "-i -o -e"}, true
	case "caffeinate":
		return Wrapper{Valued: "-t -w"}, true
	case "strace", "ltrace":
		return Wrapper{Valued: "-e -o -p -s -u"}, true
	case "xvfb-run":
		return Wrapper{Valued: "-n -s -e -f"}, true
	case "taskset", "chrt", "chroot":
		return Wrapper{OwnOperands: 1}, true
	case "flock":
		return Wrapper{Valued: "-w -E -c --timeout --command", OwnOperands: 1, Script: "-c --command"}, true
	case "script":
		return Wrapper{Valued: "-c -O -T -I -B -E --command", OwnOperands: 1, Script: "-c --command"}, true
	case "su", "runuser", "sg":
		return Wrapper{Valued: "-c -s -g -u --command --shell", Script: "-c --command"}, true
	case "watch":
		return Wrapper{Valued: "-n --interval", Joins: true}, true
	case "wsl":
		return Wrapper{Valued: "-d -u --distribution --user --cd", Joins: true, NoRun: "-l --list"}, true
	case "builtin", "nohup", "setsid", "unbuffer", "chronic", "busybox", "noglob", "nocorrect", "winpty", "unshare", "fakeroot", "cross-env",
		"corepack", "asdf exec", "pyenv exec", "rbenv exec", "nodenv exec", "devbox run", "pixi run":
		return Wrapper{}, true
	case "npx", "pnpx", "bunx", "uvx", "npm exec", "npm x", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "bun x", "pipx run":
		return Wrapper{Valued: "-p -c --package --call --from --with --python --spec", Script: "-c --call", Fetches: true}, true
	case "uv run", "poetry run", "pipenv run", "pdm run", "hatch run", "bundle exec", "conda run":
		return Wrapper{Valued: "-p -n --python --with --project --directory --extra --group --env-file --package --name", Chdir: "--directory", Managed: true}, true
	case "screen":
		return Wrapper{Valued: "-S -c -T -p", NoRun: "-X -r"}, true
	case "dotenv", "op run", "doppler run":
		return Wrapper{Valued: "-e -p -c --env-file --project --config"}, true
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
