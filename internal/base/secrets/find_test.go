package secrets_test

import (
	"encoding/base64"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/base/secrets"
)

const (
	hexDigits    = "0123456789abcdef"
	alphanumeric = body + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func randomText(random *rand.Rand, letters string, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = letters[random.IntN(len(letters))]
	}
	return string(text)
}

// strongest names the detector of the most certain match, with a ? if that is doubtful.
func strongest(s string) string {
	var best secrets.Match
	for _, m := range secrets.Find(s, secrets.Detectors()...) {
		if m.Certainty > best.Certainty {
			best = m
		}
	}
	if best.Certainty == secrets.Doubtful {
		return string(best.Detector) + "?"
	}
	return string(best.Detector)
}

func TestWhatIsFound(t *testing.T) {
	fill := strings.NewReplacer("⟦key⟧", randomText(rand.New(rand.NewPCG(1, 2)), alphanumeric, 40), "⟦pw⟧", "hunter"+"22", "⟦x⟧", strings.Repeat("X", 36))
	for want, texts := range map[string][]string{
		"key": {
			"glrt-⟦key⟧", "ENV API_KEY ⟦key⟧", `secret = b"⟦key⟧"`, `line\nghp_⟦key⟧`, "https://hooks.slack.com/triggers/T0/1/⟦key⟧", "123456789:AA⟦key⟧", "Authorization: Bearer ⟦key⟧",
			"my api key is ⟦key⟧", "the token for staging is ⟦key⟧", "APIキーは⟦key⟧です", "https://⟦key⟧@example.com/a.git", "?api_key=⟦key⟧&q=1",
			"-----BEGIN EC " + "PRIVATE KEY-----\n⟦key⟧", `<add key="ApiToken" value="⟦key⟧"/>`, "- name: API_TOKEN\n  value: ⟦key⟧", "AccountKey=⟦key⟧==;Suffix=a",
			"API_KEY_ADMIN=⟦key⟧", "TOKEN_STAGING=⟦key⟧", "apiKeyLive: ⟦key⟧", "SECRET_SENDGRID=⟦key⟧", "GHOST_KEY=⟦key⟧", "ARROW_TOKEN=⟦key⟧", "Primary key: ⟦key⟧==",
			`client.setApiKey("⟦key⟧")`, "env.API_KEY ?? '⟦key⟧'", `tokens = ["⟦key⟧"]`, `{"name":"API_TOKEN","value":"⟦key⟧"}`, `Dim token As String = "⟦key⟧"`, `$token .= "⟦key⟧";`,
			"variable \"api_token\" {\n  default = \"⟦key⟧\"", "Authorization: Splunk ⟦key⟧", "curl -u ⟦key⟧: example.com", "EAAD⟦key⟧⟦key⟧", "cfk_⟦key⟧", "123456789012345|⟦key⟧",
			base64.StdEncoding.EncodeToString([]byte("-----BEGIN EC " + "PRIVATE KEY-----\n" + body)),
		},
		"key?": {"use acme_⟦key⟧ for now", "ACME_SALT=⟦key⟧", "JWT_SECRET=correct-horse-battery"},
		"password": {
			"password: ⟦pw⟧", "DB_PASS=letmein", `password = "open sesame"`, "password: correct horse battery staple", "User Id=sa;Password=Open Pass 1;Database=x",
			"app:⟦pw⟧@tcp(db)/app", "redis://:⟦pw⟧@db:6379", "postgres://app:a/b⟦pw⟧@db/app", "mysql --password letmein app", "keytool -storepass ⟦pw⟧", "echo ⟦pw⟧ | sudo -S ls",
			"docker login -p ⟦pw⟧ -u me", "curl -u 'me:open sesame' example.com", "my password is BlueHorseRuns", "パスは⟦pw⟧です", "暗証番号は4821です", "PIN: 4821",
			"CREATE USER a IDENTIFIED BY 'letmein'", "machine a.example.com login me password letmein", "<password>⟦pw⟧</password>", `{\"password\":\"⟦pw⟧\"}`,
			"PASSWORD_ADMIN=⟦pw⟧", "define( 'DB_PASSWORD', 'Tr0ub4dor' );", `HTTPBasicAuth("me", "⟦pw⟧")`, "mysql '-p⟦pw⟧' app", "smbclient -U me%⟦pw⟧ //a/b", "htpasswd -b users me ⟦pw⟧",
		},
		"password?":    {"password: letmein", "postgres://postgres:postgres@db/app", "the password for staging is ⟦pw⟧"},
		"card":         {"4111 1111 1111 1111", "カード番号：３７８２ ８２２４６３ １０００５", "order 12, card 5555555555554444", "4111 1111 1111 1111 1230"},
		"card?":        {"the test card is 4242 4242 4242 4242"},
		"my-number":    {"マイナンバー 1234 5678 9012", "My Number: 123456789012", "氏名,個人番号,口座\n山田,123456789012,1", "123456789012（マイナンバー）", "マイナンバー\n123456789012"},
		"my-number?":   {"123456789018 です", "123456789018\n482019374658"},
		"address-list": {"a@example.com, b@example.com, c@example.com, d@example.com, e@example.com"},
		"people": {
			"Name,Phone\nAna Silva,415-555-0101\nBo Chen,415-555-0102", "| 氏名 | 住所 |\n|---|---|\n| 山田 | 東京都港区芝1-2-3 |\n| 佐藤 | 大阪市北区梅田2丁目 |",
			"<table><tr><th>Name</th><th>Phone</th></tr>\n<tr>\n<td>Ana</td>\n<td>415-555-0101</td></tr><tr><td>Bo</td><td>415-555-0102</td></tr></table>",
			"氏名\t生年月日\n山田\t2001/04/01\n佐藤\t平成2年5月1日", strings.Repeat(`{"name": "Ana", "phone": "415-555-0101"},`, 3),
		},
		"people?": {"山田太郎 090-1234-5678\n佐藤花子 080-1234-5678\n鈴木一郎 070-1234-5678", "Ana Silva, 12 Main St\nBo Chen, 4 Oak Road\nCy Park, 9 Elm Ave"},
		"label":   {"【社外秘】価格表", "この資料は社外秘です", "CONFIDENTIAL\nRoadmap\n\nThis email may contain privileged information.", "Strictly confidential: the offer"},
		"": {
			"ghp_⟦x⟧", "sk-ant-api03-⟦x⟧", "AKIA" + "IOSFODNN7EXAMPLE", "token = os.environ['TOKEN']", "apiKey: process.env.API_KEY", "secret: ${{ secrets.DEPLOY }}",
			"password = getPassword()", "password: string", "login(password=password)", "const token = await fetchAccessTokenForUser2(id)", "secretName: tls-cert-prod-2026",
			"next_page_token=⟦key⟧", "fileKey: ⟦key⟧", "Idempotency-Key: ⟦key⟧", "public key: ⟦key⟧", "key: assets/2026/img_0012.png", `"password": "Enter your password"`,
			"use --password to set it", "postgres://user:password@db/app", "postgres://app:${PW}@db/app", "http://localhost:3000/a@b", "PWD=/home/me/app2",
			"請求書番号: 123456789018", "123456789018\n123456789019\n123456789020", "order 4111111111111111", "社外秘の扱いを教えて", "token: refreshTokenExpiryInSeconds",
			"resp_⟦key⟧", "https://example.com/acme_⟦key⟧", "acme_⟦key⟧.png", "app-3f9a1c20b7e04d5591cc7e0b5d2280afe60b9f13", "tokenId: ⟦key⟧", `{"token": null, "id": "⟦key⟧"}`,
			"https://www.dropbox.com/scl/fi/a/b.pdf?rlkey=⟦key⟧", "Turkey: TR330006100519786457841326", "postgres://user:<password>@db/app", "token = oauth2AccessToken",
			"Password reset: INC0012345 is closed", "First pass: v2draft1", "パスワードは10:00に送ります", "パスワードはOkta2026と共通です", "この資料は社外秘ですか", "All applications are confidential.",
			"sales@example.com, support@example.com, billing@example.com, press@example.com, jobs@example.com",
			"cache_key = user_profile_v2_2026", "Cc: a@example.com, b@example.com, c@example.com, d@example.com, e@example.com",
		},
	} {
		for _, text := range texts {
			assert.Equal(t, want, strongest(fill.Replace(text)), text)
		}
	}
}

