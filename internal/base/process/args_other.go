//go:build !darwin && !windows

package process

import (
	"os"
	"strconv"
	"strings"
)

func args(pid int) ([]string, error) {
	data, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
	return strings.Split(strings.TrimSuffix(string(data), "\x00"), "\x00"), err
}
