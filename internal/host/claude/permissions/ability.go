package permissions

import (
	"slices"
	"strings"

	"ringi/internal/base/words"
	"ringi/internal/rule/shell/scan"
)

// An Ability is a kind of thing that a tool can do.
type Ability uint8

// The abilities, with the gravest first.
const (
	Sends Ability = iota
	Deletes
	Writes
	Unknown // it may do any of those
	Reads
)

// A Target is what a tool works on.
type Target uint8

// The targets.
const (
	OtherTarget Target = iota
	Files
	Commands
	Web
	Connector // an MCP server
)

// verbs are the words by which the name of an MCP tool tells what it does.
var verbs = map[Ability]string{
	Sends:   "send forward publish invite notify submit upload push pay transfer post reply share comment email message",
	Deletes: "delete remove trash purge destroy erase drop clear cancel revoke archive",
	Writes:  "write create add edit modify insert append save set put move rename copy replace mark merge close assign upsert update draft",
	Reads:   "read get list search find fetch view show describe count lookup",
}

// alsoNouns are the verbs that name what is read when they follow a verb of reading, as in get_post.
const alsoNouns = "post reply share comment email message archive trash update draft transfer invite"

// Target is what the tool works on.
func (r Rule) Target() Target {
	switch {
	case r.isMCP():
		return Connector
	case r.IsFile():
		return Files
	case r.IsShell():
		return Commands
	case r.Tool == "WebFetch" || r.Tool == "WebSearch":
		return Web
	}
	return OtherTarget
}

// Subject is the part of the rule that a person can recognise: its path, command or domain, or a connector and its tool.
// It is "" if the rule covers the whole of its [Target].
func (r Rule) Subject() string {
	switch r.Target() {
	case Connector:
		return strings.Replace(strings.TrimPrefix(r.Tool, mcpPrefix), "__", ": ", 1)
	case Commands:
		return strings.TrimSuffix(r.Specifier, ":*")
	case Web:
		return strings.TrimPrefix(r.Specifier, "domain:")
	case Files:
		return r.Specifier
	default:
		return r.String()
	}
}

// Abilities lists what the tool can do. For a connector, it can only go by the tool's name.
func (r Rule) Abilities() []Ability {
	switch {
	case r.Target() == Connector:
		_, name, _ := strings.Cut(strings.TrimPrefix(r.Tool, mcpPrefix), "__")
		return abilitiesNamed(name)
	case r.Target() == Web: // an address or a search can carry any text
		return []Ability{Sends}
	case pathFamily(r.Tool) == "Edit":
		return []Ability{Writes}
	case r.IsFile() || r.IsShell() && r.onlyReads():
		return []Ability{Reads}
	}
	return []Ability{Unknown}
}

func (r Rule) onlyReads() bool {
	return r.Specifier != "" && slices.ContainsFunc(ParseList(ReadOnly("").Allow), func(safe Rule) bool {
		return safe.IsShell() && safe.CoversCommand(r.Subject())
	})
}

func abilitiesNamed(name string) (found []Ability) {
	afterVerb, joined := false, false
	for piece := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' || r == '-' }) {
		for word := range words.Parts(piece) {
			word = strings.ToLower(word)
			if scan.InList("and or then", word) {
				afterVerb, joined = false, true
				continue
			}
			for ability, list := range verbs {
				if scan.InList(list, word) && (!afterVerb || !scan.InList(alsoNouns, word)) {
					found, afterVerb = append(found, ability), true
				}
			}
		}
	}
	if len(found) == 0 || joined && !afterVerb {
		found = append(found, Unknown)
	}
	slices.Sort(found)
	if found = slices.Compact(found); len(found) > 1 {
		found = slices.DeleteFunc(found, func(a Ability) bool { return a == Reads })
	}
	return found
}
