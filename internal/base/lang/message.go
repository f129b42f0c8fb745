package lang

// Translatable is anything that can be shown in each language.
type Translatable interface {
	In(Language) string
}

// A Message is a text whose language is chosen when it is shown.
type Message struct {
	format string
	args   []any
	hint   *Message
}

// Msg makes a message from an English format and its arguments.
func Msg(format string, args ...any) Message { return Message{format: format, args: args} }

// Count is the message for n things. Each format takes n.
func Count(n int, one, many string) Message {
	if n == 1 {
		return Msg(one, n)
	}
	return Msg(many, n)
}

// WithHint adds what to do next, which is shown on a line of its own.
func (m Message) WithHint(format string, args ...any) Message {
	m.hint = new(Msg(format, args...))
	return m
}

// Hint is what to do next, or the zero Message.
func (m Message) Hint() Message {
	if m.hint == nil {
		return Message{}
	}
	return *m.hint
}

// In shows the message and its hint in l.
func (m Message) In(l Language) string { return l.Sprintf(m.format, m.args...) + hintLine(l, m.Hint()) }

// IsZero reports whether there is nothing to say.
func (m Message) IsZero() bool { return m.format == "" }

func hintLine(l Language, hint Message) string {
	if hint.IsZero() {
		return ""
	}
	return "\n" + l.Sprintf("hint: %s", hint)
}
