// Package formats keeps the promise that ringi opens what every earlier version stored. It is all tests.
package formats
