package cli_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"ringi/internal/base/project"
	"ringi/internal/test/plugintest"
)

// Each script runs the real programs, in $WORK as the project, with $HOME beside it.
// Beside the usual commands they have `person` and `status`.
func TestScripts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the scripts need a pseudo-terminal")
	}
	bin := plugintest.Bin(t)
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup: func(env *testscript.Env) error {
			for name, value := range map[string]string{
				"PATH": bin + string(os.PathListSeparator) + env.Getenv("PATH"),
				"HOME": project.Resolve(t.TempDir()), "USER": "tester", "LANG": "C", "TZ": "UTC",
				"GIT_CONFIG_NOSYSTEM": "1", "GIT_AUTHOR_NAME": "tester", "GIT_COMMITTER_NAME": "tester",
				"GIT_AUTHOR_EMAIL": "tester@example.com", "GIT_COMMITTER_EMAIL": "tester@example.com",
			} {
				env.Setenv(name, value)
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"person": person, "status": status},
	})
}
