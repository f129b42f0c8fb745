// Package stress tests ringi's real programs under failures: many concurrent processes, kills, full or read-only
// disks, damaged files and oversized input. It holds only tests, for Linux: run `make stress`.
package stress
