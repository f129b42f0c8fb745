package rig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// isolatedVariable marks the copy of the test program that runs without a network.
const isolatedVariable = "E2E_ISOLATED"

// Main runs the tests, where Linux allows it in a network namespace that holds only loopback.
func Main(m *testing.M) int {
	if os.Getenv(isolatedVariable) != "" {
		return m.Run()
	}
	if isolated(asOrdinaryUser("true")...).Run() != nil {
		fmt.Println("no network namespace here: Claude Code is only asked to keep off the network")
		return m.Run()
	}
	// Modules cannot be fetched from inside.
	if out, err := exec.Command("go", "list", "-deps", "ringi/...").CombinedOutput(); err != nil {
		fmt.Printf("%s%v\n", out, err)
		return 1
	}
	cmd := isolated(os.Args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), isolatedVariable+"=1"), os.Stdout, os.Stderr
	err := cmd.Run()
	if _, failed := errors.AsType[*exec.ExitError](err); err != nil && !failed {
		fmt.Println(err)
	}
	return cmd.ProcessState.ExitCode()
}

func isolated(command ...string) *exec.Cmd {
	args := []string{"--net", "--map-root-user", "sh", "-c", `PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"`, "sh"}
	return exec.Command("unshare", append(args, command...)...)
}

// asOrdinaryUser undoes the namespace's root, since Claude Code treats root differently.
func asOrdinaryUser(command ...string) []string {
	return append([]string{"unshare", "--map-user=1000", "--map-group=1000"}, command...)
}
