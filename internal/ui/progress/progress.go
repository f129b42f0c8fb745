// Package progress shows on a terminal that slow work is still going on.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// A Line says what is being done and for how long, from the first second on. Quick work shows nothing.
type Line struct {
	mu       sync.Mutex
	terminal io.Writer
	label    string
	since    time.Time
	drawn    int // columns to blank out
	stopped  chan struct{}
}

// Start starts a line with nothing to say. Where w is not a terminal it never shows, so that logs and pipes stay clean.
func Start(w io.Writer) *Line {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		w = io.Discard
	}
	return start(w)
}

func start(terminal io.Writer) *Line {
	l := &Line{terminal: terminal, stopped: make(chan struct{})}
	go func() {
		for {
			select {
			case <-l.stopped:
				return
			case <-time.After(250 * time.Millisecond):
				l.draw()
			}
		}
	}()
	return l
}

// Say names the work that starts now, until done brings back what was said before. An empty label shows nothing.
func (l *Line) Say(label string) (done func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.erase()
	before := l.label
	l.label, l.since = label, time.Now()
	return func() { l.Say(before) }
}

// Stop takes the line off the screen for good.
func (l *Line) Stop() {
	l.Say("")
	close(l.stopped)
}

// Above wraps a writer of whole lines to the same screen, so that they never run into this one.
func (l *Line) Above(w io.Writer) io.Writer { return above{l, w} }

type above struct {
	line *Line
	w    io.Writer
}

func (a above) Write(data []byte) (int, error) {
	a.line.mu.Lock()
	defer a.line.mu.Unlock()
	a.line.erase()
	return a.w.Write(data)
}

func (l *Line) draw() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if seconds := int(time.Since(l.since).Seconds()); seconds > 0 && l.label != "" {
		// No letter takes more columns than bytes.
		l.drawn, _ = fmt.Fprintf(l.terminal, "\r%s %ds", l.label, seconds)
	}
}

// erase uses spaces, since an older Windows console prints an escape sequence as text.
func (l *Line) erase() {
	if l.drawn > 0 {
		fmt.Fprintf(l.terminal, "\r%s\r", strings.Repeat(" ", l.drawn))
		l.drawn = 0
	}
}
