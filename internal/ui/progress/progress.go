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

// A Line shows what is being done and for how long. It appears after one second, so quick work shows nothing.
type Line struct {
	mu       sync.Mutex
	terminal io.Writer
	label    string
	since    time.Time
	drawn    int // columns to blank out
	stopped  chan struct{}
}

// Start returns an empty line. If w is not a terminal the line is never drawn, so that logs and pipes stay clean.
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

// Say sets the label until done is called, which restores the previous one. An empty label hides the line.
func (l *Line) Say(label string) (done func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.erase()
	before := l.label
	l.label, l.since = label, time.Now()
	return func() { l.Say(before) }
}

// Stop erases the line and stops drawing it.
func (l *Line) Stop() {
	l.Say("")
	close(l.stopped)
}

// Above wraps a writer to the same screen, so that the progress line is erased before each write.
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
		// The byte count is at least the width in columns, which is enough for erasing.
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
