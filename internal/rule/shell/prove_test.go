package shell_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/rule/shell"
)

func provenIn(dialect shell.Dialect, line, dir string) (programs []string) {
	for _, step := range shell.Prove(dialect, line, dir, home.Home{}).Steps {
		if step.Succeeded && len(step.Program) == 1 {
			programs = append(programs, step.Program)
		}
	}
	return programs
}

func TestWhatALinesSuccessProves(t *testing.T) {
	dir := t.TempDir()
	for line, want := range map[string]string{
		"a && b": "ab", "a; b": "b", "a || b": "", "a || b && c": "c", "a | b": "b", "set -euo pipefail; a | b": "ab", "! a && b": "b", "a & b": "b",
		"(set -o pipefail); a | b": "b", "set -o pipefail; set +o pipefail; a | b": "b", "a || exit 1; b": "ab", "a || { b; false; }": "a", "a || exit 256; b": "",
		"time (a && { b; c; })": "ac", "if a; then b; else exit 2; fi": "ab", "if a; then b; fi": "", "for x in 1; do a; done": "", "b $(a)": "b",
		"timeout 5 env uv run a": "a", "timeout --help a": "", "setsid a": "", "xargs a": "", "sh -c 'a; b'": "b", "bash -o pipefail -c 'a | b'": "ab",
		"bash -nc a": "", "set -n; a": "", "PATH=/x; a": "", "x=1; a $x": "", "a && (": "", "b || cd /; a": "", "eval a": "",
		"pnpm exec a -h": "a", "sudo -b a": "",
	} {
		assert.Equal(t, want, strings.Join(provenIn(shell.Bash, line, dir), ""), line)
	}
	for line, want := range map[string]string{"a x 2>&1": "a", "a && b": "ab", "a; b": "", "a | b": "", "a || b": "", "if ($x) { a }": ""} {
		assert.Equal(t, want, strings.Join(provenIn(shell.PowerShell, line, dir), ""), line)
	}
}

// A lineMaker makes random lines of jobs. `job 3 1` logs its start and its folder, and ends with status 1.
type lineMaker struct {
	*rand.Rand
	jobs int
}

func (m *lineMaker) list(depth int) string {
	parts := []string{m.pipeline(depth)}
	for range m.IntN(3) {
		parts = append(parts, []string{" && ", " && ", " || ", "; "}[m.IntN(4)], m.pipeline(depth))
	}
	return strings.Join(parts, "")
}

func (m *lineMaker) pipeline(depth int) string {
	line := m.command(depth)
	if m.IntN(4) == 0 {
		line += " | " + m.command(depth)
	}
	if m.IntN(8) == 0 {
		return "! " + line
	}
	return line
}

func (m *lineMaker) command(depth int) string {
	switch n := m.IntN(20); {
	case n < 2 && depth > 0:
		return "( " + m.list(depth-1) + " )"
	case n == 2 && depth > 0:
		return "{ " + m.list(depth-1) + "; }"
	case n == 3 && depth > 0:
		return "if " + m.list(0) + "; then " + m.list(0) + []string{"", "; else " + m.list(0)}[m.IntN(2)] + "; fi"
	case n < 8:
		others := []string{"set -o pipefail", "set -o pipefail", "set +o pipefail", "set -e", "true", "false", "exit 1", "exit 0", "cd sub", "cd .."}
		return others[m.IntN(len(others))]
	}
	m.jobs++
	return fmt.Sprintf("job %d %d", m.jobs, m.IntN(4)/3)
}

// A function stands in for the program, since a process for each job would make the test slow.
const jobFunction = `job() { echo "$1 $2 $PWD" >> "$LOG"; return $2; }` + "\n"

func TestBashAgreesWithEveryProof(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("no bash")
	}
	top := project.Resolve(t.TempDir())
	dir, maker := filepath.Join(top, "sub", "sub", "start"), lineMaker{Rand: rand.New(rand.NewPCG(12, 3))}
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "sub"), 0o700))
	lines, script := make([]string, 600), jobFunction
	for i := range lines {
		maker.jobs = 0
		lines[i] = []string{"", "set -o pipefail; "}[maker.IntN(2)] + maker.list(2)
		script += fmt.Sprintf("LOG='%s/%d'; : > \"$LOG\"; ( %s ) 2>/dev/null; echo \"status $?\" >> \"$LOG\"\n", top, i, lines[i])
	}
	cmd := exec.CommandContext(t.Context(), "bash")
	cmd.Dir, cmd.Stdin, cmd.Env = dir, strings.NewReader(script), []string{}
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, string(out))

	credited, gated := 0, 0
	for i, line := range lines {
		data, err := os.ReadFile(fmt.Sprintf("%s/%d", top, i))
		require.NoError(t, err)
		log, steps := strings.Split(string(data), "\n"), shell.Prove(shell.Bash, line, dir, home.Home{}).Steps
		success := func(s shell.Step) int { return slices.Index(log, s.Args[0]+" 0 "+s.Dir) }
		for _, step := range steps {
			if step.Program != "job" {
				continue
			}
			if step.Succeeded && slices.Contains(log, "status 0") {
				credited++
				require.GreaterOrEqual(t, success(step), 0, "%s is credited in: %s\n%s", step.Command, line, data)
			}
			started := slices.IndexFunc(log, func(entry string) bool { return strings.HasPrefix(entry, step.Args[0]+" ") })
			for _, at := range step.After {
				if earlier := steps[at]; started >= 0 && earlier.Program == "job" {
					gated++
					require.True(t, success(earlier) >= 0 && success(earlier) < started, "%s opens %s in: %s\n%s", earlier.Command, step.Command, line, data)
				}
			}
		}
	}
	t.Logf("%d lines: %d commands credited, %d credited before another", len(lines), credited, gated)
	assert.Greater(t, min(credited, gated), len(lines)/5, "the lines must put the proof to work")
}

func FuzzProve(f *testing.F) {
	f.Add("set -o pipefail; if a | b; then bash -c 'c && d'; fi || exit 1")
	f.Fuzz(func(t *testing.T, line string) {
		proof := shell.Prove(shell.Bash, line, "", home.Home{})
		for i, step := range proof.Steps {
			assert.True(t, step.From <= step.To && step.To <= len(proof.Effects))
			assert.False(t, slices.ContainsFunc(step.After, func(at int) bool { return at >= i }))
		}
	})
}
