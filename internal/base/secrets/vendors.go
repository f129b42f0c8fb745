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
	{"pypi-Ag|dckr_pat_|dckr_oat_|CCIPAT_|CCIPRJ_|bkua_|bkct_|sgp_|squ_|sqp_|sqa_|tfp_", 20, "_-="},
	{"pat.|sat.", 60, "_-."},
	{"API-", 26, ""},
	// Clouds and hosting
	{"AIza|ya29.|GOCSPX-|1//0|AQVN|y0_", 20, "_-."},
	{"YCM|YCN|YCO|YCP", 37, "_-"},
	{"t1.|v1.0-|SWMTKN-1-", 70, "_-=."},
	{"ABSK|bedrock-api-key-|amzn.mws.", 30, "+/=-"},
	{"LTAI|AKID", 16, ""},
	{"dop_v1_|doo_v1_|dor_v1_|sbp_|sb_secret_|nfp_|vcp_|vck_|rnd_|dapi|pul-|ico-|tk-us-|cfk_|cfut_|cfat_|vercel_blob_rw_", 24, "_-"},
	{"HRKU-|fo1_|fm1a_|fm1r_|fm2_|pscale_tkn_|pscale_pw_|pscale_oauth_|sha256~|tskey-|AVNS_|xau_|napi_", 16, "_-+/=."},
	{"hvs.|hvb.|hvr.|dp.pt.|dp.st.|dp.sa.|dp.ct.|dp.said.|dp.scim.|dp.audit.|AGE-SECRET-KEY-1", 24, "_-."},
	{"ops_eyJ|ZXlKaGJHY2lP", 40, "_-+/="},
	// Models
	{"sk-", 16, "_-"},
	{"hf_|api_org_|gsk_|r8_|pplx-|xai-|nvapi-|pcsk_|lsv2_|tvly-|csk-|fw_|pnu_|pnb_|tgp_v1_|jina_|apify_api_|wandb_v1_|e2b_|rpa_", 24, "_-"},
	// Chat, mail and documents
	{"xoxa-|xoxb-|xoxc-|xoxd-|xoxe-|xoxe.|xoxo-|xoxp-|xoxr-|xoxs-|xapp-", 10, "_-.%"},
	{"SG.", 40, "_-.="},
	{"xkeysib-|xsmtpsib-|figd_|lin_api_|lin_oauth_|CFPAT-|fio-u-|pat-na1-|pat-na2-|pat-eu1-|PMAK-|PMAT-|rdme_|sl.u.|sl.B", 24, "_-="},
	{"ntn_|secret_|key-|mlsn.", 30, ""},
	{"1000.", 65, "."},
	{"EAA|IGQV|IGAA|APA91b|5Aep", 56, "_-."},
	// Payments and shops
	{"sk_live_|sk_test_|sk_prod_|rk_live_|rk_test_|rk_prod_|whsec_|rzp_live_", 10, "_"},
	{"shpat_|shpca_|shppa_|shpss_|sq0atp-|sq0csp-|shippo_live_|shippo_test_|duffel_live_|duffel_test_|EZAK|EZTK|FLWSECK-|FLWSECK_TEST-", 12, "_-="},
	{"access_token$production$|access-production-|access-development-|access-sandbox-", 30, "$-"},
	// Monitoring and the rest
	{"glc_|glsa_|eyJrIjoi|sntrys_|sntryu_|phx_|dt0c01.|NRAK-|NRII-|NRAA-|NRJS-|sk.eyJ|p8e-|aio_|dnkey-|NRRA-|NRIQ-|sntrya_|sntryi_|xaat-|xapt-|signkey-", 19, "_-+/=."},
}

// findPrefixed finds the keys that tell their vendor by their form.
func (t *scan) findPrefixed() {
	for at, runEnd := 0, 0; at < len(t.s); at++ {
		if classOf(t.s[at]) == other || !t.startsToken(at) {
			continue
		}
		if at >= runEnd {
			runEnd = at + runOf(t.s[at:], "_-+/=.~$%:!|")
		}
		if runEnd-at < shortestKey {
			at = runEnd
		} else if length, certainty := keyAt(t.s[at:runEnd]); length > 0 {
			t.add(Key, certainty, at, at+length)
			at += length
		} else if length := t.unlistedKeyAt(at); length > 0 {
			t.add(Key, Doubtful, at, at+length)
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
	case generated(body), !strings.ContainsAny(body, "-_./") && (oneCase || strings.ContainsAny(body, digits) || len(body) >= randomLength),
		!oneCase && strings.ContainsAny(body, digits), wordList("ant-|proj-").starts(body):
		return Sure
	case strings.ContainsAny(body, capitals):
		return faint
	}
	return none
}
