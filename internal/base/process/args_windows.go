package process

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func args(pid int) ([]string, error) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return nil, err
	}
	defer func() { _ = windows.CloseHandle(handle) }() // only read
	var line struct {
		windows.NTUnicodeString
		_ [1 << 15]uint16 // its text, which is never longer
	}
	err = windows.NtQueryInformationProcess(handle, windows.ProcessCommandLineInformation, unsafe.Pointer(&line), uint32(unsafe.Sizeof(line)), nil)
	if err != nil {
		return nil, err
	}
	return windows.DecomposeCommandLine(line.String())
}
