// Package stress tries ringi's real programs under problems: a crowd of processes, kills, a disk that takes
// no writes, damaged files and inputs past their limits. It is all tests, for Linux: run `make stress`.
package stress
