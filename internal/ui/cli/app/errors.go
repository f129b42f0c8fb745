package app

import "errors"

// ErrReported makes a command exit 1 without a message, because it has printed its own.
var ErrReported = errors.New("reported")

// A UsageError means that the arguments or flags were wrong.
type UsageError struct{ error }

func (e UsageError) Unwrap() error { return e.error }

// Usage marks an error as a [UsageError], so that the command exits 2.
func Usage(err error) error { return UsageError{err} }
