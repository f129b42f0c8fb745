package rule

import (
	"slices"
	"strings"

	"ringi/internal/base/lang"
)

// A Section is a key of a rule's front matter under which constraints are listed.
// Two sections may use the same key for different kinds.
type Section string

// Forbid lists what must not happen.
const Forbid Section = "forbid"

// A key is one key that a kind of constraint may have.
type key struct {
	name    string
	subject bool   // a constraint with this key is of this kind
	needs   string // another key, without which this one would have no effect
	read    func(*Constraint, Value)
}

// commonKeys are the keys of every kind.
var commonKeys = []key{
	{name: "instead", read: func(c *Constraint, v Value) { c.Instead = v.Text() }},
	{name: "action", read: func(c *Constraint, v Value) { c.Action = oneOf(v, Deny, Ask, Warn) }},
	{name: "secret", read: func(c *Constraint, v Value) { c.Secret = oneOf(v, true, false) }},
	{name: "examples", read: func(c *Constraint, v Value) { c.Examples = readExamples(v) }},
	branchKey,
}

// Parse reads one entry of a section. It reports every problem to the entry, and the result is then of no use.
// A key that would have no effect is a problem, since the rule would seem to say more than it enforces.
func Parse(section Section, entry Value) Constraint {
	var c Constraint
	subjects := section.subjectsOf(entry)
	if len(subjects) == 1 {
		c = kinds[subjects[0].kind].defaults
		c.Kind = subjects[0].kind
	}
	c.Line = entry.Line()
	if !entry.Mapping(section.Keys(), func(name string, v Value) { section.readKey(&c, entry, name, v) }) {
		return c
	}
	if len(subjects) != 1 {
		section.refuseSubjects(entry, subjects)
	}
	if section == Require {
		checkRequirement(c, entry)
	} else if !entry.Has("instead") {
		entry.Fail(lang.Msg("%s is missing", "instead"), lang.Msg("add instead: and say what the agent should do"))
	}
	return c
}

// Keys lists the keys that an entry of the section may have, with the subjects first.
func (s Section) Keys() []string {
	names := namesOf(s.subjects())
	for _, k := range s.keys() {
		if !slices.Contains(names, k.name) {
			names = append(names, k.name)
		}
	}
	for _, k := range commonKeys {
		names = append(names, k.name)
	}
	return names
}

// A kindKey is a key, and the kind that has it.
type kindKey struct {
	key
	kind Kind
}

func namesOf(keys []kindKey) []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.name
	}
	return names
}

func (s Section) keys() []kindKey {
	var keys []kindKey
	for kind := range Kinds() {
		for _, k := range kinds[kind].keys {
			if kinds[kind].section == s {
				keys = append(keys, kindKey{k, kind})
			}
		}
	}
	return keys
}

func (s Section) subjects() []kindKey {
	return slices.DeleteFunc(s.keys(), func(k kindKey) bool { return !k.subject })
}

// subjectsOf lists the subjects that an entry has. It leaves out one
// that is an ordinary key of another's kind, as `content` is beside `command`.
func (s Section) subjectsOf(entry Value) []kindKey {
	present := slices.DeleteFunc(s.subjects(), func(k kindKey) bool { return !entry.Has(k.name) })
	return slices.DeleteFunc(slices.Clone(present), func(k kindKey) bool {
		return slices.ContainsFunc(present, func(other kindKey) bool {
			own, ok := other.kind.key(k.name)
			return ok && !own.subject
		})
	})
}

func (s Section) refuseSubjects(entry Value, subjects []kindKey) {
	switch names := namesOf(subjects); {
	case len(names) == 0 && s == Require:
		entry.Fail(lang.Msg("this entry requires nothing"), lang.Msg("add one of %s", strings.Join(namesOf(s.subjects()), ", ")))
	case len(names) == 0:
		entry.Fail(lang.Msg("this constraint forbids nothing"), lang.Msg("add one of %s", strings.Join(namesOf(s.subjects()), ", ")))
	case slices.Equal(names, []string{"path", "content"}):
		entry.Fail(lang.Msg("path and content do not go together"), lang.Msg("limit content to some files with the rule's scope"))
	default:
		entry.Fail(lang.Msg("one constraint cannot have both %s", strings.Join(names, " + ")),
			lang.Msg("give each its own entry, starting with -"))
	}
}

// key finds one of the kind's keys, or a common one. The zero kind has only the common ones.
func (k Kind) key(name string) (key, bool) {
	keys := commonKeys
	if k != 0 {
		keys = slices.Concat(kinds[k].keys, commonKeys)
	}
	if i := slices.IndexFunc(keys, func(k key) bool { return k.name == name }); i >= 0 {
		return keys[i], true
	}
	return key{}, false
}

func (s Section) readKey(c *Constraint, entry Value, name string, v Value) {
	k, own := c.Kind.key(name)
	if !own {
		// Read it as the first kind that has it would, so that one run reports the problems of its value too.
		all := s.keys()
		first := all[slices.IndexFunc(all, func(k kindKey) bool { return k.name == name })]
		if c.Kind != 0 && entry.Has(kinds[first.kind].keys[0].name) {
			v.Fail(lang.Msg("%s does not work beside %s", name, c.Kind.String()), lang.Msg("remove %s", name))
			return
		}
		if k = first.key; c.Kind != 0 {
			k.needs = kinds[first.kind].keys[0].name
		}
	}
	k.read(c, v)
	if k.needs != "" && !entry.Has(k.needs) || !own && c.Kind != 0 {
		v.Fail(lang.Msg("%s works only beside %s", name, k.needs), lang.Msg("add %s, or remove %s", k.needs, name))
	}
}
