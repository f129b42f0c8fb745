package argv

import (
	"strings"

	"ringi/internal/rule/shell/scan"
)

// SplitGit splits git's words into its own flags, the subcommand, and the subcommand's words.
func SplitGit(args []string) (own Options, verb string, rest []string) {
	own = Grammar{Valued: "-C -c --git-dir --work-tree --namespace --config-env", Complete: true, Ordered: true}.Parse(args)
	for _, operand := range own.Operands {
		if operand.Text != scan.Unknown {
			return Options{Flags: own.Flags}, operand.Text, args[operand.Index+1:]
		}
	}
	return Options{Flags: own.Flags}, "", nil
}

func gitOptions(args []string) (Options, Grammar) {
	own, verb, rest := SplitGit(args)
	g := GitGrammar(verb)
	o := g.Parse(rest)
	switch verb {
	case "":
		return own, g
	case "push":
		readRefspecs(&o, g)
	case "branch":
		spellForced(&o, g, "-D", "-d")
		spellForced(&o, g, "-M", "-m")
	}
	for _, f := range own.Flags {
		// Before the subcommand these mean something else than they do after it, as in `git switch -C`.
		if f.Name != "-C" && f.Name != "-c" || !scan.InList("switch commit branch", verb) {
			o.Flags = append(o.Flags, f)
		}
	}
	o.Operands = append([]Operand{{Text: verb}}, o.Operands...)
	return o, g
}

// readRefspecs adds the flags and the branch names that +main, :main and HEAD:main imply.
func readRefspecs(o *Options, g Grammar) {
	for i, operand := range o.Operands {
		spec, forced := strings.CutPrefix(operand.Text, "+")
		if forced {
			o.add(g, Flag{Name: "--force"})
		}
		if len(spec) > 1 && spec[0] == ':' {
			o.add(g, Flag{Name: "--delete"})
		}
		if i > 0 {
			target := spec[strings.LastIndexByte(spec, ':')+1:]
			o.Operands[i].Spellings = []string{spec, strings.TrimPrefix(target, "refs/heads/")}
		}
	}
}

// spellForced treats a capital flag such as -D as its lower-case form together with --force, and the reverse.
func spellForced(o *Options, g Grammar, capital, small string) {
	if o.Has(capital) || o.Has(small) && o.Has("--force") {
		o.add(g, Flag{Name: capital}, Flag{Name: small}, Flag{Name: "--force"})
	}
}

// GitGrammar returns the grammar of one of git's subcommands.
func GitGrammar(verb string) Grammar {
	g := Grammar{Complete: true, Abbreviates: !scan.InList("log show diff rev-list rev-parse", verb), Synonyms: "-f=--force -q=--quiet -v=--verbose "}
	switch verb {
	case "push":
		g.Valued = "-o --push-option --repo --receive-pack --exec"
		g.Synonyms += "-n=--dry-run -d=--delete -u=--set-upstream"
	case "commit":
		g.Valued, g.Attached = "-m -F -C -c -t --message --file --author --date --fixup --squash --template --trailer --cleanup", "-S -u"
		g.Synonyms += "-n=--no-verify -a=--all -m=--message -F=--file -s=--signoff"
	case "add", "rm", "mv":
		g.Synonyms += "-n=--dry-run -A=--all -u=--update -p=--patch"
	case "apply":
		g.Valued = "-p -C --directory --include --exclude --whitespace"
	case "clean":
		g.Valued = "-e --exclude"
		g.Synonyms += "-n=--dry-run -i=--interactive"
	case "branch", "tag":
		g.Valued = "-u -F --set-upstream-to --contains --sort --format --points-at --message"
		g.Synonyms += "-d=--delete -l=--list -r=--remotes"
		if verb == "tag" {
			g.Valued += " -m"
			g.Synonyms += " -m=--message -a=--annotate"
		} else {
			g.Synonyms += " -m=--move -a=--all"
		}
	case "checkout", "worktree":
		g.Valued = "-b -B --orphan"
	case "switch":
		g.Valued = "-c -C --create --force-create --orphan"
		g.Synonyms = "-f=--force=--discard-changes -c=--create -C=--force-create"
	case "restore":
		g.Valued = "-s --source"
		g.Synonyms += "-S=--staged -W=--worktree -s=--source"
	case "merge", "pull", "rebase":
		g.Valued = "-s -X -x --strategy --strategy-option --onto --exec --message -m"
		g.Synonyms += "-i=--interactive -r=--rebase"
	case "stash", "notes":
		g.Valued = "-m --message"
		g.Synonyms += "-u=--include-untracked -a=--all -m=--message"
	case "log", "show", "diff":
		g.Valued, g.Attached = "-n -S -G -L --grep --author --since --until --max-count --output", "-U"
	case "grep":
		g.Valued = "-e -f -m -A -B -C --max-count --max-depth --context --after-context --before-context --threads"
	case "archive":
		g.Valued, g.Synonyms = "-o --output --format --prefix --remote", "-o=--output"
	case "clone", "fetch":
		g.Valued = "-b -o -j --branch --origin --depth"
	case "config":
		g.Valued, g.Synonyms = "-f --file --type", "-f=--file -l=--list"
	case "reset", "status":
	default:
		g.Complete = false
	}
	return g
}
