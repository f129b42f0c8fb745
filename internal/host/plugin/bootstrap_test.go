//go:build unix

package plugin_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/base/safefile"
	"ringi/internal/host/plugin"
	"ringi/internal/test/testenv"
)

// smallPlugin has the real script, and programs that take no time to build.
func smallPlugin(t *testing.T, ringi string) string {
	root := filepath.Join(t.TempDir(), `my "稟議" plugin`)
	files := map[string]string{"scripts/bootstrap.sh": read(t, "scripts/bootstrap.sh"), "go.mod": "module ringi\n", "scripts/ringi/main.go": ringi}
	for _, name := range hookNames(t) {
		files["hooks/"+name+"/main.go"] = emptyProgram
	}
	for path, content := range files {
		require.NoError(t, safefile.WriteDerived(filepath.Join(root, path), []byte(content)))
	}
	return root
}

const emptyProgram = "package main\n\nfunc main() {}\n"

// bootstrap runs the script, and returns its message to the user.
func bootstrap(t *testing.T, root string, env ...string) string {
	cmd := exec.Command("sh", filepath.Join(root, "scripts", "bootstrap.sh"))
	cmd.Env = append(append(os.Environ(), "LC_ALL=C"), env...)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err)
	require.True(t, len(out) == 0 || gjson.ValidBytes(out), string(out))
	return gjson.GetBytes(out, "systemMessage").Str
}

func TestBootstrapBuildsWhatIsMissingAndIsThenSilent(t *testing.T) {
	root := smallPlugin(t, emptyProgram)
	assert.Contains(t, bootstrap(t, root), "add this folder to PATH: "+root+"/bin")
	assert.Empty(t, bootstrap(t, root, "PATH="))

	guard := filepath.Join(root, "bin", "rule-guard")
	require.NoError(t, os.Remove(guard))
	assert.Contains(t, bootstrap(t, root), "built its programs")
	assert.FileExists(t, guard)
}

func TestBootstrapWarnsWhenAnArchiveLacksAnyProgram(t *testing.T) {
	root, names := smallPlugin(t, emptyProgram), append(hookNames(t), "ringi")
	require.NoError(t, os.Remove(filepath.Join(root, "go.mod")))
	for _, name := range names {
		require.NoError(t, safefile.Write(filepath.Join(root, "bin", name), nil, 0o755))
	}
	assert.Empty(t, bootstrap(t, root))
	for _, name := range names {
		program := filepath.Join(root, "bin", name)
		require.NoError(t, os.Rename(program, program+".gone"))
		assert.Regexp(t, "NOTHING IS ENFORCED.*Unpack", bootstrap(t, root), name)
		require.NoError(t, os.Rename(program+".gone", program))
	}
}

func TestBootstrapWarnsAfterAFailedBuild(t *testing.T) {
	root := smallPlugin(t, "package main\n\nfunc main() { broken }\n")
	assert.Regexp(t, `NOTHING IS ENFORCED.*bin/\.build\.log`, bootstrap(t, root))
	log, err := os.ReadFile(filepath.Join(root, "bin", ".build.log"))
	require.NoError(t, err)
	assert.Contains(t, string(log), "broken")
}

func TestBootstrapWarnsWithoutGo(t *testing.T) {
	root, path := smallPlugin(t, emptyProgram), t.TempDir()
	for _, name := range []string{"sed", "tr"} {
		program, err := exec.LookPath(name)
		require.NoError(t, err)
		require.NoError(t, os.Symlink(program, filepath.Join(path, name)))
	}
	assert.Regexp(t, "NOTHING IS ENFORCED.*Install Go", bootstrap(t, root, "PATH="+path))
	assert.Contains(t, bootstrap(t, root, "PATH="+path, "LC_ALL=", "LC_MESSAGES=", "LANG=ja_JP.UTF-8"), "ルールは一切適用されません")
}

func hookNames(t *testing.T) []string {
	routes, err := plugin.ReadRoutes(testenv.Checkout(t))
	require.NoError(t, err)
	return routes.Programs()
}

func TestBootstrapOnlyWarnsWhereItMayNotBuild(t *testing.T) {
	root := smallPlugin(t, emptyProgram)
	cmd := exec.Command("sh", filepath.Join(root, "scripts", "bootstrap.sh"), "--no-build")
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	out, err := cmd.Output()
	require.NoError(t, err)
	assert.Contains(t, gjson.GetBytes(out, "systemMessage").Str, "NOTHING IS ENFORCED")
	assert.NoDirExists(t, filepath.Join(root, "bin"))
}
