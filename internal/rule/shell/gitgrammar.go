package shell

import "strings"

// gitLine splits git's words into its own flags, the subcommand, and the subcommand's words.
func gitLine(args []string) (own options, verb string, rest []string) {
	own = grammar{valued: "-C -c --git-dir --work-tree --namespace --config-env", closed: true, ordered: true}.parse(args)
	for _, operand := range own.operands {
		if operand.text != Unknown {
			return options{flags: own.flags}, operand.text, args[operand.index+1:]
		}
	}
	return options{flags: own.flags}, "", nil
}

func gitOptions(args []string) (options, grammar) {
	own, verb, rest := gitLine(args)
	g := gitGrammar(verb)
	o := g.parse(rest)
	switch verb {
	case "":
		return own, g
	case "push":
		readRefspecs(&o, g)
	case "branch":
		spellForced(&o, g, "-D", "-d")
		spellForced(&o, g, "-M", "-m")
	}
	for _, f := range own.flags {
		// Before the subcommand these mean something else than they do after it, as in `git switch -C`.
		if f.name != "-C" && f.name != "-c" || !listed("switch commit branch", verb) {
			o.flags = append(o.flags, f)
		}
	}
	o.operands = append([]operand{{text: verb}}, o.operands...)
	return o, g
}

// readRefspecs spells out what +main, :main and HEAD:main mean.
func readRefspecs(o *options, g grammar) {
	for i, operand := range o.operands {
		spec, forced := strings.CutPrefix(operand.text, "+")
		if forced {
			o.add(g, flag{name: "--force"})
		}
		if len(spec) > 1 && spec[0] == ':' {
			o.add(g, flag{name: "--delete"})
		}
		if i > 0 {
			target := spec[strings.LastIndexByte(spec, ':')+1:]
			o.operands[i].also = []string{spec, strings.TrimPrefix(target, "refs/heads/")}
		}
	}
}

// spellForced makes a capital flag equal to its small one with --force.
func spellForced(o *options, g grammar, capital, small string) {
	if o.has(capital) || o.has(small) && o.has("--force") {
		o.add(g, flag{name: capital}, flag{name: small}, flag{name: "--force"})
	}
}

func gitGrammar(verb string) grammar {
	g := grammar{closed: true, lenient: !listed("log show diff rev-list rev-parse", verb), same: "-f=--force -q=--quiet -v=--verbose "}
	switch verb {
	case "push":
		g.valued = "-o --push-option --repo --receive-pack --exec"
		g.same += "-n=--dry-run -d=--delete -u=--set-upstream"
	case "commit":
		g.valued, g.attached = "-m -F -C -c -t --message --file --author --date --fixup --squash --template --trailer --cleanup", "-S -u"
		g.same += "-n=--no-verify -a=--all -m=--message -F=--file -s=--signoff"
	case "add", "rm", "mv":
		g.same += "-n=--dry-run -A=--all -u=--update -p=--patch"
	case "apply":
		g.valued = "-p -C --directory --include --exclude --whitespace"
	case "clean":
		g.valued = "-e --exclude"
		g.same += "-n=--dry-run -i=--interactive"
	case "branch", "tag":
		g.valued = "-u -F --set-upstream-to --contains --sort --format --points-at --message"
		g.same += "-d=--delete -l=--list -r=--remotes"
		if verb == "tag" {
			g.valued += " -m"
			g.same += " -m=--message -a=--annotate"
		} else {
			g.same += " -m=--move -a=--all"
		}
	case "checkout", "worktree":
		g.valued = "-b -B --orphan"
	case "switch":
		g.valued = "-c -C --create --force-create --orphan"
		g.same = "-f=--force=--discard-changes -c=--create -C=--force-create"
	case "restore":
		g.valued = "-s --source"
		g.same += "-S=--staged -W=--worktree -s=--source"
	case "merge", "pull", "rebase":
		g.valued = "-s -X -x --strategy --strategy-option --onto --exec --message -m"
		g.same += "-i=--interactive -r=--rebase"
	case "stash", "notes":
		g.valued = "-m --message"
		g.same += "-u=--include-untracked -a=--all -m=--message"
	case "log", "show", "diff", "grep":
		g.valued = "-n -S -G -L -e --grep --author --since --until --max-count --output"
	case "clone", "fetch":
		g.valued = "-b -o -j --branch --origin --depth"
	case "config":
		g.valued, g.same = "-f --file --type", "-f=--file -l=--list"
	case "reset", "status":
	default:
		g.closed = false
	}
	return g
}
