package project

import "fmt"

// An origin is a folder's number on its disk, and when it was made. The number alone may be given out again.
type origin struct {
	number uint64
	made   int64
}

// Origin identifies the project's folder without writing anything into it. It stays the same
// when the folder is moved within its disk, and differs in a copy. It is "" if the disk does not tell.
func (p Project) Origin() string {
	o := originOf(p.Folder())
	if o.made <= 0 {
		return ""
	}
	return fmt.Sprint(o.number, o.made)
}

// HasID reports whether the folder holds an id, which it gets with the project's first proposal.
func (p Project) HasID() bool {
	id, _ := p.readID()
	return id != ""
}
