package process

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

// args reads the count of arguments, the program's path, some padding, and then the arguments and the environment.
func args(pid int) ([]string, error) {
	const countSize = 4
	data, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(data) < countSize {
		return nil, err
	}
	_, rest, _ := strings.Cut(string(data[countSize:]), "\x00")
	words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	return words[:min(len(words), int(binary.NativeEndian.Uint32(data)))], nil
}
