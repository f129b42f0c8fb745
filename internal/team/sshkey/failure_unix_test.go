//go:build unix

package sshkey_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/team/sshkey"
)

func TestAFailureOfKeygenIsNotABadSignature(t *testing.T) {
	for said, want := range map[string]string{"No user exists for uid 1234": "no passwd entry", "PRNG is not seeded": "PRNG"} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "ssh-keygen"), []byte("#!/bin/sh\necho "+said+" >&2; exit 255\n"), 0o700))
		t.Setenv("PATH", dir)
		_, err := sshkey.Verify(nil, []sshkey.Claim{{Message: "m"}})
		assert.ErrorContains(t, err, want)
	}
}
