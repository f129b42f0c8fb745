package safefile

import (
	"errors"
	"time"

	"github.com/gofrs/flock"

	"ringi/internal/base/lang"
)

const lockTimeout = 20 * time.Second

// Locked runs work while it holds the lock file. The system frees the lock of
// a process that dies, so none goes stale. A lock cannot be taken twice.
func Locked(lockFile string, work func() error) error {
	return LockedWithin(lockTimeout, lockFile, work)
}

// LockedWithin is [Locked] for a caller that cannot wait long, since a suspended process keeps its locks.
func LockedWithin(timeout time.Duration, lockFile string, work func() error) error {
	if err := makeParent(lockFile, Private); err != nil {
		return err
	}
	lock := flock.New(lockFile)
	taken, err := lock.TryLock()
	if err == nil && !taken {
		taken, err = await(lock, timeout)
	}
	switch {
	case err != nil:
		return lang.Errorf("cannot lock %s: %w", lockFile, err)
	case !taken:
		return &lang.FileError{
			File:    lockFile,
			Problem: lang.Msg("another ringi process still holds this lock after %s", timeout),
			Hint:    lang.Msg("try again, or resume or end that process; leave the file where it is"),
		}
	}
	return errors.Join(work(), lock.Unlock())
}

// await blocks until the lock is free or the time is up. It does not poll, since many polling processes would slow the one
// that holds the lock.
func await(lock *flock.Flock, timeout time.Duration) (taken bool, err error) {
	result, tooLate := make(chan error), make(chan struct{})
	go func() {
		select {
		case result <- lock.Lock():
		case <-tooLate:
			_ = lock.Unlock() // the caller has already given up
		}
	}()
	select {
	case err := <-result:
		return err == nil, err
	case <-time.After(timeout):
		close(tooLate)
		return false, nil
	}
}
