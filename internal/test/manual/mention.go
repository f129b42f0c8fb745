package manual

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// A Use is a subcommand of ringi, alone or with one flag, as in "ringi list --json".
type Use string

var (
	quoted  = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	theRest = regexp.MustCompile(` +(#|&&|>|\| +[a-z]).*|  .*|[^\x00-\x7f…].*`)
	flag    = regexp.MustCompile(`(?:^|[\[(|])--([a-z][a-z-]*)`)
	name    = regexp.MustCompile(`^[a-z][a-z|-]*$`)
)

// Mentioned reads a call that may have placeholders, [options] and a|b. It fails on what ringi does not have.
func Mentioned(root *cobra.Command, call string) ([]Use, error) {
	words := strings.Fields(theRest.ReplaceAllString(quoted.ReplaceAllString(call, "TEXT"), ""))
	return Uses(root, words[1:])
}

// Uses lists the subcommand and the flags in the arguments of a command.
func Uses(cmd *cobra.Command, args []string) ([]Use, error) {
	if len(args) == 0 || !cmd.HasSubCommands() || !name.MatchString(args[0]) {
		return flagsUsed(cmd, args)
	}
	var all []Use
	for alternative := range strings.SplitSeq(args[0], "|") {
		at := slices.IndexFunc(cmd.Commands(), func(sub *cobra.Command) bool { return sub.Name() == alternative })
		if at < 0 {
			return nil, fmt.Errorf("%s has no command %q", cmd.CommandPath(), alternative)
		}
		uses, err := Uses(cmd.Commands()[at], args[1:])
		if err != nil {
			return nil, err
		}
		all = append(all, uses...)
	}
	return all, nil
}

func flagsUsed(cmd *cobra.Command, args []string) (uses []Use, err error) {
	if slices.Contains(args, "--help") {
		return []Use{"ringi --help"}, nil
	}
	for parent := cmd; parent != nil; parent = parent.Parent() {
		uses = append(uses, Use(parent.CommandPath()))
	}
	for _, arg := range args {
		for _, found := range flag.FindAllStringSubmatch(arg, -1) {
			if cmd.Flag(found[1]) == nil {
				return nil, fmt.Errorf("%s has no flag --%s", cmd.CommandPath(), found[1])
			}
			uses = append(uses, Use(cmd.CommandPath()+" --"+found[1]))
		}
	}
	return uses, nil
}
