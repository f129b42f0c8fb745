package secrets

import (
	"regexp"
	"strings"
	"sync"
)

// A shape is a place in an address, a header or a command where a secret stands. Its pattern is compiled only
// when a hint occurs, since a hook that compiled them all would start slowly. It is tried from the hint's word to the end of the line.
type shape struct {
	detector Detector
	hints    wordList
	needs    wordList // a match has one of these too
	pattern  string   // the last group that matches is the secret

	once     sync.Once
	compiled *regexp.Regexp
}

const optionValue = `(?:"([^"\n]+)"|'([^'\n]+)'|([!-~]+))`

var shapes = [...]shape{
	{detector: Key, hints: "hooks.slack.com/", needs: "/", pattern: `hooks\.slack\.com/\w+/([\w/+-]{16,})`},
	{detector: Key, hints: "/api/webhooks/|/webhookb2/|/hooks/catch/|/bot/v2/hook/|/with/key/", needs: "/", pattern: `(?:/api/webhooks|/webhookb2|/hooks/catch|/bot/v2/hook|/with/key)/([\w/@-]{16,})`},
	{detector: Key, hints: "infura.io/|alchemy.com/", needs: "/v", pattern: `(?:infura\.io/v3|alchemy\.com/v2)/([\w-]{16,})`},
	{detector: Key, hints: "://", needs: "@", pattern: `://(\w{20,})@`},
	{detector: Key, hints: "authorization", needs: "bearer|basic|token|bot|key|ssws|splunk", pattern: `(?i)authorization\\?["']?\s*[:=,]\s*\\?["']?(?:bearer|basic|token|bot|\w*key|ssws|splunk)\s+([\w.~+/=-]+)`},
	{detector: Key, hints: "bearer ", needs: " ", pattern: `(?i)\bbearer\s+([\w.~+/=-]{8,}\d[\w.~+/=-]*|[\w.~+/=-]*\d[\w.~+/=-]{4,})`},
	{detector: Password, hints: "://", needs: "@", pattern: `://[^\s:/@"']*:([^\s/"]+|[^\s/"\d$][^\s"]*)@[\w\[$]`},
	{detector: Password, hints: "jdbc:oracle|sqlplus ", needs: "@", pattern: `[: ]\w+/([^\s@/]+)@`},
	{detector: Password, hints: "@tcp(", needs: "@", pattern: `\w:([^\s:]+)@tcp\(`},
	{detector: Password, hints: "curl", needs: " -u| --user| --proxy-user", pattern: `\s(?:-[uU]|--(?:proxy-)?user)[ =]?(?:"[^\s:"]*:([^"]+)"|'[^\s:']*:([^']+)'|[^\s:]*:([^\s"']+))`},
	{detector: Key, hints: "curl", needs: " -u| --user", pattern: `\s(?:-u|--user)[ =]?["']?([\w-]{16,}):["']?(?:\s|$)`},
	{detector: Password, hints: "mysql|mariadb|sshpass|^7z", needs: ` -p| '-p| "-p`, pattern: `\b(?:(?:mysql\w*|mariadb|7za?)\b[^|;&]*?\s["']?-p|sshpass\s+-p\s*)` + optionValue},
	{detector: Password, hints: "^login |^mongo", needs: " -p ", pattern: `\b(?:login|mongo\w*)(?:\s[^|;&]*?)?\s-p\s+` + optionValue},
	{detector: Password, hints: "redis-cli|sqlcmd|^zip |^unzip |ldap", needs: " -a | -p | -w ", pattern: `\b(?:redis-cli\b[^|;&]*?\s-a|(?:sqlcmd|zip|unzip)\b[^|;&]*?\s-P|ldap\w+\b[^|;&]*?\s-w)\s+` + optionValue},
	{detector: Password, hints: "^echo ", needs: "sudo -s|-stdin|chpasswd", pattern: `\becho\s+(?:-n\s+)?` + optionValue + `\s*\|\s*(?:sudo -S|(?:sudo )?chpasswd|[^|;&]*--password-stdin)`},
	{detector: Password, hints: "smbclient|^lftp |htpasswd|^net use ", needs: " -u| -b| -cb| -nb|/user:", pattern: `(?:smbclient\b[^|;&]*?\s-U\s*[^\s%]+%|lftp\b[^|;&]*?\s-u\s+[^\s,]+,|htpasswd\s+-c?b\w*\s+\S+\s+\S+\s+|/user:\S+\s+)("[^"]+"|[^\s/]\S*)`},
	{detector: Password, hints: "^bundle_", needs: "__", pattern: `BUNDLE_\w+__\w+["']?\s*[=:]\s*["']?[\w.-]+:([^\s"'/]+)`},
	{detector: Password, hints: "credential(|credentials(|auth(|auth=(|login(", needs: `",|',`, pattern: `(?i)(?:credentials?|auth=?|login)\(\s*["'][^"']+["']\s*,\s*["']([^"']+)["']\s*\)`},
	{detector: Password, hints: "^machine ", needs: "password", pattern: `machine\s+\S+\s+login\s+\S+\s+password\s+(\S+)`},
	{detector: Password, hints: "convertto-securestring", needs: "-asplaintext", pattern: `(?i)securestring\s+(?:-string\s+)?(?:"([^"]+)"|'([^']+)')`},
}

func (t *scan) findShapes() {
	for i := range shapes {
		if k := &shapes[i]; t.wants(k.detector) {
			for hint := range k.hints.all() {
				t.findShape(k, wordList(hint))
			}
		}
	}
}

func (t *scan) findShape(k *shape, hint wordList) {
	end := 0
	for start := range t.places(hint) {
		if start < end {
			continue
		}
		start -= runBefore(t.s[end:start], signs+":_.-")
		if end = start + len(firstLine(t.s[start:])); !k.needs.in(t.lower[start:end]) {
			continue
		}
		k.once.Do(func() { k.compiled = regexp.MustCompile(k.pattern) })
		for _, groups := range k.compiled.FindAllStringSubmatchIndex(t.s[start:end], -1) {
			for groups[len(groups)-1] < 0 {
				groups = groups[:len(groups)-2]
			}
			from, to := start+groups[len(groups)-2], start+groups[len(groups)-1]
			t.add(k.detector, t.judgeShaped(k.detector, from, to), from, to)
		}
	}
}

// judgeShaped judges a value whose place says that it is a secret.
func (t *scan) judgeShaped(d Detector, start, end int) Certainty {
	value, lower := t.s[start:end], t.lower[start:end]
	switch {
	case placeholder(value):
		return none
	case standsIn(value), namesItself(lower), everydayWords.has(lower):
		return faint
	case d == Key && !generated(value) && letterDigitBorders(value) < 2 && (len(value) < 12 || lettersInWords(value) > len(value)*2/3 || strings.ContainsAny(value, "_-")):
		return faint
	case d == Password && !notAWord(value) && (wordList("@localhost|@127.0.0.1").starts(t.lower[end:]) || strings.HasSuffix(t.lower[:start-1], lower)):
		return Doubtful // the default of a database for development, such as postgres:postgres
	}
	return Sure
}
