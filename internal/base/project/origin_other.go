//go:build !linux && !darwin && !windows

package project

func originOf(string) origin { return origin{} }