func TestAGeneratedValueIsFoundInAnyAssignment(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, form := range []string{
		"acme_token=%", "ACME_SECRET = '%'", `acmeKey := "%"`, "ACME_TOKEN ?= %", "acme-api-key: %", `"acmeSecret" => "%"`, "<acmeToken>\n  %\n</acmeToken>",
		`setenv("ACME_KEY", "%")`, `env["ACME_TOKEN"] = "%"`, `let acmeToken: string = "%";`, "--acme-token %", "ACMEKEY=%", "secret_key_base: %", "acme_key <- '%'", "acme_token,%", `setAcmeKey("%")`,
	} {
		found, tried := 0, 0
		for _, letters := range []string{hexDigits, body, alphanumeric, alphanumeric + "_-", alphanumeric + "+/"} {
			for length := 20; length <= 64; length++ {
				if tried++; strongest(strings.Replace(form, "%", randomText(random, letters, length), 1)) == "key" {
					found++
				}
			}
		}
		assert.GreaterOrEqual(t, 100*found, 96*tried, form)
	}
}

func TestALongTextGivesTheSameMatches(t *testing.T) {
	filler := strings.Repeat("ｆｉｌｌｅｒ text\n", 1000)
	text := "password: hunter" + "22\nmysql -p" + "letmein\n【社外秘】\nパスワード：ｈｕｎｔｅｒ２２\n"
	short, long := secrets.Find(text, secrets.Detectors()...), secrets.Find(filler+text, secrets.Detectors()...)
	for i := range long {
		long[i].Start, long[i].End = long[i].Start-len(filler), long[i].End-len(filler)
	}
	assert.GreaterOrEqual(t, len(short), 4)
	assert.Equal(t, short, long)
}

