package web_test

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ringi/internal/ui/web"
)

// A client acts as a browser does: it keeps cookies and submits forms.
type client struct {
	*http.Client
	t    *testing.T
	home *url.URL // the page that the link led to
}

type answer struct {
	status int
	header http.Header
	url    *url.URL
	body   string
}

func newClient(t *testing.T) *client {
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	return &client{Client: &http.Client{Jar: jar, Transport: &http.Transport{DisableKeepAlives: true}}, t: t, home: &url.URL{}}
}

func signIn(t *testing.T, page *web.Server) *client {
	c := newClient(t)
	first := c.get(page.Link())
	require.Equal(t, http.StatusOK, first.status, first.body)
	c.home = first.url
	return c
}

func (c *client) origin() string { return "http://" + c.home.Host }

func (c *client) get(page string, changes ...func(*http.Request)) answer {
	return c.send(http.MethodGet, page, nil, changes)
}

func (c *client) post(page string, form url.Values, changes ...func(*http.Request)) answer {
	usual := []func(*http.Request){header("Origin", c.origin()), header("Content-Type", "application/x-www-form-urlencoded")}
	return c.send(http.MethodPost, page, form, append(usual, changes...))
}

func (c *client) send(method, page string, form url.Values, changes []func(*http.Request)) answer {
	c.t.Helper()
	address, err := c.home.Parse(page)
	require.NoError(c.t, err)
	r, err := http.NewRequestWithContext(c.t.Context(), method, address.String(), strings.NewReader(form.Encode()))
	require.NoError(c.t, err)
	for _, change := range changes {
		change(r)
	}
	response, err := c.Do(r)
	require.NoError(c.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	return answer{response.StatusCode, response.Header, response.Request.URL, string(body)}
}

// header sets one, or with "" takes it away.
func header(name, value string) func(*http.Request) {
	return func(r *http.Request) {
		if r.Header.Set(name, value); value == "" {
			r.Header.Del(name)
		}
	}
}

// form is the page's hidden fields, with more as pairs of name and value.
func (a answer) form(more ...string) url.Values {
	form := url.Values{}
	for _, field := range regexp.MustCompile(`type="hidden" name="(\w+)" value="(.*?)"`).FindAllStringSubmatch(a.body, -1) {
		form.Set(field[1], html.UnescapeString(field[2]))
	}
	for i := 0; i < len(more); i += 2 {
		form.Set(more[i], more[i+1])
	}
	return form
}

// text is the page without its tags, on one line.
func (a answer) text() string {
	return strings.Join(strings.Fields(html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(a.body, ""))), " ")
}
