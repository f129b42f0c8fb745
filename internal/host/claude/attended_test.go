package claude

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyAnAppsOwnProcessIsAttended(t *testing.T) {
	for line, want := range map[string][2]bool{
		"claude --output-format stream-json --input-format stream-json --permission-prompt-tool stdio": {true, false},
		"claude --print --sdk-url wss://host --input-format=stream-json":                               {true, false},
		"claude -p /ringi:approve":                {false, true},
		"claude -p --input-format stream-json":    {false, true},
		"claude -p -- --input-format stream-json": {false, true},
		"claude /ringi:approve":                   {false, false},
		"":                                        {false, false},
	} {
		attended, headless := attendanceByArgs(strings.Fields(line))
		assert.Equal(t, want, [2]bool{attended, headless}, line)
	}
}
