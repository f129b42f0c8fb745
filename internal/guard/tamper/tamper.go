// Package tamper recognises a call that would bypass approval: one that writes ringi's state
// or its plugin, makes a decision that only a person may make, or switches the hooks off.
//
// These checks apply even where no rule is approved, so they must not raise false alarms.
// Reading, listing, proposing and telling the user what to type are all allowed.
package tamper

import (
	"strings"
	"unicode"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/scan"
)

// A Checker checks calls against one installation of ringi.
type Checker struct {
	Home home.Home
	Bin  string // the folder of the running hook; "" if that is not known
}

// Check says how a call would bypass approval. It returns the zero message if it would not.
func (c Checker) Check(call toolcall.Analysis) lang.Message {
	if call.Schedules != "" {
		if decision := decisionIn(call.Schedules); decision != "" {
			return lang.Msg("it schedules %s, which only a person may do", decision)
		}
	}
	p := protected{Checker: c}
	for _, command := range call.Script.Commands {
		if why := p.checkCommand(command, call); !why.IsZero() {
			return why
		}
	}
	for _, name := range call.Script.Vague {
		if why := p.checkPartlyKnown(name); !why.IsZero() {
			return why
		}
	}
	for _, file := range call.Files {
		if why := p.checkFile(file, call); !why.IsZero() {
			return why
		}
	}
	return lang.Message{}
}

func (p *protected) checkCommand(c shell.Command, call toolcall.Analysis) lang.Message {
	switch {
	case c.Key() == "chmod":
		return p.checkChmod(c)
	case scan.InList(compilers, c.Key()):
		if why := p.checkBuild(c, call); !why.IsZero() {
			return why
		}
	case isInterpreter(c):
		return p.checkCode(c, call)
	}
	return checkProgram(c)
}

// NamesRingi reports whether a text has the word ringi, in any letter case. Words such as "stringify" and "bringing" do not count.
func NamesRingi(text string) bool {
	words := strings.FieldsFuncSeq(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) })
	for word := range words {
		if strings.EqualFold(word, "ringi") {
			return true
		}
	}
	return false
}
