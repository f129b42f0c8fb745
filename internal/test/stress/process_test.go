//go:build stress && linux

package stress

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// A call is one run of one of ringi's programs.
type call struct {
	program string
	args    []string
	stdin   string
	person  bool // at a terminal, answering yes
}

// A result is all that a call printed, and how it ended.
type result struct {
	out    string
	status syscall.WaitStatus
	steps  int // system calls that could change a file; counted only under a tracer
}

func (r result) succeeded() bool { return r.status.Exited() && r.status.ExitStatus() == 0 }

// A runner starts a command and waits for it, possibly under a fault such as a kill.
type runner func(*exec.Cmd) (result, error)

func runToEnd(cmd *exec.Cmd) (result, error) {
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		return result{}, err
	}
	return result{status: cmd.ProcessState.Sys().(syscall.WaitStatus)}, nil
}

// execute keeps the input and the output in memory, where neither a full disk nor a kill can lose them.
func execute(cmd *exec.Cmd, c call, end runner) (result, error) {
	in, inErr := memoryFile(c.stdin)
	out, outErr := memoryFile("")
	defer in.Close()
	defer out.Close()
	if err := errors.Join(inErr, outErr); err != nil {
		return result{}, err
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, out
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setsid = true
	if c.person {
		keyboard, terminal, err := pty.Open()
		if err != nil {
			return result{}, err
		}
		defer keyboard.Close()
		defer terminal.Close()
		if _, err := keyboard.WriteString("y\n"); err != nil {
			return result{}, err
		}
		go func() { _, _ = io.Copy(io.Discard, keyboard) }() // ends when the terminal closes
		cmd.Stdin, cmd.SysProcAttr.Setctty, cmd.Env = terminal, true, append(cmd.Environ(), "CLAUDECODE=")
	}
	r, err := end(cmd)
	var printed strings.Builder
	_, readErr := io.Copy(&printed, io.NewSectionReader(out, 0, 1<<30))
	r.out = printed.String()
	return r, errors.Join(err, readErr)
}

func memoryFile(content string) (*os.File, error) {
	fd, err := unix.MemfdCreate("stress", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), "memory")
	_, err = file.WriteAt([]byte(content), 0)
	return file, err
}

// killedAt kills a program and its children just before its nth step, or never if n is 0. A kill at a random time
// would nearly always come during start-up, before anything is written.
func killedAt(n int) runner {
	return func(cmd *exec.Cmd) (r result, err error) {
		runtime.LockOSThread() // a tracer is a thread
		defer runtime.UnlockOSThread()
		cmd.SysProcAttr.Ptrace = true
		if err := cmd.Start(); err != nil {
			return r, err
		}
		leader := cmd.Process.Pid
		for {
			var status syscall.WaitStatus
			thread, err := syscall.Wait4(-leader, &status, syscall.WALL, nil)
			switch {
			case errors.Is(err, syscall.ECHILD):
				return r, cmd.Process.Release()
			case errors.Is(err, syscall.EINTR):
			case err != nil:
				return r, err
			case !status.Stopped() && thread == leader:
				r.status = status
			case status.Stopped():
				if entersStep(thread, status) {
					if r.steps++; r.steps == n {
						_ = syscall.Kill(-leader, syscall.SIGKILL) // one of them is stopped, so the group is there
					}
				}
				resume(thread, status)
			}
		}
	}
}

const atSyscall = syscall.SIGTRAP | 0x80

// resume ignores errors: the thread may have been killed since it stopped.
func resume(thread int, status syscall.WaitStatus) {
	signal := status.StopSignal()
	if signal == syscall.SIGTRAP {
		_ = syscall.PtraceSetOptions(thread, unix.PTRACE_O_TRACESYSGOOD|unix.PTRACE_O_EXITKILL|unix.PTRACE_O_TRACECLONE|
			unix.PTRACE_O_TRACEFORK|unix.PTRACE_O_TRACEVFORK|unix.PTRACE_O_TRACEEXEC)
	}
	if signal == syscall.SIGTRAP || signal == atSyscall || signal == syscall.SIGSTOP {
		signal = 0 // tracing caused it
	}
	_ = syscall.PtraceSyscall(thread, int(signal))
}

func entersStep(thread int, status syscall.WaitStatus) bool {
	if status.StopSignal() != atSyscall {
		return false
	}
	var info struct { // the kernel's ptrace_syscall_info
		op     uint8
		_      [23]byte
		number uint64
		args   [6]uint64
	}
	_, _, failed := syscall.Syscall6(syscall.SYS_PTRACE, unix.PTRACE_GET_SYSCALL_INFO, uintptr(thread), unsafe.Sizeof(info), uintptr(unsafe.Pointer(&info)), 0, 0)
	if failed != 0 || info.op != unix.PTRACE_SYSCALL_INFO_ENTRY {
		return false
	}
	switch info.number {
	case unix.SYS_OPENAT:
		return info.args[2]&(unix.O_CREAT|unix.O_TRUNC) != 0
	case unix.SYS_WRITE, unix.SYS_PWRITE64, unix.SYS_FTRUNCATE, unix.SYS_FSYNC, unix.SYS_FCHMOD,
		unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_UNLINKAT, unix.SYS_MKDIRAT, unix.SYS_EXIT_GROUP:
		return true
	}
	return false
}
