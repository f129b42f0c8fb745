//go:build !windows

package home

// systemLocale is empty where the environment is the only source of the locale.
func systemLocale() string { return "" }
