package project

import "syscall"

func originOf(folder string) origin {
	var info syscall.Stat_t
	if syscall.Stat(folder, &info) != nil {
		return origin{}
	}
	return origin{info.Ino, info.Birthtimespec.Nano()}
}
