package sharing

import (
	"cmp"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/base/words"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/learning/lookalike"
	"ringi/internal/rule"
	"ringi/internal/team"
)

// A cluster is evidence of one thing, oldest first.
type cluster []team.Evidence

// clusters joins evidence that has one subject, or words that closely resemble each other.
func clusters(all []team.Evidence) []cluster {
	texts := make([]string, len(all))
	for i, e := range all {
		texts[i] = wordsOf(e)
	}
	groups := lookalike.New(texts).Groups()
	leader := make([]int, len(all))
	find := func(i int) int {
		for leader[i] != i {
			i = leader[i]
		}
		return i
	}
	join := func(i, j int) { leader[max(find(i), find(j))] = min(find(i), find(j)) }
	bySubject, byWords := map[string]int{}, map[int]int{}
	for i, e := range all {
		leader[i] = i
		if subject := subjectOf(e); subject != "" {
			join(i, first(bySubject, string(e.Kind)+" "+strings.Join(strings.FieldsFunc(words.Fold(subject), isGap), " "), i))
		}
		if texts[i] != "" {
			join(i, first(byWords, groups[i], i))
		}
	}
	found := make([]cluster, len(all))
	for i, e := range all {
		found[find(i)] = append(found[find(i)], e)
	}
	return slices.DeleteFunc(found, func(c cluster) bool { return c == nil })
}

func isGap(r rune) bool { return r == ' ' || r == '-' || r == '_' }

// first is the first index that was seen with a key.
func first[K comparable](seen map[K]int, key K, i int) int {
	if _, ok := seen[key]; !ok {
		seen[key] = i
	}
	return seen[key]
}

func subjectOf(e team.Evidence) string {
	if e.Finding != nil {
		return e.Finding.Subject
	}
	return e.Subject
}

func wordsOf(e team.Evidence) string {
	if e.Finding != nil {
		return text.OneLine(e.Finding.Claim)
	}
	return text.OneLine(e.Text)
}

func (c cluster) distinct(of func(team.Evidence) string) (values []string) {
	for _, e := range c {
		if v := of(e); v != "" && !slices.ContainsFunc(values, func(other string) bool { return strings.EqualFold(v, other) }) {
			values = append(values, v)
		}
	}
	return values
}

// people are those who shared it. Someone with two keys is one person.
func (c cluster) people() []string {
	return c.distinct(func(e team.Evidence) string { return e.Person })
}

func (c cluster) names() []string { return c.distinct(team.Evidence.Name) }

const idPrefix, longestID = "pattern-", 40

// id is the same on each machine that has the same evidence.
func (c cluster) id() item.ID {
	// A slug keeps only ASCII, so two subjects with other characters could get the same one.
	if slug := item.Slug(text.Clip(cmp.Or(subjectOf(c[0]), wordsOf(c[0])), longestID)); slug != "" && text.IsASCII(subjectOf(c[0])+wordsOf(c[0])) {
		return idPrefix + slug
	}
	return c.uniqueID()
}

// uniqueID is less readable than [cluster.id], and no other cluster has it.
func (c cluster) uniqueID() item.ID {
	return item.Slug(idPrefix + text.Clip(string(item.Slug(subjectOf(c[0]))), longestID) + "-" + item.DigestOf(c[0].Name()).Short()[:6])
}

const (
	longestTitle = 100
	mostQuoted   = 5
)

// fields is the pattern's text: the members' own words, which an admin can edit before approving.
func (c cluster) fields(l lang.Language, ruleTitle func(item.ID) string) compose.Fields {
	if c[0].Kind == team.Objection {
		f := compose.Fields{
			Title: l.Sprintf("Agents often break the rule %s", c[0].Subject),
			Body:  l.Sprintf("Check your change against it before you act: %s", ruleTitle(item.ID(c[0].Subject))),
		}
		if !slices.ContainsFunc(c, func(e team.Evidence) bool { return e.Folder == "" }) {
			f.Scope = c.distinct(func(e team.Evidence) string { return rule.LiteralGlob(e.Folder) + "/**" })
		}
		return f
	}
	said := c.distinct(wordsOf)
	f := compose.Fields{Title: text.Clip(said[0], longestTitle), Body: "- " + strings.Join(said[:min(len(said), mostQuoted)], "\n- ")}
	for _, e := range c {
		if e.Finding != nil {
			f.Evidence = append(f.Evidence, evidence.Strings(e.Finding.Evidence)...)
		}
	}
	f.Evidence = slices.Compact(slices.Sorted(slices.Values(f.Evidence)))
	return f
}
