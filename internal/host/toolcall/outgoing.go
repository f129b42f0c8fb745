package toolcall

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/network"
)

// partSeparator stands between two parts, so that a label at the end of one does not reach the next.
const partSeparator = "\n\x1e\n\x1e\n"

// longestSearch is the length in bytes past which a text is no longer a few words to search for.
const longestSearch = 300

// An Outgoing is all that one tool or command sends to another machine, as one
// text, since a list may be spread over several arguments.
type Outgoing struct {
	Via string // the tool or the program

	text   strings.Builder
	parts  []part
	unread lang.Message // a file in another encoding, of which only the ASCII is judged
	err    error

	possible  *Outgoing // what may be sent or not; kept apart, so that it adds to no sure match
	inFolders *Outgoing // the files of folders, where only a sure match is worth a question
}

// A part is one argument or file of an [Outgoing].
type part struct {
	start  int
	place  lang.Message
	search bool // it only looks something up
}

// A Leak is one thing that a detector found in an [Outgoing]. It does not hold what was found.
type Leak struct {
	Detector  secrets.Detector
	Certainty secrets.Certainty
	Place     lang.Message
}

// Outgoing is what the tool itself sends, or nil if that stays on this machine.
func (c Analysis) Outgoing() *Outgoing {
	if address, sends := c.Destination(); !sends || network.IsLocal(address) {
		return nil
	}
	out, name := &Outgoing{Via: c.Name}, strings.ToLower(c.Name)
	searches := strings.Contains(name[strings.LastIndex(name, "__")+1:], "search")
	for _, argument := range c.Input {
		if c.Runs() && argument.Name != "ws" {
			continue // its commands are judged one by one
		}
		short := len(argument.Value.Raw) <= longestSearch
		out.begin(lang.Msg("the argument %s", shown(argument.Name)), short && (searches || namesSearch(argument.Name) || isURL(argument.Value.Str)))
		out.write(argument.Name, argument.Value, 1)
		for _, path := range c.attached(argument.Name, argument.Value) {
			out.addFile(path)
		}
	}
	for _, file := range c.Files {
		if file.Act == rule.Read && c.Uploads() {
			out.addFile(file.Named)
		}
	}
	return out
}

// OutgoingOf is what a command sends, or nil if that stays on this machine.
func OutgoingOf(c shell.Command) *Outgoing {
	sent := network.Sent(c)
	if len(sent) == 0 {
		return nil
	}
	all := &Outgoing{Via: c.Program, possible: &Outgoing{}, inFolders: &Outgoing{}}
	for _, one := range sent {
		if one.Folder != nil {
			all.inFolders.addFolder(*one.Folder)
			continue
		}
		out, place := all, lang.Msg("its arguments")
		switch {
		case one.File != "":
			place = lang.Msg("the file %s", shown(one.File))
		case one.Input:
			place = lang.Msg("its input")
		case one.Flag != "":
			place = lang.Msg("the argument %s", shown(one.Flag))
		}
		if one.Filtered {
			out, place = all.possible, lang.Msg("%s before it is filtered", place)
		}
		out.begin(place, len(one.Text) <= longestSearch && (one.Search || isURL(one.Text)))
		if one.File != "" || one.Input {
			out.writeContent(one.Text)
		} else {
			out.write(one.Name, gjson.Result{Type: gjson.String, Str: one.Text}, 1)
		}
	}
	return all
}

// Leaks lists, for each detector that finds something, its first match of the highest certainty.
// With an error, a part could not be read and the rest was searched.
func (out *Outgoing) Leaks(detectors []secrets.Detector) ([]Leak, error) {
	leaks := out.find(detectors)
	inFolders := slices.DeleteFunc(out.inFolders.find(detectors), func(l Leak) bool { return l.Certainty != secrets.Sure })
	for _, leak := range append(out.possible.find(detectors), inFolders...) {
		if !slices.ContainsFunc(leaks, func(l Leak) bool { return l.Detector == leak.Detector }) {
			leaks = append(leaks, Leak{leak.Detector, secrets.Doubtful, leak.Place})
		}
	}
	return leaks, out.err
}

