package notes

import (
	"fmt"

	"ringi/internal/base/safefile"
	"ringi/internal/base/session"
	"ringi/internal/host/prompts"
)

var cursorFile = session.NewFile[prompts.Cursor]("notes-cursor")

func saveOffset(s session.Session, path string, offset int64) error {
	return cursorFile.Write(s, prompts.CursorAt(path, offset))
}

// savedOffset is how much of a transcript is recorded, or 0 if that is not known.
func savedOffset(s session.Session, path string) int64 {
	cursor, ok := cursorFile.Read(s)
	if !ok {
		cursor = format1Cursor(s)
	}
	return prompts.Offset(path, cursor)
}

// format1Cursor reads a cursor as version 0.1.0 stored it: a line of text after an 8-byte header.
// The next save replaces it. The header is not checked, since [prompts.Offset] checks the cursor itself.
func format1Cursor(s session.Session) (cursor prompts.Cursor) {
	const headerSize = 8
	if data, _ := safefile.ReadIfExists(cursorFile.Path(s)); len(data) > headerSize {
		_, _ = fmt.Sscanf(string(data[headerSize:]), "1 %d %x\n", &cursor.At, &cursor.Checksum)
	}
	return cursor
}
