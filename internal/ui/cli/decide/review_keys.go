package decide

import (
	"fmt"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/width"

	"ringi/internal/base/lang"
	"ringi/internal/ui/cli/app"
)

// A key is an answer in a review. Its first letter gives it, and so does its whole name.
type key string

const (
	approveKey key = "approve"
	rejectKey  key = "reject"
	editKey    key = "edit"
	skipKey    key = "skip"
	quitKey    key = "quit"
)

func keys() []key { return []key{approveKey, rejectKey, editKey, skipKey, quitKey} }

func (k key) In(l lang.Language) string {
	return l.Term("key", string(k))
}

// keyOf reads what arrived at once. Anything but one answer is none, so that
// neither pasted text nor an arrow key, which ends in a letter, decides anything.
func keyOf(typed string) (key, bool) {
	const interruptOrEnd = "\x03\x04\x00" // an end of input that was typed ahead arrives as NUL
	if strings.ContainsAny(typed, interruptOrEnd) {
		return quitKey, true
	}
	typed = strings.ToLower(strings.TrimSpace(width.Fold.String(typed)))
	for _, k := range keys() {
		if typed == string(k) || typed == string(k[:1]) {
			return k, true
		}
	}
	return "", false
}

// A keyboard reads single keys and whole lines from a person, whether or not each key is followed by Enter.
type keyboard struct{ *app.Terminal }

// choose waits for one of the keys. The end of input is [quitKey].
func (k keyboard) choose(menu string) key {
	chosen := k.await(menu)
	fmt.Fprintln(k.Output, chosen.In(k.Lang))
	return chosen
}

func (k keyboard) await(menu string) key {
	// Where the terminal cannot give single keys, they still come as lines.
	if before, err := term.MakeRaw(int(k.Input.Fd())); err == nil {
		defer func() { _ = term.Restore(int(k.Input.Fd()), before) }() // fails only if the terminal is gone
	}
	fmt.Fprint(k.Output, menu+" ")
	for {
		typed, err := k.burst()
		if err != nil {
			return quitKey
		}
		if chosen, ok := keyOf(typed); ok {
			return chosen
		}
		if len(typed) > 1 && typed[0] != '\x1b' {
			fmt.Fprint(k.Output, k.Lang.Translate("(one key, please)"), "\r\n", menu+" ")
		}
	}
}

// line asks for a line after a key. The first line end may be that key's Enter, so it alone is no answer.
func (k keyboard) line(prompt string) (answer string, given bool) {
	fmt.Fprint(k.Output, prompt+" ")
	for range 2 {
		typed, err := k.restOfLine()
		if err != nil {
			fmt.Fprintln(k.Output)
			return "", false
		}
		if answer = strings.TrimSpace(typed); answer != "" {
			break
		}
	}
	return answer, true
}

// burst is what arrives together. It leaves the line end that follows, and passes over any that go before.
func (k keyboard) burst() (string, error) {
	var typed strings.Builder
	for typed.Len() == 0 || k.Answers.Buffered() > 0 {
		r, _, err := k.Answers.ReadRune()
		switch {
		case err != nil:
			return "", err
		case r != '\r' && r != '\n':
			typed.WriteRune(r)
		case typed.Len() > 0:
			return typed.String(), k.Answers.UnreadRune()
		}
	}
	return typed.String(), nil
}

// restOfLine reads through CR, LF or both: Enter arrives as each, depending on the system and the terminal's mode.
func (k keyboard) restOfLine() (string, error) {
	var typed strings.Builder
	for {
		r, _, err := k.Answers.ReadRune()
		if r == '\r' && k.Answers.Buffered() > 0 {
			if next, _ := k.Answers.Peek(1); next[0] == '\n' {
				continue
			}
		}
		if err != nil || r == '\r' || r == '\n' {
			return typed.String(), err
		}
		typed.WriteRune(r)
	}
}
