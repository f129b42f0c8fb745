package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A wrapper is a program that runs the rest of its words as a command.
type wrapper struct {
	valued  string // its flags that take a value
	after   string // if set, the command is what follows one of these words
	feeds   bool   // it adds names that are not known, or puts them in the place of {}
	own     int    // how many operands are its own
	chdir   string // flags that name the folder to run in
	script  string // flags whose value is a script for a shell
	inert   string // flags with which it runs nothing
	joins   bool   // it gives its words to a shell, joined by spaces
	fetches bool   // the program is a package, which may carry @version
	managed bool
}

func wrapperOf(program string) (wrapper, bool) {
	switch program {
	case "sudo", "doas", "gsudo", "pkexec":
		return wrapper{valued: "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir", chdir: "-D --chdir", inert: "-l -v -K --list"}, true
	case "env":
		return wrapper{valued: "-u -C -S -P --unset --chdir --split-string", chdir: "-C --chdir", script: "-S --split-string"}, true
	case "command":
		return wrapper{inert: "-v -V"}, true
	case "exec":
		return wrapper{valued: "-a"}, true
	case "time", "gtime":
		return wrapper{valued: "-f -o --format --output"}, true
	case "timeout", "gtimeout":
		return wrapper{valued: "-s -k --signal --kill-after", own: 1}, true
	case "nice", "ionice":
		return wrapper{valued: "-n -c --adjustment --class"}, true
	case "stdbuf":
		return wrapper{valued: "-i -o -e"}, true
	case "caffeinate":
		return wrapper{valued: "-t -w"}, true
	case "strace", "ltrace":
		return wrapper{valued: "-e -o -p -s -u"}, true
	case "xvfb-run":
		return wrapper{valued: "-n -s -e -f"}, true
	case "taskset", "chrt", "chroot":
		return wrapper{own: 1}, true
	case "flock":
		return wrapper{valued: "-w -E -c --timeout --command", own: 1, script: "-c --command"}, true
	case "script":
		return wrapper{valued: "-c -O -T -I -B -E --command", own: 1, script: "-c --command"}, true
	case "su", "runuser", "sg":
		return wrapper{valued: "-c -s -g -u --command --shell", script: "-c --command"}, true
	case "watch":
		return wrapper{valued: "-n --interval", joins: true}, true
	case "wsl":
		return wrapper{valued: "-d -u --distribution --user --cd", joins: true, inert: "-l --list"}, true
	case "builtin", "nohup", "setsid", "unbuffer", "chronic", "busybox", "noglob", "nocorrect", "winpty", "unshare", "fakeroot", "cross-env",
		"corepack", "asdf exec", "pyenv exec", "rbenv exec", "nodenv exec", "devbox run", "pixi run":
		return wrapper{}, true
	case "npx", "pnpx", "bunx", "uvx", "npm exec", "npm x", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "bun x", "pipx run":
		return wrapper{valued: "-p -c --package --call --from --with --python --spec", script: "-c --call", fetches: true}, true
	case "uv run", "poetry run", "pipenv run", "pdm run", "hatch run", "bundle exec", "conda run":
		return wrapper{valued: "-p -n --python --with --project --directory --extra --group --env-file --package --name", chdir: "--directory", managed: true}, true
	case "screen":
		return wrapper{valued: "-S -c -T -p", inert: "-X -r"}, true
	case "dotenv", "op run", "doppler run":
		return wrapper{valued: "-e -p -c --env-file --project --config"}, true
	case "direnv exec", "git bisect", "nvm exec":
		return wrapper{own: 1}, true
	case "volta run", "fnm exec":
		return wrapper{valued: "--node --npm --pnpm --yarn --using"}, true
	case "arch", "xcrun":
		return wrapper{valued: "--sdk --toolchain", inert: "--find"}, true
	case "mise exec", "mise x", "aws-vault exec", "infisical run":
		return wrapper{after: "--"}, true
	case "nix develop", "nix shell":
		return wrapper{after: "-c --command"}, true
	case "nix-shell":
		return wrapper{after: "--run --command", joins: true}, true
	case "fd", "fdfind":
		return wrapper{after: "-x -X --exec --exec-batch", feeds: true}, true
	case "entr":
		return wrapper{joins: true}, true
	}
	return wrapper{}, false
}

