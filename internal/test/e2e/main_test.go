//go:build e2e

// Package e2e_test tests ringi inside the real Claude Code. Run it with `make e2e`.
package e2e_test

import (
	"os"
	"testing"

	"ringi/internal/test/e2e/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
