// Package secrets masks credentials and personal numbers in text that ringi stores or shares.
//
// It knows them by their shape or by the words before them. A password
// with neither, such as a plain word in a sentence, is not found.
package secrets

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Masked is what stands in place of a secret.
const Masked = "[masked]"

// A shape is one kind of secret. Its pattern is compiled only when a hint
// occurs, since a hook that compiled them all would start slowly.
type shape struct {
	hints   string            // in lower case, between spaces
	needs   string            // characters of which a match has one; "" if there are none such
	pattern string            // the last group that matches is the secret
	likely  func(string) bool // nil if every match is one

	once     sync.Once
	compiled *regexp.Regexp
}

const optionValue = `(?:"([^"\n]+)"|'([^'\n]+)'|([!-~]+))`

var shapes = [...]shape{
	{hints: "-----begin", pattern: `(?s)(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$))`},
	{hints: "akia asia", pattern: `\b((?:AKIA|ASIA)[0-9A-Z]{16,})`},
	{hints: "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat-", pattern: `((?:gh[pousr]_|github_pat_|glpat-)[\w-]{16,})`},
	{hints: "xox xapp-", pattern: `\b((?:xox[a-z]|xapp)-[\w-]{10,})`},
	{hints: "hooks.slack.com /api/webhooks/", pattern: `(?:hooks\.slack\.com/\w+|/api/webhooks)/([\w/-]{16,})`},
	{hints: "sk-", pattern: `\b(sk-[\w-]{16,})`, likely: keyLike},
	{hints: "k_live_ k_test_ whsec_", pattern: `\b((?:[sr]k_(?:live|test)|whsec)_\w{10,})`},
	{hints: "aiza ya29. gocspx-", pattern: `\b((?:AIza|ya29\.|GOCSPX-)[\w.-]{20,})`},
	{hints: "npm_ hf_ ntn_ secret_ shpat_ lin_api_ _v1_", pattern: `\b((?:npm|hf|ntn|secret|shpat|lin_api|do[por]_v1)_[A-Za-z0-9]{30,})`},
	{hints: "sg. pypi-", pattern: `\b(SG\.[\w-]{16,}\.[\w-]{16,}|pypi-AgE[\w-]{30,})`},
	{hints: "eyj", pattern: `\b(eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*)`},
	{hints: "://", needs: "@", pattern: `://(?:[^\s:/@]*:([^\s/]+)|(\w{20,}))@`},
	{hints: "authorization", pattern: `(?i)authorization["']?\s*[:=]\s*["']?(?:bearer|basic|token)\s+([\w.~+/=-]+)`},
	{hints: "bearer", needs: digits + signs, pattern: `(?i)\bbearer\s+([\w.~+/=-]{8,})`, likely: notAWord},
	{hints: "curl", pattern: `\s(?:-u|--user)[ =]?["']?[^\s:]+:([^\s"']+)`},
	{hints: "mysql sshpass", pattern: `\b(?:mysql\w*\b[^\n]*?\s-p|sshpass\s+-p\s*)` + optionValue},
	{hints: "login mongo redis-cli sqlcmd", needs: "-", pattern: `\b(?:(?:login|mongo\w*)\s+-[^\n]*?\s-p|redis-cli\b[^\n]*?\s-a|sqlcmd\b[^\n]*?\s-P)\s+` + optionValue},
}

// Mask replaces each secret in s with [Masked]. Masking twice changes nothing more.
func Mask(s string) string {
	found := find(s)
	if len(found) == 0 {
		return s
	}
	slices.SortFunc(found, func(a, b span) int { return a.start - b.start })
	var out strings.Builder
	done := 0
	for i, secret := range found {
		if i == 0 || secret.start > done {
			out.WriteString(s[done:secret.start] + Masked)
		}
		done = max(done, secret.end)
	}
	// What is masked is shorter, which may bring another word within reach of a label.
	return Mask(out.String() + s[done:])
}

func find(original string) (found []span) {
	s, offsets := narrow(original)
	lower := lowerASCII(s)
	for i := range shapes {
		found = shapes[i].find(found, s, lower)
	}
	found = findRandom(findNumbers(findLabelled(found, s, lower), s), s)
	if offsets != nil {
		for i, at := range found {
			found[i] = span{offsets[at.start], offsets[at.end]}
		}
	}
	return found
}

// narrow turns full-width letters, digits, signs and spaces into ASCII. It says where each byte came from, if any moved.
func narrow(s string) (_ string, offsets []int) {
	if !strings.ContainsFunc(s, func(r rune) bool { return narrowed(r) != r }) {
		return s, nil
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		offsets = append(offsets, i)
		if r, size := utf8.DecodeRuneInString(s[i:]); narrowed(r) != r {
			out, i = utf8.AppendRune(out, narrowed(r)), i+size-1
		} else {
			out = append(out, s[i])
		}
	}
	return string(out), append(offsets, len(s))
}

func narrowed(r rune) rune {
	switch {
	case '！' <= r && r <= '～':
		return r - ('！' - '!')
	case r == '　' || r == '\u00a0':
		return ' '
	case '‐' <= r && r <= '―' || r == '−':
		return '-'
	}
	return r
}

// lowerASCII keeps every byte at its offset, which [strings.ToLower] may not.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if classOf(c) == upperCase {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

// A span is the bytes of one secret.
type span struct{ start, end int }

func (k *shape) find(found []span, s, lower string) []span {
	if !k.hinted(lower) || k.needs != "" && !strings.ContainsAny(s, k.needs) {
		return found
	}
	k.once.Do(func() { k.compiled = regexp.MustCompile(k.pattern) })
	for _, groups := range k.compiled.FindAllStringSubmatchIndex(s, -1) {
		for groups[len(groups)-1] < 0 {
			groups = groups[:len(groups)-2]
		}
		at := span{groups[len(groups)-2], groups[len(groups)-1]}
		if value := s[at.start:at.end]; !placeholder(value) && (k.likely == nil || k.likely(value)) {
			found = append(found, at)
		}
	}
	return found
}

func (k *shape) hinted(lower string) bool {
	for hint := range strings.SplitSeq(k.hints, " ") {
		if strings.Contains(lower, hint) {
			return true
		}
	}
	return false
}
