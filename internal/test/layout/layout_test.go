package layout_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"ringi/internal/host/plugin"
	"ringi/internal/test/testenv"
)

func goList(t *testing.T, args ...string) []string {
	out, err := plugin.Native().Go(testenv.Checkout(t), append([]string{"list"}, args...)...).Output()
	require.NoError(t, err)
	return strings.Fields(string(out))
}

// The linter would not check a folder that none of its rules names.
func TestEachFolderHasALintRule(t *testing.T) {
	var config struct {
		Linters struct {
			Settings struct {
				Depguard struct {
					Rules map[string]struct{ Files []string }
				}
			}
		}
	}
	data, err := os.ReadFile(filepath.Join(testenv.Checkout(t), ".golangci.yml"))
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(data, &config))
	folders, err := os.ReadDir(filepath.Join(testenv.Checkout(t), "internal"))
	require.NoError(t, err)
	for _, folder := range folders {
		if name := folder.Name(); name != "test" {
			assert.Contains(t, config.Linters.Settings.Depguard.Rules["folder-"+name].Files, "**/internal/"+name+"/**")
		}
	}
}

// The linter sees only direct imports.
func TestNoHookLinksAHeavyLibrary(t *testing.T) {
	for _, hook := range hookNames(t) {
		heavy := `^(net/http|crypto/tls|github.com/spf13/|github.com/alecthomas/|github.com/yuin/goldmark|github.com/modelcontextprotocol/|golang.org/x/crypto/ssh|testing$)`
		if hook == "rule-guard" {
			heavy += `|^mvdan.cc/sh/v3/(expand|interp)|^ringi/internal/approval`
		}
		for _, pkg := range goList(t, "-deps", "./hooks/"+hook) {
			assert.NotRegexp(t, heavy, pkg, "linked into %s", hook)
		}
	}
}

func hookNames(t *testing.T) []string {
	routes, err := plugin.ReadRoutes(testenv.Checkout(t))
	require.NoError(t, err)
	return routes.Programs()
}
