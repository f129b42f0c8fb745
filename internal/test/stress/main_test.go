//go:build stress && linux

package stress

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"syscall"
	"testing"
)

var (
	seed      = flag.Uint64("seed", 1, "chooses the acts, the points of the kills and the damage")
	processes = flag.Int("processes", 64, "programs that run at once")
	acts      = flag.Int("acts", 10_000, "acts of the crowd, in all")
	kills     = flag.Int("kills", 1000, "kills, shared among the kinds of write")
)

func random(stream int) *rand.Rand { return rand.New(rand.NewPCG(*seed, uint64(stream))) }

const inNamespace = "RINGI_STRESS_NAMESPACE"

// TestMain reruns the tests in their own mount namespace, so that their mounts disappear when they end.
func TestMain(m *testing.M) {
	if os.Getenv(inNamespace) != "" {
		os.Exit(m.Run())
	}
	again := exec.Command(os.Args[0], os.Args[1:]...)
	again.Env, again.Stdout, again.Stderr = append(os.Environ(), inNamespace+"=1"), os.Stdout, os.Stderr
	again.SysProcAttr = asUser(0)
	again.SysProcAttr.Unshareflags, again.SysProcAttr.Pdeathsig = syscall.CLONE_NEWNS, syscall.SIGKILL
	if err := again.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		fmt.Println("no namespaces here:", err)
		os.Exit(m.Run())
	}
	os.Exit(again.ProcessState.ExitCode())
}

// asUser starts a program in a user namespace, in which it has that id and owns what the tests own.
func asUser(id int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Getgid(), Size: 1}},
	}
}

func needNamespaces(t *testing.T) {
	t.Helper()
	if os.Getenv(inNamespace) == "" {
		t.Skip("needs user namespaces")
	}
}
