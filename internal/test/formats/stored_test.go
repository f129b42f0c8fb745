package formats

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host"
	"ringi/internal/test/plugintest"
	"ringi/internal/test/testenv"
	"ringi/internal/ui/scratch"
)

type stored struct {
	*scratch.Machine
	t *testing.T
}

func open(t *testing.T, name string) stored {
	t.Helper()
	m, err := scratch.New(plugintest.Bin(t), os.Environ())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, m.Close()) })
	archive, err := txtar.ParseFile(filepath.Join(testenv.Checkout(t), "testdata", "stored", name))
	require.NoError(t, err)
	place := fmt.Sprintf("%.16x", sha256.Sum256([]byte(m.Project)))
	for _, file := range archive.Files {
		path, binary := strings.CutSuffix(strings.Replace(file.Name, "${PLACE}", place, 1), ".base64")
		content := movedTo(m.Top, string(file.Data))
		if binary {
			data, err := base64.StdEncoding.DecodeString(content)
			require.NoError(t, err)
			content = string(data)
		}
		require.NoError(t, m.Write(filepath.Join(m.Top, path), content))
	}
	return stored{m, t}
}

// movedTo computes the checksum itself, so that the test fails if the ledger's checksum changes.
func movedTo(top, content string) string {
	var moved strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(content, "${TOP}", filepath.ToSlash(top))) {
		if body, _, found := strings.Cut(line, `,"sum":"${SUM}"`); found {
			line = strings.Replace(line, "${SUM}", fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(body))), 1)
		}
		moved.WriteString(line)
	}
	return moved.String()
}

func (s stored) ringi(line string) string {
	s.t.Helper()
	out, code, err := s.Ringi(strings.Fields(line)...)
	require.NoError(s.t, err)
	require.Zero(s.t, code, out)
	return out
}

// rows runs a command that prints a JSON list, and returns some fields of each element.
func (s stored) rows(line string, fields ...string) (rows []string) {
	s.t.Helper()
	for _, element := range gjson.Parse(s.ringi(line + " --json")).Array() {
		values := make([]string, len(fields))
		for i, field := range fields {
			values[i] = element.Get(field).String()
		}
		rows = append(rows, strings.Join(values, " "))
	}
	return rows
}

func (s stored) hook(program string, event host.EventName, fields string) string {
	s.t.Helper()
	reply, err := s.Hook(program, s.Event(event, fields))
	require.NoError(s.t, err)
	return reply
}

func (s stored) judge(tool, input string) string {
	s.t.Helper()
	return s.hook("rule-guard", host.PreToolUse, fmt.Sprintf(`{"tool_name": %q, "tool_input": %s}`, tool, input))
}
