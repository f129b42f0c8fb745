package replay_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/test/plugintest"
	"ringi/internal/test/testenv"
	"ringi/internal/ui/replay"
)

var update = flag.Bool("update", false, "rewrite the fixtures that fail, to expect the actual output")

func TestFixtures(t *testing.T) {
	top := filepath.Join(testenv.Checkout(t), "testdata")
	files, err := replay.Find(top)
	require.NoError(t, err)
	player := replay.Player{Bin: plugintest.Bin(t), Env: os.Environ(), Update: *update}

	for _, file := range files {
		t.Run(filepath.ToSlash(strings.TrimSuffix(file[len(top)+1:], ".txtar")), func(t *testing.T) {
			t.Parallel()
			result, err := player.PlayFile(file)
			for _, mismatch := range result.Mismatches {
				t.Error(mismatch.In(lang.English))
			}
			require.NoError(t, err)
		})
	}
}
