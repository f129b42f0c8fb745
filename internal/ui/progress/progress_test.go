package progress

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

// screen is what a terminal shows of some output, where a carriage return writes over the line.
func screen(l *Line, output *strings.Builder) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	var lines []string
	for line := range strings.SplitSeq(output.String(), "\n") {
		shown := ""
		for part := range strings.SplitSeq(line, "\r") {
			shown = part + shown[min(len(part), len(shown)):]
		}
		lines = append(lines, strings.TrimRight(shown, " "))
	}
	return strings.Join(lines, "\n")
}

func TestQuickWorkShowsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var output strings.Builder
		line := start(&output)
		line.Say("Checking")
		time.Sleep(900 * time.Millisecond)
		line.Stop()
		time.Sleep(time.Minute)
		assert.Empty(t, output.String())
	})
}

func TestSlowWorkShowsUnderTheOutputAndLeavesNoTrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var output strings.Builder
		line := start(&output)
		line.Say("Checking")
		time.Sleep(2600 * time.Millisecond)
		assert.Equal(t, "Checking 2s", screen(line, &output))

		fmt.Fprintln(line.Above(&output), "a.ts")
		time.Sleep(time.Second)
		assert.Equal(t, "a.ts\nChecking 3s", screen(line, &output))

		done := line.Say("")
		time.Sleep(time.Second)
		assert.Equal(t, "a.ts\n", screen(line, &output))

		done()
		time.Sleep(1500 * time.Millisecond)
		assert.Equal(t, "a.ts\nChecking 1s", screen(line, &output))

		line.Stop()
		assert.Equal(t, "a.ts\n", screen(line, &output))
	})
}

func TestNothingShowsInAPipe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var output strings.Builder
		line := Start(&output)
		line.Say("Checking")
		time.Sleep(time.Minute)
		line.Stop()
		assert.Empty(t, output.String())
	})
}
