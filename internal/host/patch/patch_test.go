package patch_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/patch"
)

// files are the texts of a folder's files, by name.
type files map[string]string

func wrapped(body string) string { return "*** Begin Patch\n" + body + "\n*** End Patch\n" }

func applied(before files, text string) files {
	after := maps.Clone(before)
	for _, access := range patch.Accesses(text) {
		content := access.Content
		if access.Operation == host.Rewrite {
			content = access.Rewrite(after[access.Path])
		}
		delete(after, access.Path)
		if access.To != "" {
			after[access.To] = content
		} else if access.Operation != host.Delete {
			after[access.Path] = content
		}
	}
	return after
}

const update = "*** Update File: a\n"

// examples are patches that Codex accepts, each with the text of the file a before it and all the files after it.
var examples = map[string]struct {
	before, patch string
	after         files
}{
	"several files":                        {"1\n", "*** Add File: b\n+x\n+y\n*** Delete File: a\n*** Add File: c", files{"b": "x\ny\n", "c": ""}},
	"a move":                               {"1\n2\n", update + "*** Move to: b\n@@\n 1\n-2\n+3", files{"b": "1\n3\n"}},
	"a heading":                            {"f\nx\ng\nx\n", update + "@@ g\n-x\n+y", files{"a": "f\nx\ng\ny\n"}},
	"two hunks":                            {"x\nx\n", update + "@@\n-x\n+1\n@@\n-x\n+2", files{"a": "1\n2\n"}},
	"no @@":                                {"x\n", update + "-x\n+y", files{"a": "y\n"}},
	"no context":                           {"f\ng\n", update + "@@ f\n+y", files{"a": "f\ng\ny\n"}},
	"the end":                              {"x\nx\n", update + "@@\n-x\n+y\n*** End of File", files{"a": "x\ny\n"}},
	"loose context":                        {"\t“x” \nz\n", update + "@@\n \"x\"\n-z\n+y", files{"a": "\t“x” \ny\n"}},
	"exact first":                          {" x\nx\n", update + "@@\n-x\n+y", files{"a": " x\ny\n"}},
	"an empty line":                        {"x\n", update + "@@\n-x\n+y\n", files{"a": "y\n"}},
	"CRLF":                                 {"x\n", strings.ReplaceAll(update+"@@\n-x\n+y", "\n", "\r\n"), files{"a": "y\n"}},
	"an indented header after an addition": {"", "*** Add File: b\n+x\n  *** Add File: c  \n+y", files{"a": "", "b": "x\n", "c": "y\n"}},
	"context that looks like a header":     {"*** Delete File: a\n", update + "@@\n *** Delete File: a\n+y", files{"a": "*** Delete File: a\ny\n"}},
}

func TestAPatchIsAppliedWhole(t *testing.T) {
	for name, c := range examples {
		assert.Equal(t, c.after, applied(files{"a": c.before}, wrapped(c.patch)), name)
	}
}

func TestTextThatHasNoPlaceIsStillThere(t *testing.T) {
	assert.Equal(t, files{"a": "x\ny\n"}, applied(files{"a": "x\n"}, update+"@@ nowhere\n-missing\nnonsense\n+y"))
}

func TestRulesKnowAPatchByWhatItDoes(t *testing.T) {
	equal := func(a, b string) bool { return a == b }
	for body, want := range map[string][2]bool{"*** Add File: b": {true, false}, update + "+x": {false, true}, "*** Add File: b\n" + update + "+x": {true, true}} {
		call := patch.Call(nil, wrapped(body))
		assert.Equal(t, want, [2]bool{call.IsNamed("write", equal), call.IsNamed("edit", equal)}, body)
	}
}

// FuzzNoAddedLineIsLost checks what the guard depends on: whatever a patch adds to a file is in the text that is judged.
func FuzzNoAddedLineIsLost(f *testing.F) {
	for _, c := range examples {
		f.Add(c.before, c.patch)
	}
	f.Add("one\n", "*** Update\n+two")
	f.Fuzz(func(t *testing.T, before, body string) {
		applied(files{"a": before}, body)
		if strings.Contains(body, " File: ") {
			return
		}
		after := applied(files{"a": before}, wrapped(update+body))
		require.Len(t, after, 1)
		for line := range strings.SplitSeq(body, "\n") {
			for _, content := range after {
				if added, ok := strings.CutPrefix(strings.TrimSuffix(line, "\r"), "+"); ok {
					assert.Contains(t, content, added)
				}
			}
		}
	})
}

// byCodex applies a patch with the Codex that CODEX_BIN names. It is false if Codex refuses the patch.
func byCodex(t *testing.T, before files, patchText string) (files, bool) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range before {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	cmd := exec.Command(os.Getenv("CODEX_BIN"), "--codex-run-as-apply-patch", patchText)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
	if cmd.Run() != nil {
		return nil, false
	}
	after := files{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, readErr := os.ReadFile(filepath.Join(dir, name))
			after[name], err = text.Normalize(string(data)), readErr
		}
		return err
	}))
	return after, true
}

func TestCodexAppliesAPatchInTheSameWay(t *testing.T) {
	if os.Getenv("CODEX_BIN") == "" {
		t.Skip("CODEX_BIN does not name Codex")
	}
	for name, c := range examples {
		after, _ := byCodex(t, files{"a": c.before}, wrapped(c.patch))
		assert.Equal(t, c.after, after, name)
	}
	// Starting Codex is slow, so each patch changes many files.
	random := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		before, sections := files{}, []string{}
		for n := range 100 {
			name := fmt.Sprint("f", n)
			content, hunks := randomChange(random)
			before[name], sections = content, append(sections, "*** Update File: "+name+"\n"+hunks)
		}
		patchText := wrapped(strings.Join(sections, "\n"))
		want, accepted := byCodex(t, before, patchText)
		require.True(t, accepted, patchText)
		got := applied(before, patchText)
		for n, section := range sections {
			name := fmt.Sprint("f", n)
			assert.Equal(t, want[name], got[name], "%q\n%s", before[name], section)
		}
	}
}

// randomChange makes a file of lines that are easily confused, and hunks that have a place in it.
func randomChange(random *rand.Rand) (content, hunks string) {
	words := []string{"a", "b", " a", "a ", "\tb", "a–b", "a-b", "", "“c”", `"c"`}
	lines := make([]string, 1+random.IntN(12))
	for i := range lines {
		lines[i] = words[random.IntN(len(words))]
	}
	var out []string
	for at := random.IntN(len(lines)); at < len(lines); at += random.IntN(3) {
		if heading := lines[at]; at+1 < len(lines) && strings.TrimSpace(heading) == heading && heading != "" && random.IntN(3) == 0 {
			out, at = append(out, "@@ "+heading), at+1
		} else {
			out = append(out, "@@")
		}
		end := min(at+random.IntN(4), len(lines))
		last := end == len(lines) || random.IntN(3) == 0
		for ; at < end; at++ {
			line := lines[at]
			if last && random.IntN(3) == 0 { // a loose line may match further down, where no later hunk would fit
				line = strings.TrimSpace(strings.NewReplacer("–", "-", "“", `"`, "”", `"`).Replace(line))
			}
			out = append(out, []string{" ", "-"}[random.IntN(2)]+line)
		}
		out = append(out, fmt.Sprint("+new ", at))
		if end == len(lines) {
			out = append(out, []string{"+", " ", "*** End of File", "+last"}[random.IntN(4)])
		}
		if last {
			break
		}
	}
	return strings.Join(lines, "\n") + "\n", strings.Join(out, "\n")
}
