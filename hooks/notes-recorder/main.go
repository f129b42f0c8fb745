// Notes-recorder writes what a person asked for into the day's notes.
package main

import (
	"ringi/internal/host/hookio"
	"ringi/internal/notes"
)

func main() {
	hookio.Main(hookio.Hook{
		Name:       "notes-recorder",
		Stop:       notes.Record,
		SessionEnd: notes.Record,
	})
}