func TestMaskLikelyKeepsALookAlike(t *testing.T) {
	id := randomText(rand.New(rand.NewPCG(5, 6)), alphanumeric, 44)
	assert.Equal(t, "sheet "+id+", token: [masked]", secrets.MaskLikely("sheet "+id+", token: "+id))
	assert.Equal(t, "sheet [masked]", secrets.Mask("sheet "+id))
}

func TestMaskPartGoesByTheWordsAround(t *testing.T) {
	const value = "3f9a1c20b7e04d55"
	assert.Equal(t, secrets.Masked, secrets.MaskPart(value, "token = "+value))
	assert.Equal(t, value, secrets.MaskPart(value, "colour = "+value))
	assert.Equal(t, "token", secrets.MaskPart("token", "token = "+value))
}

func FuzzFind(f *testing.F) {
	f.Add("Name,Phone\nA B,03-1234-5678\n社外秘 a@b.co token: 'a1' マイナンバー１２３４ 5678 9012 eyJ.a -----BEGIN PRIVATE KEY x://a:b@c re_a A3- <table><tr><td>a</tr> setToken(\"a\") s.a 123456789012345|")
	f.Fuzz(func(t *testing.T, s string) {
		masked := secrets.Mask(s)
		for _, m := range secrets.Find(s, secrets.Detectors()...) {
			assert.NotEmpty(t, s[m.Start:m.End])
			assert.True(t, m.Detector == secrets.Label || strings.Contains(masked, secrets.Masked), "what is found is masked")
		}
	})
}

// BenchmarkFind tries texts that are all labels, prefixes or digits. The speed should not fall with the size.
func BenchmarkFind(b *testing.B) {
	for name, unit := range map[string]string{
		"prose": "The quick brown fox jumps over 2 lazy dogs.\n", "japanese": "お世話になっております。資料（第２版）を送ります。\n", "labels": "password token ", "run": "key-sk-eyJ.",
		"calls": `token("value `, "prefixes": "ab_cd=", "html": "<table><tr><td>name</td></tr>", "tags": "<token>a1 ",
		"digits": "1234 ", "addresses": "a@", "urls": "a://b:c ", "commands": "mysql -x ", "marks": "confidential ", "rows": "name: A, phone: 03-1234-5678\n", "pem": "-----BEGIN PRIVATE KEY-----END ",
	} {
		for size, bytes := range map[string]int{"100KB": 100 << 10, "1MB": 1 << 20} {
			b.Run(name+"/"+size, func(b *testing.B) {
				text := strings.Repeat(unit, bytes/len(unit))
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					secrets.Find(text, secrets.Detectors()...)
				}
			})
		}
	}
}
