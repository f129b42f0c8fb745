package rig

import (
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
)

// Terminal is an interactive session, in a tmux server of its own.
type Terminal struct {
	h *Host
}

// Open starts an interactive session, and returns once it takes input. One is open at a time.
func (h *Host) Open(flags ...string) *Terminal {
	h.t.Helper()
	return h.In(h.Project).Open(flags...)
}

// Open is [Host.Open] in this folder.
func (f Folder) Open(flags ...string) *Terminal {
	f.h.t.Helper()
	term := f.start(append([]string{f.h.claude}, f.h.sessionFlags(flags)...)...)
	term.await("the prompt", func() bool { _, ok := term.input(); return ok })
	return term
}

// Start runs a line at a terminal, which stays open until [Terminal.Close].
func (f Folder) Start(line string) *Terminal {
	f.h.t.Helper()
	return f.start("bash", "-c", line+"; read -r")
}

func (f Folder) start(command ...string) *Terminal {
	h := f.h
	h.t.Helper()
	term := &Terminal{h}
	term.must(slices.Concat([]string{"new-session", "-d", "-x", "200", "-y", "80", "-c", f.path}, h.asPerson(command))...)
	h.t.Cleanup(func() {
		if screen := term.Screen(); h.t.Failed() && screen != "" {
			h.t.Logf("the screen:\n%s", screen)
		}
		_, _ = term.tmux("kill-server") // it is gone after Close
	})
	return term
}

// Type enters one line at the prompt.
func (term *Terminal) Type(line string) {
	term.h.t.Helper()
	typed := func() bool { input, _ := term.input(); return strings.Contains(input, squeeze(line)) }
	term.must("send-keys", "-l", "--", line)
	term.await("the typed line", typed)
	// An Enter that follows at once may be taken as part of a paste, or may only close a menu.
	term.await("the line to be taken", func() bool {
		term.must("send-keys", "Enter")
		return within(5*time.Second, func() bool { return !typed() })
	})
}

// Press presses keys in a dialog, by their names in tmux: Down, Enter, Escape.
func (term *Terminal) Press(keys ...string) {
	term.h.t.Helper()
	time.Sleep(1500 * time.Millisecond) // a dialog ignores keys at first, and shows no sign of when that ends
	for _, key := range keys {
		before := term.Screen()
		term.must("send-keys", key)
		within(10*time.Second, func() bool { return term.Screen() != before })
	}
}

// Wait returns once some text is on the screen or has scrolled off it, wherever its lines were broken.
func (term *Terminal) Wait(text string) {
	term.h.t.Helper()
	term.await(text, func() bool { return term.Shows(text) })
}

// Shows reports whether Wait would return at once.
func (term *Terminal) Shows(text string) bool {
	return strings.Contains(squeeze(term.Screen()), squeeze(text))
}

// Screen is the text on the screen, after that which has scrolled off it.
func (term *Terminal) Screen() string {
	screen, err := term.tmux("capture-pane", "-p", "-J", "-S", "-1000")
	if err != nil {
		return ""
	}
	return strings.TrimSpace(screen)
}

// Close ends the session as a person would, so that SessionEnd fires.
func (term *Terminal) Close() {
	term.h.t.Helper()
	term.await("the session to end", func() bool {
		_, err := term.tmux("send-keys", "C-c")
		time.Sleep(200 * time.Millisecond)
		return err != nil
	})
}

// input returns the text in the prompt box, which is between the last two horizontal lines, after the prompt mark.
func (term *Terminal) input() (string, bool) {
	parts := strings.Split(term.Screen(), "─\n")
	if len(parts) < 3 {
		return "", false
	}
	return strings.CutPrefix(squeeze(parts[len(parts)-2]), "❯")
}

func (term *Terminal) await(what string, holds func() bool) {
	term.h.t.Helper()
	require.True(term.h.t, within(waitLimit, holds), "waited in vain for: %s", what)
}

func (term *Terminal) must(args ...string) {
	term.h.t.Helper()
	out, err := term.tmux(args...)
	require.NoError(term.h.t, err, out)
}

func (term *Terminal) tmux(args ...string) (string, error) {
	own := []string{"-u", "-f", "/dev/null", "-S", term.h.Path("../tmux")}
	out, err := exec.Command("tmux", append(own, args...)...).CombinedOutput()
	return string(out), err
}

func squeeze(s string) string { return strings.Join(strings.Fields(s), "") }
