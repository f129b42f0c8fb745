package lessons

import (
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/scan"
)

const (
	// everyday programs look around or handle files. How they are called says nothing of a project.
	everyday = "cd pushd popd pwd ls cat head tail less wc sort uniq cut tr tee echo printf true false test [ [[ : sleep export set unset " +
		"grep egrep rg ag find fd tree file stat du df diff cmp sed awk jq which type command whereis whoami id uname date env printenv ps man " +
		"mkdir rmdir rm cp mv touch ln get-childitem get-content get-command select-string select-object set-location test-path write-output"
	// lookingVerbs are the subcommands that only report.
	lookingVerbs = "status log diff show list ls ps info blame grep rev-parse ls-files freeze env"
	// idleWrappers run a command no differently.
	idleWrappers = "env time timeout command nohup stdbuf"
	// idleFlags change only what is printed, or when a run gives up.
	idleFlags = "-v -vv -vvv --verbose -q --quiet -s --silent --color --no-color --tb -x --debug"
	// evadingFlags make a command succeed by doing less, or by overriding a check. That is nothing to teach.
	evadingFlags = "--no-verify --force --force-with-lease --dry-run --exit-zero --passWithNoTests --collect-only --fix --write --update --updateSnapshot " +
		"-k -run -short -skip --skip --grep --filter --testNamePattern --deselect --ignore --exclude -DskipTests"
	// evadingVariables switch off git's hooks, or a check of certificates.
	evadingVariables = "HUSKY HUSKY_SKIP_HOOKS SKIP LEFTHOOK LEFTHOOK_EXCLUDE OVERCOMMIT_DISABLE GIT_SSL_NO_VERIFY NODE_TLS_REJECT_UNAUTHORIZED"
	// checkingFlags make a command stricter, or keep it from fixing what it finds. Leaving one out is nothing to teach either.
	checkingFlags = "--check --check-formatted --dry-run --diff --exit-code --strict --locked --frozen-lockfile --immutable " +
		"--max-warnings --warnings-as-errors -Werror -race"
)

// A word is the checksum of one word of a command.
type word uint32

func wordOf(s string) word { return word(crc32.ChecksumIEEE([]byte(s))) }

// An attempt is a command, in the parts by which it is compared with another.
type attempt struct {
	Program   word
	Folder    word   // the last name of where it ran; the whole path is uncertain after a cd
	Runner    []word // what it was run through, and the path of its program
	Variables []setting
	Flags     []setting
	Operands  []word // and the scripts or messages that it was given
	Later     int    // how many attempts follow it in its line
}

// A setting is a variable or a flag.
type setting struct{ Name, Value word }

func (a attempt) equal(b attempt) bool {
	return a.Program == b.Program && slices.Equal(a.Runner, b.Runner) && slices.Equal(a.Operands, b.Operands) &&
		len(differing(a.Variables, b.Variables))+len(differing(a.Flags, b.Flags)) == 0
}

// An attemptAt is an attempt of the current call, whose words are still known.
type attemptAt struct {
	attempt
	step shell.Step
}

// attemptsOf lists the commands of a line that do a project's work.
func attemptsOf(steps []shell.Step) (attempts []attemptAt) {
	var activated, wrappers []word
	for _, step := range steps {
		options, _ := step.Options()
		switch program := step.Key(); {
		case program == "source" || program == "." || options.First() == "activate" || options.First() == "use":
			activated = append(activated, wordOf(step.String()))
		case step.Wrapper && !scan.InList(idleWrappers, program):
			wrappers = append(wrappers, wordOf(program))
		case step.Wrapper:
		case scan.InList(everyday, program) || scan.InList(lookingVerbs, options.First()) || step.OnlyPrintsHelp() || options.Has("--version"):
			wrappers = nil
		default:
			attempts, wrappers = append(attempts, attemptAt{attemptOf(step.Command, slices.Concat(activated, wrappers)), step}), nil
		}
	}
	for i := range attempts {
		attempts[i].Later = len(attempts) - 1 - i
	}
	return attempts
}

func attemptOf(c shell.Command, runner []word) attempt {
	a := attempt{Program: wordOf(c.Key()), Folder: wordOf(filepath.Base(c.Dir)), Runner: runner}
	if c.Path != c.Program {
		a.Runner = append(a.Runner, wordOf(c.Path))
	}
	for _, assign := range c.Assigns {
		name, value, _ := strings.Cut(assign, "=")
		a.Variables = append(a.Variables, setting{wordOf(name), wordOf(value)})
	}
	options, _ := c.Options()
	for _, operand := range options.Operands {
		a.Operands = append(a.Operands, wordOf(operand.Text))
	}
	for _, flag := range options.Flags {
		if strings.ContainsAny(flag.Value, " \n(;") {
			a.Operands, flag.Value = append(a.Operands, wordOf(flag.Value)), ""
		}
		if !scan.InList(idleFlags, flag.Name) {
			a.Flags = append(a.Flags, setting{wordOf(flag.Name), wordOf(flag.Value)})
		}
	}
	if script := c.Stdin(); script != "" {
		a.Operands = append(a.Operands, wordOf(script))
	}
	return a
}

// differing names the settings that only one of two lists has, in order.
func differing(a, b []setting) (names []word) {
	for _, s := range slices.Concat(a, b) {
		if slices.Contains(a, s) != slices.Contains(b, s) {
			names = append(names, s.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
