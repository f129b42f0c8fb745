package argv

import (
	"slices"

	"ringi/internal/rule/shell/scan"
)

// The subcommands of the package managers that take any other word for a script or for a package's program.
const (
	sharedVerbs = "add audit create exec help i info init install link list login logout ls outdated patch publish remove rm run run-script " +
		"un uninstall unlink up update upgrade why"
	pnpmVerbs = "access adduser approve-builds bin bugs c cache cat-file cat-index ci completion config dedupe deploy deprecate dist-tag dlx docs doctor " +
		"env fetch find-hash get ignored-builds import install-test it la licenses ll ln m multi owner pack patch-commit patch-remove ping prune rb " +
		"rebuild recursive root search self-update server set setup show store token unpublish v version view whoami"
	yarnVerbs = "access autoclean bin cache check config constraints dedupe dlx explain generate-lock-entry global import licenses npm owner pack " +
		"patch-commit plugin policies rebuild search set stage tag team unplug upgrade-interactive version versions workspace workspaces"
	bunVerbs = "a build c ci completions patch-commit pm repl test x"
)

// IsOwnVerb reports whether a word is a subcommand that pnpm, yarn or bun carries out itself.
func IsOwnVerb(program, word string) bool {
	switch program {
	case "pnpm":
		return scan.InList(sharedVerbs, word) || scan.InList(pnpmVerbs, word)
	case "yarn":
		return scan.InList(sharedVerbs, word) || scan.InList(yarnVerbs, word)
	case "bun":
		return scan.InList(sharedVerbs, word) || scan.InList(bunVerbs, word)
	}
	return false
}

// NeedsNoRun reports whether `PROGRAM WORD` means `PROGRAM run WORD`.
func NeedsNoRun(program, word string) bool {
	switch program {
	case "npm":
		return scan.InList("test t tst start stop restart", word)
	case "pnpm", "yarn", "bun":
		return word != "" && !isFlag(word) && scan.IsKnown(word) && !IsOwnVerb(program, word)
	}
	return false
}

// mayBeTool reports whether the word after pnpm, yarn or bun may be a package's program. Most packages have scripts of the names left out.
func mayBeTool(program, word string) bool {
	return program != "npm" && NeedsNoRun(program, word) && !scan.InList("build deploy dev lint setup start t test", word)
}

// WithOptionalRun returns a package manager's operands with an optional `run` before a script that needs none,
// whether or not it was typed. So `pnpm build` and `pnpm run build` give the same operands.
func WithOptionalRun(program string, operands []Operand) []Operand {
	if !scan.InList("npm pnpm yarn bun", program) {
		return operands
	}
	operands = slices.Clone(operands)
	if program == "yarn" && len(operands) > 2 && (operands[0].Text == "workspace" || operands[0].Text == "workspaces" && operands[1].Text == "foreach") {
		operands[0].Optional, operands[1].Optional = true, true
		return slices.Concat(operands[:2], WithOptionalRun(program, operands[2:]))
	}
	// The subcommand is the first operand, or follows those that may be a flag's value.
	leading := operands
	if sure := slices.IndexFunc(operands, func(o Operand) bool { return !o.Optional }); sure >= 0 {
		leading = operands[:sure+1]
	}
	if at := slices.IndexFunc(leading, func(o Operand) bool { return scan.InList("run run-script", o.Text) }); at >= 0 {
		if at+1 < len(operands) && NeedsNoRun(program, operands[at+1].Text) {
			operands[at].Optional = true
		}
		return operands
	}
	if slices.ContainsFunc(leading, func(o Operand) bool { return IsOwnVerb(program, o.Text) }) {
		return operands
	}
	if at := slices.IndexFunc(leading, func(o Operand) bool { return NeedsNoRun(program, o.Text) }); at >= 0 {
		return slices.Insert(operands, at, Operand{Text: "run", Spellings: []string{"run-script"}, Optional: true})
	}
	return operands
}
