package cli

import (
	"regexp"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"

	"ringi/internal/base/lang"
	"ringi/internal/ui/cli/app"
)

func TestEveryCommandHasHelpWithAnExampleOfItself(t *testing.T) {
	for _, l := range []lang.Language{lang.English, lang.Japanese} {
		for _, cmd := range everyCommand(rootCommand(&app.App{Lang: l})) {
			assert.NotEmpty(t, cmd.Short, cmd.CommandPath())
			assert.Regexp(t, `(?m)^  .*`+cmd.CommandPath()+`\b`, cmd.Example, "the example of %s", cmd.CommandPath())
		}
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
