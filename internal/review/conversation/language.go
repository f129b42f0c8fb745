package conversation

import (
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/host/hookio"
)

const languageCommand = "ringi:language"

// setLanguage handles /ringi:language. An app that was not started from a shell may have no locale to go by.
func setLanguage(call hookio.Invocation, args arguments) (string, error) {
	setting, _ := home.SettingNamed("language")
	if len(args.words) != 1 {
		return "", lang.Errorf("name a language: %s", setting.Wants)
	}
	code, err := call.Home.Normalize(setting, args.words[0])
	if err != nil {
		return "", err
	}
	l := lang.OfLocale(code)
	return l.Sprintf("ringi's messages are now in %s.", l.Name()), call.Home.Set(setting, code)
}
