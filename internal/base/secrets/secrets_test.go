package secrets_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/secrets"
)

// body follows a prefix to make a key, so that no scanner finds one in this file.
const body = "0123456789abcdefghijklmnopqrstuvwxyz"

func TestKeysAreMaskedByTheirShape(t *testing.T) {
	keys := []string{
		"AKIA" + strings.ToUpper(body[:16]), "eyJ" + body + ".eyJ" + body + "." + body, "SG." + body + "." + body,
		"-----BEGIN RSA " + "PRIVATE KEY-----\n" + body + "\n-----END RSA PRIVATE KEY-----",
		"4111 1111 1111 1111", "4111-1111-1111-1111", "378282246310005", "４１１１１１１１１１１１１１１１", "1234 5678 9018",
	}
	for prefix := range strings.FieldsSeq("ghp_ github_pat_ glpat- xoxb- sk- sk-ant-api03- sk-proj- sk_live_ whsec_ AIza ya29. npm_ hf_ ntn_") {
		keys = append(keys, prefix+body)
	}
	for _, key := range keys {
		assert.Equal(t, "use [masked] here", secrets.Mask("use "+key+" here"), key)
		assert.Equal(t, "これは[masked]です", secrets.Mask("これは"+key+"です"), key)
	}
}

func TestValuesAreMaskedByTheWordsBefore(t *testing.T) {
	// The secret stands between ⟦ and ⟧.
	for _, marked := range []string{
		"set DB_PASSWORD=⟦letmein⟧ and retry", "password: ⟦letmein⟧", "user: me pass: ⟦hunter2⟧", "token = ⟦abc123⟧", "the password is ⟦hunter2⟧ so log in",
		`{"api_key": "⟦open sesame⟧"}`, "API key: ⟦abc123⟧", "export MY_TOKEN=⟦abcdef⟧", "?token=⟦abcdef⟧&page=2",
		"postgres://app:⟦p@ss⟧@db/app", "Authorization: Basic ⟦dXNlcjpwYXNz⟧", "send Bearer ⟦abc123def⟧",
		"curl -u me:⟦letmein⟧ example.com", "mysql -u root -p⟦letmein⟧ app", "login --password ⟦hunter2⟧ now",
		"https://hooks.slack.com/services/⟦T000/B000/abcdefghijkl⟧", "パスワードは ⟦hunter2⟧ です", "パスワードは⟦letmein⟧です",
		"パスワード：⟦ひみつ⟧", "パスワードは「⟦ｈｕｎｔｅｒ２⟧」", "暗証番号は⟦1234⟧です", "APIキーを ⟦abc123⟧ にして",
		"here: ⟦-----BEGIN " + "PRIVATE KEY-----\nabc⟧", "card ⟦4111 1111 1111 1111⟧ 1230",
		"the password for staging is ⟦hunter2⟧", "password for the admin account: ⟦hunter2⟧", "my password's ⟦hunter2⟧",
		"the password is: ⟦hunter2⟧", "the password is now ⟦hunter2⟧", "password -> ⟦hunter2⟧", "| password | ⟦hunter2⟧ |",
		"**Password:** ⟦letmein⟧", "**Password**: ⟦letmein⟧", "<password>⟦hunter2⟧</password>", "the password is “⟦open sesame⟧”",
		"with PASSWORD '⟦letmein⟧'", "IDENTIFIED BY '⟦letmein⟧'", "password=⟦a&b4;c⟧", "Pwd=⟦letmein⟧;Server=db", `password: "⟦hunter2⟧`,
		"DB_PASSWORD_PROD=⟦hunter2⟧", "SECRET_KEY_BASE=⟦3f9a1c20b7e04d55⟧", "my api key for the weather: ⟦3f9a1c20b7e04d55⟧",
		"the key is ⟦3f9a1c20b7e04d55⟧", "?key=⟦3f9a1c20b7e04d55⟧&q=1", "token: ⟦abcdefghijklmnop⟧", "https://⟦3f9a1c20b7e04d5591cc⟧@example.com/a",
		"log in as admin / ⟦Summer2024⟧", "creds are ⟦admin:Tr0ub4dor⟧", "my PIN is ⟦4821⟧", "docker login -u me -p ⟦letmein⟧",
		"redis-cli -a ⟦letmein⟧ ping", "パスワードは、⟦hunter2⟧ です", "パスワードは　⟦hunter2⟧　です", "パスワード→⟦hunter2⟧", "【パスワード】⟦hunter2⟧",
		"パスワード（本番）：⟦hunter2⟧", "パスワードは『⟦ひみつ⟧』", "パス：⟦hunter2⟧", "ﾊﾟｽﾜｰﾄﾞは⟦hunter2⟧", "ＰＷ：⟦ｈｕｎｔｅｒ２⟧", "PWを⟦hunter2⟧に変えて",
		"IDとパスワードは admin と ⟦Tr0ub4dor⟧", "apiキーはこれ: ⟦3f9a1c20b7e04d55⟧", "パスワードは以下です。\n⟦Tr0ub4dor⟧",
		"カードは⟦４１１１ー１１１１ー１１１１ー１１１１⟧です", "番号は⟦1234‐5678‐9018⟧", "İİİ password: ⟦letmein⟧",
	} {
		before, rest, _ := strings.Cut(marked, "⟦")
		secret, after, _ := strings.Cut(rest, "⟧")
		masked := secrets.Mask(before + secret + after)
		assert.Equal(t, before+secrets.Masked+after, masked)
		assert.Equal(t, masked, secrets.Mask(masked), "a second time")
	}
}

