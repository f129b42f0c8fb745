package tamper

import "ringi/internal/host/clients"

// Weakens compares two texts of a settings file.
func Weakens(before, after string) string {
	old, _ := clients.Default().ReadSwitches("", before)
	changed, _ := clients.Default().ReadSwitches("", after)
	return changed.Weakens(old)
}
