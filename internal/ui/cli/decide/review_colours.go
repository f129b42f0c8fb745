package decide

import (
	"os"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/review"
)

// colours is true if the terminal should get coloured output.
type colours bool

func coloursOf(env home.Env, terminal *os.File) colours {
	return colours(env.Get("NO_COLOR") == "" && env.Get("TERM") != "dumb" && supportsColour(env, terminal))
}

// A style is a parameter of the terminal's SGR sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

func (c colours) paint(s style, safe string) string {
	if !c {
		return safe
	}
	return "\x1b[" + string(s) + "m" + safe + "\x1b[0m"
}

// view colours the heading, the cautions and the changes of a rendered view. Nothing in it can act on the terminal.
func (c colours) view(l lang.Language, s review.View, rendered string) string {
	cautions, margin := s.Cautions(), review.Quote("")
	lines := strings.Split(text.Visible(rendered), "\n")
	for i, line := range lines {
		quoted, isQuoted := strings.CutPrefix(line, margin)
		switch {
		case i == 0:
			lines[i] = c.paint(bold, line)
		case isQuoted && s.Before != "" && quoted != "":
			if change, changed := map[byte]style{'+': green, '-': red, '@': cyan}[quoted[0]]; changed {
				lines[i] = margin + c.paint(change, quoted)
			}
		case !isQuoted && slices.ContainsFunc(cautions, func(m lang.Message) bool { return strings.HasSuffix(line, m.In(l)) }):
			lines[i] = c.paint(yellow, line)
		}
	}
	return strings.Join(lines, "\n")
}
