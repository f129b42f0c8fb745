package exact

import (
	"slices"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
)

// A spelling is a command's arguments in the one form that all their equal spellings share.
type spelling struct {
	dir     string   // where it does its work
	targets []string // of make, where more of them do no harm
	words   []string // all the rest
}

func spell(program, dir string, args []string) spelling {
	s := spelling{dir: dir}
	switch program {
	case "make", "gmake":
		s.readMake(s.takeFolder(args, "-C --directory"))
	case "npm":
		s.words = packageScript(program, s.takeFolder(args, "--prefix -C"))
	case "pnpm":
		s.words = packageScript(program, s.takeFolder(args, "-C --dir"))
	case "yarn", "bun":
		s.words = packageScript(program, s.takeFolder(args, "--cwd"))
	case "go":
		s.words = s.takeFolder(args, "-C")
	default:
		s.words = args
	}
	return s
}

// takeFolder follows the flags that name the folder to work in, and returns the other words.
func (s *spelling) takeFolder(args []string, flags string) (rest []string) {
	for i := 0; i < len(args); i++ {
		name, value, attached := strings.Cut(args[i], "=")
		switch {
		case args[i] == "--":
			return append(rest, args[i:]...)
		case attached && scan.InList(flags, name):
			s.dir = project.Absolute(s.dir, value)
		case scan.InList(flags, args[i]) && i+1 < len(args):
			i++
			s.dir = project.Absolute(s.dir, args[i])
		case strings.HasPrefix(args[i], "-C") && len(args[i]) > 2 && scan.InList(flags, "-C"):
			s.dir = project.Absolute(s.dir, args[i][2:])
		default:
			rest = append(rest, args[i])
		}
	}
	return rest
}

// harmlessMakeFlags change neither what make runs nor what its status means.
const harmlessMakeFlags = "-s --silent --quiet -k --keep-going -B --always-make -w --print-directory --no-print-directory"

func (s *spelling) readMake(args []string) {
	for i := 0; i < len(args); i++ {
		switch word, hasNext := args[i], i+1 < len(args); {
		case scan.InList(harmlessMakeFlags, word):
		case word == "-j" || word == "--jobs":
			if hasNext && isCount(args[i+1]) {
				i++
			}
		case isCount(strings.TrimPrefix(strings.TrimPrefix(word, "-j"), "--jobs=")) && word[0] == '-':
		case scan.InList("-f --file --makefile -I -o -W", word) && hasNext:
			i++
			s.words = append(s.words, word, args[i])
		case strings.HasPrefix(word, "-") || strings.Contains(word, "=") || !scan.IsKnown(word):
			s.words = append(s.words, word)
		default:
			s.targets = append(s.targets, word)
		}
	}
}

// isCount accepts an unknown word too, as from $(nproc).
func isCount(word string) bool {
	return word == scan.Unknown || word != "" && strings.Trim(word, scan.Digits) == ""
}

// packageScript spells `npm test` and its like as `npm run test`.
func packageScript(program string, args []string) []string {
	end := slices.Index(args, "--")
	var words []string
	for i, word := range args {
		if end >= 0 && i > end || word != "--silent" && word != "-s" {
			words = append(words, word)
		}
	}
	switch {
	case len(words) == 0:
	case words[0] == "run-script":
		words[0] = "run"
	case words[0] == "t" || words[0] == "tst":
		return append([]string{"run", "test"}, words[1:]...)
	case argv.NeedsNoRun(program, words[0]):
		return append([]string{"run"}, words...)
	}
	return words
}

// idleFlags make a program succeed without doing its work, or whatever came of it.
const idleFlags = "-h -help --help -version --version --dry-run --dryrun --list -list --listTests --list-tests --collect-only --co " +
	"--no-run --showConfig --if-present --ignore-scripts --exit-zero"

// skipsTheWork reports whether a word that a trailing ... stands for could make the command's success worthless.
func skipsTheWork(program, word string) bool {
	name, _, _ := strings.Cut(word, "=")
	switch {
	case !scan.IsKnown(word) || scan.InList(idleFlags, name):
		return true
	case program == "make" || program == "gmake":
		return strings.HasPrefix(word, "-") // every flag that is known to be harmless has been left out
	}
	return program == "go" && (word == "-n" || word == "-c")
}
