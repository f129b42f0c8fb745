package secrets

import "strings"

// A vendor is a family of keys that start with a fixed text.
type vendor struct {
	prefixes string // with | between them, in their own case
	least    int    // the length of the shortest key, without its prefix
	signs    string // what may follow the prefix besides letters and digits
}

// shortestKey is the least length of a key with its prefix.
const shortestKey = 15

var vendors = [...]vendor{
	// Code hosts, registries and CI
	{"ghp_|gho_|ghu_|ghs_|ghr_|github_pat_", 16, "_"},
	{"glpat-|glrt-|glrtr-|gldt-|glptt-|glcbt-|glft-|glimt-|glagent-|gloas-|glsoat-|glffct-|glwt-|GR1348941", 16, "_-."},
	{"ATATT|ATCTT|ATBB|BBDC-", 24, "_-="},
	{"npm_|rubygems_|CLOJARS_|oy2|AKCp|cmVmdGtu", 30, ""},
	{"pypi-Ag|dckr_pat_|dckr_oat_|CCIPAT_|CCIPRJ_|bkua_|bkct_|sgp_|squ_|sqp_|sqa_|tfp_", 20, "_-"},
	// Clouds and hosting
	{"AIza|ya29.|GOCSPX-|1//0|AQVN", 20, "_-."},
	{"ABSK|bedrock-api-key-|amzn.mws.", 30, "+/=-"},
	{"LTAI|AKID", 16, ""},
	{"dop_v1_|doo_v1_|dor_v1_|sbp_|sb_secret_|nfp_|vcp_|vck_|rnd_|dapi|pul-|ico-|tk-us-|cfut_|cfat_", 24, "_-"},
	{"HRKU-|fo1_|fm1a_|fm1r_|fm2_|pscale_tkn_|pscale_pw_|pscale_oauth_|sha256~|tskey-|AVNS_|xau_|napi_", 16, "_-+/=."},
	{"hvs.|hvb.|hvr.|dp.pt.|dp.st.|dp.sa.|dp.ct.|ops_eyJ|AGE-SECRET-KEY-1", 24, "_-."},
	// Models
	{"sk-", 16, "_-"},
	{"hf_|api_org_|gsk_|r8_|pplx-|xai-|nvapi-|pcsk_|lsv2_|tvly-|csk-|fw_|pnu_|pnb_", 24, "_-"},
	// Chat, mail and documents
	{"xoxa-|xoxb-|xoxc-|xoxd-|xoxe-|xoxe.|xoxo-|xoxp-|xoxr-|xoxs-|xapp-", 10, "_-.%"},
	{"SG.", 40, "_-.="},
	{"xkeysib-|xsmtpsib-|figd_|lin_api_|lin_oauth_|CFPAT-|fio-u-|pat-na1-|pat-eu1-|PMAK-|PMAT-|rdme_|sl.u.|sl.B", 24, "_-="},
	{"ntn_|secret_|key-|EAAA|EAAB|EAAC|EAAG|EAAM", 30, ""},
	// Payments and shops
	{"sk_live_|sk_test_|sk_prod_|rk_live_|rk_test_|rk_prod_|whsec_|rzp_live_", 10, "_"},
	{"shpat_|shpca_|shppa_|shpss_|sq0atp-|sq0csp-|shippo_live_|shippo_test_|duffel_live_|duffel_test_|EZAK|EZTK|FLWSECK-|FLWSECK_TEST-", 12, "_-="},
	{"access_token$production$|access-production-|access-development-|access-sandbox-", 30, "$-"},
	// Monitoring and the rest
	{"glc_|glsa_|eyJrIjoi|sntrys_|sntryu_|phx_|dt0c01.|NRAK-|NRII-|NRAA-|NRJS-|sk.eyJ|p8e-|aio_|dnkey-", 19, "_-+/=."},
}

// findPrefixed finds the keys that tell their vendor by their form.
func (t *scan) findPrefixed() {
	for at, runEnd := 0, 0; at < len(t.s); at++ {
		if classOf(t.s[at]) == other || !t.startsToken(at) {
			continue
		}
		if at >= runEnd {
			runEnd = at + runOf(t.s[at:], "_-+/=.~$%:")
		}
		if runEnd-at < shortestKey {
			at = runEnd
		} else if length, certainty := keyAt(t.s[at:runEnd]); length > 0 {
			t.add(Key, certainty, at, at+length)
			at += length
		}
	}
}

// startsToken reports whether a word starts at an offset. In escaped text, one starts after \n and %20 too.
func (t *scan) startsToken(at int) bool {
	return !partOfWord(t.s, at-1) || at > 1 && t.s[at-2] == '\\' || at > 2 && t.s[at-3] == '%'
}

// keyAt judges the key that s starts with. The length is 0 if there is none.
func keyAt(s string) (length int, _ Certainty) {
	if length = formAt(s); length > 0 {
		if standsIn(s[:length]) {
			return length, faint
		}
		return length, Sure
	}
	for i := range vendors {
		v := &vendors[i]
		if !strings.Contains(v.prefixes, s[:3]) {
			continue
		}
		for prefix := range strings.SplitSeq(v.prefixes, "|") {
			if rest, ok := strings.CutPrefix(s, prefix); ok {
				if body := strings.TrimRight(rest[:runOf(rest, v.signs)], "."); len(body) >= v.least {
					return len(prefix) + len(body), judgeBody(body)
				}
			}
		}
	}
	return 0, none
}

