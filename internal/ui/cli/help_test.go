package cli

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"

	"ringi/internal/base/lang"
	"ringi/internal/test/testenv"
	"ringi/internal/ui/cli/app"
)

func TestEveryCommandHasHelpWithAnExampleOfItself(t *testing.T) {
	for _, l := range lang.All() {
		for _, cmd := range everyCommand(rootCommand(&app.App{Lang: l})) {
			assert.NotEmpty(t, cmd.Short, cmd.CommandPath())
			assert.Regexp(t, `(?m)^  .*`+cmd.CommandPath()+`\b`, cmd.Example, "the example of %s", cmd.CommandPath())
		}
	}
}

func TestConfigSetOffersEveryLanguage(t *testing.T) {
	run := func(args ...string) string {
		var out strings.Builder
		assert.Zero(t, Run(args, testenv.New(t).Home.Env, nil, &out, io.Discard))
		return out.String()
	}
	help, completions := run("config", "set", "--help"), run("__complete", "config", "set", "language", "")
	for _, l := range lang.All() {
		assert.Regexp(t, `(?m)^  language .*\b`+l.Code()+`\b`, help)
		assert.Contains(t, strings.Fields(completions), l.Code())
	}
}

func TestAllHelpIsInJapaneseToo(t *testing.T) {
	japanese := regexp.MustCompile(`[\p{Hiragana}\p{Katakana}\p{Han}]`)
	values := regexp.MustCompile(`^\w+( \(\S+\))?(, \w+( \(\S+\))?)+$`)
	for _, cmd := range everyCommand(rootCommand(&app.App{Lang: lang.Japanese})) {
		assert.Regexp(t, japanese, cmd.Short, cmd.CommandPath())
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			assert.Regexp(t, japanese.String()+"|"+values.String(), flag.Usage, "%s --%s", cmd.CommandPath(), flag.Name)
		})
	}
}
