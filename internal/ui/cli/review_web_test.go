//go:build !windows

package cli_test

import (
	"bufio"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/plugintest"
	"ringi/internal/ui/scratch"
)

func TestTheLinkGoesToTheTerminalAndEnterOpensANewOne(t *testing.T) {
	m, err := scratch.New(plugintest.Bin(t), os.Environ())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, m.Close()) })
	require.NoError(t, m.Write(".ringi/memories/staging.md", "---\ntitle: Staging is rebuilt\n---\n"))

	var redirected strings.Builder
	cmd := m.Command("ringi", "review", "--web")
	cmd.Env = append(cmd.Env, "CLAUDECODE=", "BROWSER=echo >/dev/tty opened")
	cmd.Stdout, cmd.Stderr = &redirected, &redirected
	terminal, err := pty.Start(cmd)
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), terminal.Close() })
	screen := bufio.NewScanner(terminal)
	await := func(pattern string) string {
		for screen.Scan() {
			if found := regexp.MustCompile(pattern).FindStringSubmatch(screen.Text()); found != nil {
				return found[1]
			}
		}
		require.FailNow(t, "the terminal never showed "+pattern, redirected.String())
		return ""
	}
	fetch := func(link string) string {
		jar, _ := cookiejar.New(nil) // never fails
		response, err := (&http.Client{Jar: jar}).Get(link)
		require.NoError(t, err)
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return string(page)
	}

	link := await(`(http://\S+)`)
	assert.Contains(t, fetch(link), "Staging is rebuilt")
	await(`(A browser has opened)`)
	assert.Contains(t, fetch(link), "used already")

	_, err = terminal.WriteString("\n")
	require.NoError(t, err)
	assert.Contains(t, fetch(await(`opened (http://\S+)`)), "Staging is rebuilt")

	_, err = terminal.WriteString("\x03")
	require.NoError(t, err)
	go func() { _, _ = io.Copy(io.Discard, terminal) }() // on macOS a program cannot end while its output is unread
	require.NoError(t, cmd.Wait())
	assert.Empty(t, redirected.String())
}
