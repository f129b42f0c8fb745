package lang

import (
	"slices"
	"strings"
)

// An Error is a [Message] that is an error. It wraps each argument that is an error.
type Error struct{ Message }

// Errorf makes an error that can be shown in each language.
func Errorf(format string, args ...any) *Error { return &Error{Msg(format, args...)} }

// WithHint adds what to do next, which is shown on a line of its own.
func (e *Error) WithHint(format string, args ...any) error {
	return &Error{e.Message.WithHint(format, args...)}
}

func (e *Error) Error() string { return e.In(English) }

// Unwrap lists the arguments that are errors.
func (e *Error) Unwrap() []error {
	var causes []error
	for _, arg := range slices.Concat(e.args, e.Hint().args) {
		if cause, ok := arg.(error); ok {
			causes = append(causes, cause)
		}
	}
	return causes
}

// Explain shows err in l, as far as it and its causes can be translated.
func (l Language) Explain(err error) string {
	if translatable, ok := err.(Translatable); ok {
		return translatable.In(l)
	}
	said := err.Error()
	for _, cause := range causesOf(err) {
		said = strings.Replace(said, cause.Error(), l.Explain(cause), 1)
	}
	return said
}

// HasHint reports whether err or one of its causes already says what to do next.
func HasHint(err error) bool {
	switch err := err.(type) { //nolint:errorlint // the causes are walked below
	case *Error:
		if !err.Hint().IsZero() {
			return true
		}
	case *FileError:
		if !err.Hint.IsZero() {
			return true
		}
	}
	return slices.ContainsFunc(causesOf(err), HasHint)
}

func causesOf(err error) []error {
	if many, ok := err.(interface{ Unwrap() []error }); ok {
		return many.Unwrap()
	}
	if one, ok := err.(interface{ Unwrap() error }); ok && one.Unwrap() != nil {
		return []error{one.Unwrap()}
	}
	return nil
}

// A FileError says where in a file a problem is, what it is, and what to do about it.
type FileError struct {
	File    string
	Line    int // 0 when the problem is the whole file's
	Problem Message
	Hint    Message
}

// In shows the error in l.
func (e *FileError) In(l Language) string {
	if e.Line > 0 {
		return l.Sprintf("%s:%d: %s", e.File, e.Line, e.Problem) + hintLine(l, e.Hint)
	}
	return l.Sprintf("%s: %s", e.File, e.Problem) + hintLine(l, e.Hint)
}

func (e *FileError) Error() string { return e.In(English) }
