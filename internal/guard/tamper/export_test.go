package tamper

// Weakens compares two texts of a settings file.
func Weakens(before, after string) string { return switchesOf(after).weakens(switchesOf(before)) }
