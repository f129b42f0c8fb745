package app

import "errors"

// ErrReported ends a command with exit 1 when it has said all there is to say.
var ErrReported = errors.New("reported")

// A UsageError is a wrong call, as against a refusal.
type UsageError struct{ error }

func (e UsageError) Unwrap() error { return e.error }

// Usage makes a command exit 2.
func Usage(err error) error { return UsageError{err} }