// judgeBody tells a key from a name such as sk-learn-model-selection, and from a row of X.
func judgeBody(body string) Certainty {
	switch oneCase := !strings.ContainsAny(body, capitals) || !strings.ContainsAny(body, smallLetters); {
	case standsIn(body) || repeats(body[strings.LastIndexAny(body, "-_")+1:]) && !generated(body):
		return faint
	case generated(body), !strings.ContainsAny(body, "-_./") && (oneCase || strings.ContainsAny(body, digits)),
		!oneCase && strings.ContainsAny(body, digits), wordList("ant-|proj-").starts(body):
		return Sure
	case strings.ContainsAny(body, capitals):
		return faint
	}
	return none
}

// formAt is the length of the key that s starts with, for those that have several parts or a fixed length.
func formAt(s string) int {
	word := s[:runOf(s, "")]
	rest := after(s, len(word), longestQuote)
	switch {
	case len(word) >= 20 && wordList("AKIA|ASIA|ABIA|ACCA|A3T").starts(word) && strings.Trim(word[:20], capitals+digits) == "" && (len(word) == 20 || word[1] == 'K'): // AWS
		return len(word)
	case len(word) > 10 && strings.HasPrefix(word, "eyJ") && !strings.HasPrefix(word, "eyJrIjoi"): // a JSON web token
		token := s[:runOf(after(s, 0, longestQuote), "_-=.")]
		if parts := strings.SplitN(token, ".", 4); len(parts) >= 3 && len(parts[1]) > 1 {
			return len(strings.TrimRight(s[:runOf(s, "_-=.")], "."))
		}
	case len(word) == 34 && strings.HasPrefix(word, "SK") && isHex(word[2:]): // Twilio
		return len(word)
	case len(word) == 32 && strings.HasPrefix(rest, "-us") && isHex(word): // Mailchimp
		return len(word) + runOf(rest, "-")
	case len(word) >= 5 && strings.HasPrefix(rest, ":A") && strings.Trim(strings.TrimPrefix(word, "bot"), digits) == "": // Telegram
		return partsAt(word, rest, 1, 34, "_-")
	case len(word) == 14 && strings.HasPrefix(rest, ".atlasv1."): // Terraform Cloud
		return partsAt(word, rest, len(".atlasv1."), 50, "_-=")
	case len(word) == 17 && strings.HasPrefix(word, "pat") && strings.HasPrefix(rest, "."): // Airtable
		return partsAt(word, rest, 1, 64, "")
	case len(word) >= 24 && len(word) <= 28 && strings.IndexByte("MNO", word[0]) >= 0 && len(rest) > 8 && rest[0] == '.' && rest[7] == '.': // Discord
		return partsAt(word, rest, 8, 27, "_-")
	case len(s) > 6 && s[4:6] == "Q~" && classOf(s[3]) == numeral: // Microsoft Entra
		return partsAt(s[:6], after(s, 6, longRun), 0, 31, "_-.~")
	case word == "A3" && strings.Count(after(rest, 0, 38), "-") >= 5 && strings.Trim(after(rest, 0, 38), capitals+digits+"-") == "": // 1Password
		return partsAt(word, rest, 1, 36, "-")
	case word == "re" && len(rest) > 10 && rest[0] == '_' && rest[9] == '_' && generated(rest[:runOf(rest, "_")]): // Resend
		return partsAt(word, rest, 10, 24, "")
	}
	return 0
}

// partsAt is the length of a key whose last part, after a separator of some bytes, is long enough. It is otherwise 0.
func partsAt(first, rest string, separator, least int, signs string) int {
	if last := runOf(rest[separator:], signs); last >= least {
		return len(first) + separator + last
	}
	return 0
}

func isHex(s string) bool { return strings.Trim(s, digits+"abcdefABCDEF") == "" }

// findPrivateKeys finds PEM and PuTTY keys. Without an end line, the rest of the text is taken for the key.
func (t *scan) findPrivateKeys() {
	from, done := 0, 0
	for start, end := range t.places("-----begin |---- begin ssh2 |putty-user-key-file-") {
		header := firstLine(after(t.lower, start, 64))
		if from < start && start < done || !wordList("private key|putty").in(header) {
			continue
		}
		from, done = start, len(t.s)
		if gap := strings.Index(t.lower[end:], "-----end "); gap >= 0 {
			done = end + gap + len("-----end ")
			done += runOf(t.s[done:], " ")
			done += len(after(t.s, done, 5)) - len(strings.TrimLeft(after(t.s, done, 5), "-"))
		}
		certainty := Doubtful // it may only be talked about
		if !strings.ContainsAny(strings.Trim(after(t.s, end, 64), capitals+" -"), smallLetters+digits+".…") || hasLongRun(after(t.s[:done], end, 400)) {
			certainty = Sure
		}
		if t.add(Key, certainty, start, done); done == len(t.s) {
			return
		}
	}
}

func hasLongRun(s string) bool {
	for word := range strings.FieldsSeq(s) {
		if runOf(word, "+/") >= keyLength || strings.Contains(word, `\n`) && len(word) > randomLength {
			return true
		}
	}
	return false
}
