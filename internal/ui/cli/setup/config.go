package setup

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/ui/cli/app"
)

// ConfigCommand returns `ringi config`.
func ConfigCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "config",
		Short:   a.Lang.Translate("Read or change your settings"),
		Example: "  ringi config get\n  ringi config set language ja",
	}
	cmd.AddCommand(configGetCommand(a), configSetCommand(a))
	return cmd
}

func configGetCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:       "get [KEY]",
		Short:     a.Lang.Translate("Print a setting, or all of them"),
		Example:   "  ringi config get notes_retention_days",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: settingKeys(),
	}
	asJSON := a.JSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		config, problems := a.Home.Config()
		settings := home.Settings()
		if len(args) == 1 {
			setting, err := settingArg(args[0])
			if err != nil {
				return err
			}
			settings = []home.Setting{setting}
		}
		values := map[string]string{}
		for _, s := range settings {
			values[s.Key] = s.Value(config)
			if len(args) == 1 && !*asJSON {
				a.Print(values[s.Key])
			} else if !*asJSON {
				a.Print(s.Key + ": " + values[s.Key])
			}
		}
		if *asJSON {
			return errors.Join(app.PrintJSON(a, values), problems)
		}
		return problems
	}
	return cmd
}

func configSetCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:               "set KEY VALUE",
		Short:             a.Lang.Translate("Change a setting; an empty value restores its default"),
		Example:           "  ringi config set notes false",
		Long:              describeSettings(a.Lang),
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeSetting,
		RunE: func(_ *cobra.Command, args []string) error {
			setting, err := settingArg(args[0])
			if err != nil {
				return err
			}
			value, err := a.Home.Normalize(setting, args[1])
			if err != nil {
				return err
			}
			config, _ := a.Home.Config() // ignore a bad line, since this command may be about to fix it
			change := a.Lang.Sprintf("%s: %q → %q", setting.Key, setting.Value(config), value)
			if _, err := a.Confirm(change, lang.Msg("Change it?")); err != nil {
				return err
			}
			return a.Home.Set(setting, value)
		},
	}
}

// describeSettings is the help of `config set`, with the values that each setting takes.
func describeSettings(l lang.Language) string {
	lines := []string{l.Translate("Change a setting. An empty value restores its default. The settings and their values:"), ""}
	for _, s := range home.Settings() {
		lines = append(lines, fmt.Sprintf("  %-22s%s", s.Key, strings.TrimSpace(s.Wants.In(l))))
	}
	return strings.Join(lines, "\n")
}

// completeSetting completes a setting's key, and then its value.
func completeSetting(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return settingKeys(), cobra.ShellCompDirectiveNoFileComp
	}
	if setting, _ := home.SettingNamed(args[0]); len(args) == 1 && len(setting.Choices) > 0 {
		return setting.Choices, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveDefault
}

func settingKeys() (keys []string) {
	for _, s := range home.Settings() {
		keys = append(keys, s.Key)
	}
	return keys
}

func settingArg(key string) (home.Setting, error) {
	setting, known := home.SettingNamed(key)
	if !known {
		return setting, app.Usage(lang.Errorf("there is no setting %q", key).
			WithHint("the settings are %s", strings.Join(settingKeys(), ", ")))
	}
	return setting, nil
}