func (out *Outgoing) find(detectors []secrets.Detector) []Leak {
	if out == nil || len(out.parts) == 0 {
		return nil
	}
	all := out.text.String()
	var leaks []Leak
	for _, m := range secrets.Find(all, detectors...) {
		known := slices.IndexFunc(leaks, func(l Leak) bool { return l.Detector == m.Detector })
		if known >= 0 && leaks[known].Certainty >= m.Certainty {
			continue
		}
		next, _ := slices.BinarySearchFunc(out.parts, m.Start+1, func(p part, at int) int { return p.start - at })
		in := out.parts[next-1]
		if m.Detector == secrets.Label && in.search {
			continue
		}
		leak := Leak{m.Detector, m.Certainty, in.place}
		if line := strings.Count(all[in.start:m.Start], "\n"); line > 0 && !in.search {
			leak.Place = lang.Msg("%s, line %d", in.place, line+1)
		}
		if known >= 0 {
			leaks[known] = leak
		} else {
			leaks = append(leaks, leak)
		}
	}
	// The other detectors need only ASCII.
	for _, detector := range [...]secrets.Detector{secrets.People, secrets.Label} {
		if len(leaks) == 0 && !out.unread.IsZero() && slices.Contains(detectors, detector) {
			leaks = append(leaks, Leak{detector, secrets.Doubtful, out.unread})
		}
	}
	return leaks
}

func (out *Outgoing) begin(place lang.Message, search bool) {
	out.text.WriteString(partSeparator)
	out.parts = append(out.parts, part{out.text.Len(), place, search})
}

// write adds a value as a person would read it: `name: value` on a line, and the rows of a table with tabs between their cells.
func (out *Outgoing) write(name string, v gjson.Result, depth int) {
	switch s := v.String(); {
	case depth > MaxDepth:
		out.err = tooDeep()
	case v.Type == gjson.JSON:
		out.writeMembers(name, v, depth)
	case v.Type != gjson.String && v.Type != gjson.Number:
	case s != "" && (s[0] == '{' || s[0] == '[') && gjson.Valid(s):
		out.write(name, gjson.Parse(s), depth+1)
	case name == "" || strings.Contains(s, "\n") || len(s) > longestSearch && !secrets.NamesSecret(name):
		out.text.WriteString(unescapeURL(s) + "\n")
	case secrets.NamesSecret(name) && !strings.Contains(s, `"`):
		out.text.WriteString(name + `: "` + s + "\"\n")
	default:
		out.text.WriteString(name + ": " + unescapeURL(s) + "\n")
	}
}

func (out *Outgoing) writeMembers(name string, v gjson.Result, depth int) {
	v.ForEach(func(key, member gjson.Result) bool {
		switch cells := rowOf(member); {
		case secrets.NamesRecipients(name):
			out.write(name, member, depth+1)
		case key.Type == gjson.String:
			if member.Type != gjson.String || strings.Contains(member.Str, "\n") || len(member.Str) > longestSearch {
				out.text.WriteString(`"` + key.Str + "\"\n")
			}
			out.write(key.Str, member, depth+1)
		case cells != nil:
			out.text.WriteString(strings.Join(cells, "\t") + "\n")
		case strings.ContainsAny(member.Str, ",\t|"): // a row
			out.write("", member, depth+1)
		default:
			out.write(name, member, depth+1)
		}
		return out.err == nil
	})
}

// rowOf is nil unless the value is a list of plain values.
func rowOf(v gjson.Result) (cells []string) {
	if !v.IsArray() {
		return nil
	}
	for _, cell := range v.Array() {
		if cell.Type == gjson.JSON {
			return nil
		}
		cells = append(cells, cell.String())
	}
	return cells
}

func namesSearch(name string) bool {
	return slices.Contains([]string{"q", "query", "search", "keyword", "keywords", "jql", "cql", "filter"}, strings.ToLower(name))
}

// shown is a name from the call, fit for a message that must not hold a secret.
func shown(name string) string { return text.VisibleLine(text.Clip(secrets.Mask(name), 80)) }
