package decide

import (
	"fmt"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/width"

	"ringi/internal/base/lang"
	"ringi/internal/ui/cli/app"
)

// A key is an answer in a review. The person types its first letter or its whole name.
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

const interruptOrEnd = "\x03\x04\x00" // an end of input that was typed ahead arrives as NUL

// keyOf reads input that arrived together. It must be exactly one answer, so that pasted text or an arrow key,
// whose escape sequence ends in a letter, decides nothing.
func keyOf(typed string) (key, bool) {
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
	chosen := k.waitForKey(menu)
	fmt.Fprintln(k.Output, chosen.In(k.Lang))
	return chosen
}

func (k keyboard) waitForKey(menu string) key {
	// Where the terminal cannot give single keys, they still come as lines.
	if before, err := term.MakeRaw(int(k.Input.Fd())); err == nil {
		defer func() { _ = term.Restore(int(k.Input.Fd()), before) }() // fails only if the terminal is gone
	}
	fmt.Fprint(k.Output, menu+" ")
	for {
		typed, err := k.readBurst()
		if err != nil {
			return quitKey
		}
		if chosen, ok := keyOf(typed); ok {
			return chosen
		}
		if strings.TrimSpace(typed) == "" || typed[0] == '\x1b' {
			continue
		}
		fmt.Fprint(k.Output, k.Lang.Translate("(that is no answer: press Enter, and then one key)"))
		if !k.skipLine() {
			return quitKey
		}
		fmt.Fprint(k.Output, "\r\n", menu+" ")
	}
}

// skipLine ignores the rest of a line, so that the later letters of a word are not taken for keys. It is false if the
// person interrupts.
func (k keyboard) skipLine() bool {
	for {
		r, _, err := k.Answers.ReadRune()
		if err != nil || strings.ContainsRune(interruptOrEnd, r) {
			return false
		}
		if r == '\r' || r == '\n' {
			return true
		}
	}
}

// confirm asks for the whole word yes. A single letter would not do, since a word such as "say" ends in the key for
// approval and a y.
func (k keyboard) confirm(question lang.Message) bool {
	answer, _ := k.line(k.Lang.Sprintf("%s Type yes, and Enter:", question))
	if app.IsYes(answer) {
		return true
	}
	k.Show(k.Lang.Translate("Nothing was decided. Only the whole word yes decides."))
	return false
}

// line asks for a line of text after a key press. It ignores one empty line, which may be the Enter typed after
// the key.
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

// readBurst reads the input that arrived together. It skips line ends before the input, and leaves the one after
// it unread.
func (k keyboard) readBurst() (string, error) {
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
