package secrets

import "strings"

// shortestList is how many different e-mail addresses make a list.
const shortestList = 5

const recipientNames wordList = "to|cc|bcc|from|sender|replyto|recipient|recipients|torecipients|ccrecipients|bccrecipients|toaddresses|ccaddresses|bccaddresses|" +
	"toemail|toemails|ccemails|bccemails|mailrcpt|attendee|attendees|attendeeemails|requiredattendees|optionalattendees|invitees|guests|participants|" +
	"reviewer|reviewers|assignee|assignees|sharewith|coauthoredby|signedoffby|reviewedby|author|宛先|差出人|送信者|送信先|参加者|出席者"

// NamesRecipients reports whether an argument or a header of that name says whom a message is for or from.
func NamesRecipients(name string) bool {
	return recipientNames.has(strings.Map(func(r rune) rune {
		if strings.ContainsRune("-_ >*\"'[]\t", r) {
			return -1
		}
		return r
	}, lowerASCII(name)))
}

// findAddresses finds a list of e-mail addresses. Those in the headers of a quoted mail do not count.
func (t *scan) findAddresses() {
	if strings.Count(t.s, "@") < shortestList {
		return
	}
	var found [][2]int
	distinct, offset, inHeader := map[string]bool{}, 0, false
	for line := range strings.Lines(t.lower) {
		name, _, hasName := strings.Cut(after(line, 0, 32), ":")
		inHeader = hasName && strings.Contains(line, "@") && NamesRecipients(name) || inHeader && (line[0] == ' ' || line[0] == '\t')
		for at := range wordList("@").places(line) {
			if start, end := addressAt(line, at); !inHeader && end > start {
				if found = append(found, [2]int{offset + start, offset + end}); len(distinct) < shortestList {
					distinct[line[start:end]] = true
				}
			}
		}
		offset += len(line)
	}
	for i := 0; len(distinct) >= shortestList && i < len(found); i++ {
		t.add(AddressList, Sure, found[i][0], found[i][1])
	}
}

// addressAt is the address around an @, if it could be a person's. It is empty otherwise.
func addressAt(line string, at int) (start, end int) {
	start = at - runBefore(before(line, at, longestName), "._+-")
	domain := strings.TrimRight(after(line, at+1, runOf(after(line, at+1, longRun), ".-")), ".-")
	dot := strings.LastIndexByte(domain, '.')
	if top := domain[dot+1:]; start == at || dot < 1 || len(top) < 2 || strings.Trim(top, smallLetters) != "" || wordList("png|jpg|jpeg|gif|svg|webp|js|css|service").has(top) ||
		wordList("^git@|noreply|no-reply").in(line[start:at+1+len(domain)]) || wordList("from:|to:|cc:|//").lastEnd(before(line, start, 5)) == min(start, 5) && start > 0 && !strings.HasSuffix(line[:start], "mailto:") {
		return 0, 0
	}
	return start, at + 1 + len(domain)
}
