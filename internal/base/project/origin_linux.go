package project

import "golang.org/x/sys/unix"

func originOf(folder string) origin {
	var info unix.Statx_t
	if err := unix.Statx(unix.AT_FDCWD, folder, 0, unix.STATX_INO|unix.STATX_BTIME, &info); err != nil || info.Mask&unix.STATX_BTIME == 0 {
		return origin{}
	}
	return origin{info.Ino, info.Btime.Sec*1e9 + int64(info.Btime.Nsec)}
}
