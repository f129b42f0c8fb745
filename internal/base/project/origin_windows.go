package project

import (
	"os"
	"syscall"
)

func originOf(folder string) origin {
	opened, err := os.Open(folder)
	if err != nil {
		return origin{}
	}
	defer func() { _ = opened.Close() }() // it was only read
	var info syscall.ByHandleFileInformation
	if syscall.GetFileInformationByHandle(syscall.Handle(opened.Fd()), &info) != nil {
		return origin{}
	}
	return origin{uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow), info.CreationTime.Nanoseconds()}
}
