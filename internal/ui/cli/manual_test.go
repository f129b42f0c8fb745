package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/manual"
	"ringi/internal/test/testenv"
	"ringi/internal/ui/cli/app"
)

func TestEveryCommandInTheManualIsRun(t *testing.T) {
	tested := readCoverage(t)
	pages := tested.files(t, `^(README[^/]*|docs/.*)\.md$`)
	require.NotEmpty(t, pages)
	for file, page := range pages {
		for _, snippet := range manual.Snippets(string(page)) {
			if err := tested.covers(snippet); err != nil {
				t.Errorf("%s:%d: %v", file, snippet.Line, err)
			}
		}
	}
	for _, cmd := range everyCommand(tested.root) {
		if err := tested.covers(manual.Snippet{Place: manual.OtherBlock, Text: cmd.Example}); err != nil {
			t.Errorf("the help of %s: %v", cmd.CommandPath(), err)
		}
	}
}

func TestWhatNothingRunsIsNotCovered(t *testing.T) {
	tested := readCoverage(t)
	for _, snippet := range []manual.Snippet{
		{Place: manual.Shell, Text: "ringi approve a-rule-of-no-story"},
		{Place: manual.Prose, Text: "ringi list --colour"},
		{Place: manual.Prose, Text: "ringi enforce ID"},
		{Place: manual.Prose, Text: "make coffee"},
		{Place: manual.Prose, Text: "/ringi:enforce ID"},
		{Place: manual.OtherBlock, Text: "run: ringi check --colour"},
		{Place: manual.Unlabelled},
	} {
		assert.Error(t, tested.covers(snippet), snippet.Text)
	}
}

// coverage holds the commands that the scripts, the Go tests and .ci/run run.
type coverage struct {
	checkout fs.FS
	root     *cobra.Command
	commands []manual.Command
	uses     map[manual.Use]bool
}

func readCoverage(t *testing.T) *coverage {
	c := &coverage{checkout: os.DirFS(testenv.Checkout(t)), root: rootCommand(&app.App{})}
	c.uses = map[manual.Use]bool{"make wine": true} // it needs Wine, which CI does not have
	for _, script := range c.files(t, `^internal/ui/cli/testdata/script/[^/]*\.txtar$`) {
		c.commands = append(c.commands, manual.RunByTestscript(script)...)
	}
	for _, script := range c.files(t, `^\.ci/run$`) {
		c.commands = append(c.commands, manual.RunByScript(script)...)
	}
	for file, source := range c.files(t, `_test\.go$`) {
		run, err := manual.RunByGo(source)
		require.NoError(t, err, file)
		c.commands = append(c.commands, run...)
	}
	for _, fixture := range c.files(t, `^testdata/.*\.txtar$`) {
		for _, typed := range fixtureCommand.FindAllSubmatch(fixture, -1) {
			c.uses[manual.Use("/"+string(typed[1]))] = true
		}
	}
	for _, command := range c.commands {
		for _, words := range command.Calls {
			for _, use := range c.usesOf(words) {
				c.uses[use] = true
			}
		}
	}
	return c
}

var (
	fixtureCommand = regexp.MustCompile(`"command_name": ?"(ringi:[a-z-]+)"`)
	slashCommand   = regexp.MustCompile(`/ringi:[a-z][a-z-]*`)
	makeTarget     = regexp.MustCompile(`^make [a-z0-9]+`)
	ringiCall      = regexp.MustCompile(`(?:^|\s)(ringi ([a-z-]+)\S*(?: \S+)*)`)
)

func (c *coverage) usesOf(words []string) []manual.Use {
	switch {
	case len(words) == 0:
		return nil
	case path.Base(words[0]) == "ringi":
		uses, _ := manual.Uses(c.root, words[1:]) // a script may test a usage error
		return uses
	case words[0] == "make" && len(words) > 1:
		return []manual.Use{manual.Use("make " + words[1])}
	}
	return []manual.Use{manual.Use(words[0])}
}

// covers checks that a test runs a snippet. A line to type must be run word for word. For a mention in prose, its
// subcommand and each of its flags must be run.
func (c *coverage) covers(s manual.Snippet) error {
	switch s.Place {
	case manual.Unlabelled:
		return errors.New("label the block: sh for lines to type, console for $ lines with output, else text or its language")
	case manual.Shell:
		shown, err := manual.Parse(s.Text)
		if err == nil && !slices.ContainsFunc(c.commands, shown.Equal) {
			err = fmt.Errorf("no test runs this line: %s", s.Text)
		}
		return err
	}
	uses, err := c.mentions(s)
	if missing := slices.DeleteFunc(uses, func(use manual.Use) bool { return c.uses[use] }); len(missing) > 0 {
		return errors.Join(err, fmt.Errorf("no test runs %q", slices.Compact(slices.Sorted(slices.Values(missing)))))
	}
	return err
}

func (c *coverage) mentions(s manual.Snippet) (uses []manual.Use, err error) {
	for _, typed := range slashCommand.FindAllString(s.Text, -1) {
		uses = append(uses, manual.Use(typed))
	}
	if target := makeTarget.FindString(s.Text); target != "" && s.Place == manual.Prose {
		uses = append(uses, manual.Use(target))
	}
	for _, call := range ringiCall.FindAllStringSubmatch(s.Text, -1) {
		// Output may hold a sentence about ringi.
		if _, unknown := manual.Uses(c.root, call[2:]); unknown != nil && (s.Place != manual.Prose || call[1] != s.Text) {
			continue
		}
		more, callErr := manual.Mentioned(c.root, call[1])
		uses, err = append(uses, more...), errors.Join(err, callErr)
	}
	return uses, err
}

// files reads the files of the checkout whose paths match.
func (c *coverage) files(t *testing.T, pattern string) map[string][]byte {
	wanted, found := regexp.MustCompile(pattern), map[string][]byte{}
	require.NoError(t, fs.WalkDir(c.checkout, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && file != "." && file != ".ci" && strings.HasPrefix(file, "."):
			return fs.SkipDir
		case wanted.MatchString(file):
			found[file], err = fs.ReadFile(c.checkout, file)
		}
		return err
	}))
	return found
}