func TestOrdinaryRequestsAreKept(t *testing.T) {
	for _, request := range []string{
		"the password is wrong", "add a password reset page", "count the tokens in this file", "fix the token: it expires early",
		"revert 3f9a1c20b7e04d5591cc7e0b5d2280afe60b9f13", "session 1b9d6bcd-bbfd-4b2d-9b5d-ab8dfbbd4bed",
		"open src/components/UserProfile2/SettingsPanelV2/IndexView.tsx", "rename TestHTTP2ServerHandlesTLS13ConnectionsInParallel",
		"use sk-learn-model-selection", "PASSWORD=$DB_PASSWORD", "token=<your token>", "see http://localhost:3000/a@b",
		"order 4111111111111112", "at 1780999200000", "call 03-1234-5678", "パスワードを再設定して", "パスワードを bcrypt で保存して",
		"make the tests pass in python3", "pass 1234 as the seed", "set max_tokens=4096", "sort by primary_key: id",
		"limit the token to 4096", "トークンを1000以下にして", "パスワードを8文字以上にして", "パスワードは sha256 でハッシュして", "PASSWORD_MIN_LENGTH=12",
		"reset the password for user1234", "the password for user42 is wrong", "use the api key from config/v2.yaml", "パス: src/v2/main.go",
		"fix the token refresh in OAuth2Client", `rename "password" to "secret"`, "pin 1.22 in go.mod", "log in as taro1@example.com",
		"the key is user_id2", "fix the login page for issue #1234", "キーボードの設定を直して", "パスワードを忘れた人への案内を3案書いて",
	} {
		assert.Equal(t, request, secrets.Mask(request))
	}
}

func TestMostKeysWithNoKnownPrefixAreMasked(t *testing.T) {
	const letters = body + "ABCDEFGHIJKLMNOPQRSTUVWXYZ+/"
	random, masked := rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		key := make([]byte, 40)
		for i := range key {
			key[i] = letters[random.IntN(len(letters))]
		}
		if secrets.Mask(string(key)) == secrets.Masked {
			masked++
		}
	}
	assert.Greater(t, masked, 980)
}

func TestALabelIsFoundAfterALongRun(t *testing.T) {
	for _, run := range []string{strings.Repeat("key-", 20_000) + " ", strings.Repeat("パスワードと", 2000)} {
		assert.Equal(t, run+"パスワード: [masked]", secrets.Mask(run+"パスワード: letmein"))
	}
}

func FuzzMask(f *testing.F) {
	f.Add("password: 'a' 4111 1111 1111 1111 パスワードは１２３４")
	f.Fuzz(func(t *testing.T, s string) {
		require.NotContains(t, secrets.Mask(s+" ghp_"+body), "ghp_"+body)
		require.Equal(t, secrets.Mask(s), secrets.Mask(secrets.Mask(s)))
	})
}
