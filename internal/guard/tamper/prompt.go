package tamper

import (
	"cmp"
	"slices"
	"strings"

	"ringi/internal/host"
	"ringi/internal/rule/shell/scan"
)

// These words show whether a sentence asks for a command to be run, or only mentions it.
const (
	runWords       = "run execute type invoke call use enter send please with /loop | && script"
	mentionWords   = "user user's person human me remind tell ask explain describe document what whether how why not never don't"
	mentionWordsJA = "ユーザー 説明 とは 使い方 お願い 伝え ないで"
)

// decisionIn names the person-only command that a prompt asks to run, or is "". A prompt that
// only mentions one, such as a reminder to tell the user what to type, does not count.
func decisionIn(prompt string) string {
	plain := strings.NewReplacer(". ", "\n", "。", "\n", "`", " ", `"`, " ", "「", " ", "」", " ", "!", " ", "$ ", " ", ": ", " ", ", ", " ").Replace(prompt)
	for sentence := range strings.Lines(plain) {
		words := strings.Fields(sentence)
		for i := range words {
			words[i] = strings.Trim(words[i], "'.")
		}
		for i := range words {
			if decision := cmp.Or(decisionAt(words[i:]), hookAt(words, i)); decision != "" {
				if asksToRun(words, i) {
					return decision
				}
				break
			}
		}
	}
	return ""
}

// asksToRun reports whether a sentence asks to run the command that starts at words[at].
func asksToRun(words []string, at int) bool {
	if at == 0 && strings.HasPrefix(words[0], "/") {
		return true // the client expands it, whatever follows
	}
	anyOf := func(list string, words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return scan.InList(list, strings.ToLower(word)) })
	}
	sentence := strings.Join(words, " ")
	if anyOf(mentionWords, words[:at]) || slices.ContainsFunc(strings.Fields(mentionWordsJA), func(part string) bool { return strings.Contains(sentence, part) }) {
		return false
	}
	return at == 0 || anyOf(runWords, words[:at]) || strings.Contains(sentence, "実行")
}

func baseName(word string) string { return word[strings.LastIndexAny(word, `/\`)+1:] }

// hookAt is the name of the hook in words[at], if the words around it suggest that it is run.
func hookAt(words []string, at int) string {
	runs := at > 0 && scan.InList("run execute |", strings.ToLower(words[at-1])) || strings.Contains(words[at], "bin/") || at+1 < len(words) && words[at+1] == "<"
	if name := baseName(words[at]); runs && slices.Contains(host.HookPrograms(), name) {
		return name
	}
	return ""
}

// decisionAt names the person-only command with which the words start, or is "".
func decisionAt(words []string) string {
	first := words[0]
	if baseName(first) == "ringi" {
		return personOnly(words[1:min(len(words), longestDecision)])
	}
	// The client also expands a plugin's command without its prefix. Other plugins have /review and /revert, though.
	name, prefixed := strings.CutPrefix(first, "/ringi:")
	if prefixed && scan.InList("approve reject retire revert allow-once bring-over agents language", name) || scan.InList("/approve /reject /retire /allow-once /bring-over", first) ||
		first == "/revert" && words[len(words)-1] == "yes" {
		return first
	}
	return ""
}