// unwrap reads what a wrapper or a shell would run.
func (c call) unwrap() (content, bool) {
	program := c.program()
	if w, ok := wrapperOf(program); ok {
		return c.through(w, c.words[1:]), true
	}
	if len(c.words) > 2 {
		if w, ok := wrapperOf(program + " " + c.words[1].text); ok {
			c.unforeseen() // a runner may install things
			return c.through(w, c.words[2:]), true
		}
		if c.words[1].text == "-m" && listed("python py", strings.TrimRight(program, digits+".")) {
			c.managed = true
			return concat(c.with(c.words[2:]).run(), c.unforeseen()), true
		}
	}
	switch program {
	case "bash", "sh", "zsh", "dash", "ksh", "ash", "mksh":
		return c.shell(), true
	case "fish", "csh", "tcsh", "concurrently":
		return c.foreignScripts(), true
	case "eval":
		return c.bash(strings.Join(c.args(), " "), c.stdin), true
	case "source", ".":
		return c.sourceFile(), true
	case "trap":
		if o := c.parse(); len(o.operands) > 1 {
			c.subshell().bash(o.first(), content{})
		}
		return content{}, true
	case "at", "batch":
		return c.shellOn(c.newShell(nil), c.stdin), true
	case "xargs":
		return c.xargs(), true
	case "parallel":
		return c.parallel(), true
	case "tmux":
		return c.tmux(), true
	case "pwsh", "powershell":
		return c.pwsh(), true
	case "cmd":
		return c.cmd(), true
	}
	return content{}, false
}

func (c call) through(w wrapper, words []word) content {
	if w.after != "" {
		return c.after(w, words)
	}
	texts := textsOf(words)
	g := grammar{valued: w.valued, closed: true, ordered: true}
	o := g.parse(texts)
	rest := words[len(words)-len(o.operands):]
	if w.own > 0 && len(rest) > 0 || c.program() == "su" || c.program() == "sg" {
		// Their flags may follow their own operands, as in `su root -c …`.
		skip := min(max(w.own, 1), len(rest))
		if len(rest) > 1 && rest[0].text == "-" {
			skip++
		}
		more := g.parse(textsOf(rest[skip:]))
		o.flags, rest = append(o.flags, more.flags...), rest[len(rest)-len(more.operands):]
	}
	if o.has(w.chdir) {
		c = c.in(o.value(w.chdir))
	}
	c.managed = c.managed || w.managed
	rest = c.takeAssigns(rest)
	switch {
	case o.has(w.inert):
		return located(textsOf(rest))
	case o.has(w.script) || w.joins:
		return c.newShell(nil).bash(strings.Join(append(o.values(w.script), textsOf(rest)...), " "), c.stdin)
	case len(rest) == 0 && (listed("su script", c.program()) || listed("sudo doas", c.program()) && o.has("-s -i")):
		return c.shellOn(c.newShell(nil), c.stdin)
	case len(rest) > 0 && w.fetches:
		c.unforeseen()
		if at := strings.LastIndexByte(rest[0].text, '@'); at > 0 {
			rest = slices.Concat(plainWords(rest[0].text[:at]), rest[1:])
		}
	}
	return c.with(rest).run()
}

// after reads the command that follows a wrapper's own mark.
func (c call) after(w wrapper, words []word) content {
	mark := slices.IndexFunc(words, func(arg word) bool { return listed(w.after, arg.text) })
	rest := words[mark+1:]
	switch {
	case mark < 0 && w.feeds:
		return unknownText()
	case mark < 0:
		return c.unforeseen()
	case w.joins:
		return c.newShell(nil).bash(strings.Join(textsOf(rest), " "), c.stdin)
	case w.feeds:
		rest = filledIn(filledIn(rest, "{}", Unknown), "", Unknown)
	}
	return c.with(rest).run()
}

// takeAssigns takes the NAME=value words that env and sudo allow before a command.
func (c *call) takeAssigns(words []word) []word {
	for len(words) > 0 {
		name, _, assigns := strings.Cut(words[0].text, "=")
		if assigns && syntax.ValidName(name) {
			c.assigns = append(slices.Clip(c.assigns), words[0].text)
		} else if words[0].text != "-" {
			break
		}
		words = words[1:]
	}
	return words
}

// located is what `which` prints: the folder is unknown, but the name is not.
func located(names []string) content {
	if len(names) != 1 {
		return unknownText()
	}
	return literal(Unknown + "/" + names[0] + "\n")
}
