package process_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/process"
)

func TestArgsOfThisProcess(t *testing.T) {
	args, err := process.Args(os.Getpid())
	require.NoError(t, err)
	assert.Equal(t, os.Args, args)
}
