package secrets

import "strings"

// shortestList is how many different e-mail addresses make a list.
const shortestList = 5

const recipientNames wordList = "to|cc|bcc|from|sender|replyto|recipient|recipients|torecipients|ccrecipients|bccrecipients|toaddresses|ccaddresses|bccaddresses|" +
	"toemail|toemails|ccemails|bccemails|mailrcpt|attendee|attendees|attendeeemails|requiredattendees|optionalattendees|invitees|guests|participants|" +
	"reviewer|reviewers|assignee|assignees|sharewith|coauthoredby|signedoffby|reviewedby|author|宛先|差出人|送信者|送信先|参加者|出席者"

// roles are the mailboxes that belong to no person.
const roles wordList = "git|noreply|no-reply|info|sales|support|help|billing|press|jobs|careers|contact|privacy|security|legal|hello|admin"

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
		introducesQuote := wordList("wrote:|書きました").in(before(line, len(line), 24))
		for at := range wordList("@").places(line) {
			if start, end := addressAt(line, at); !inHeader && !introducesQuote && end > start {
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
	top := domain[dot+1:]
	isDomain := dot >= 1 && len(top) >= 2 && strings.Trim(top, smallLetters) == "" && !wordList("png|jpg|jpeg|gif|svg|webp|js|css|service").has(top)
	// A search's operator, or the user in a URL.
	isOperand := start > 0 && wordList("from:|to:|cc:|//").lastEnd(before(line, start, 5)) == min(start, 5) && !strings.HasSuffix(line[:start], "mailto:")
	if end = at + 1 + len(domain); start == at || !isDomain || isOperand || roles.has(line[start:at]) || strings.Contains(line[start:end], "noreply") {
		return 0, 0
	}
	return start, end
}
