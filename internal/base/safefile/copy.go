package safefile

import (
	"bytes"
	"errors"
	"os"
)

// CopyOf names the second copy of a file that only grows, from which damage to the first is repaired.
func CopyOf(path string) string { return path + ".copy" }

// KeepCopy makes [CopyOf] a file hold data, by appending where it can. Call it under the file's lock.
func KeepCopy(path string, data []byte) error {
	old, _ := ReadIfExists(CopyOf(path)) // one that cannot be read is replaced
	missing, behind := bytes.CutPrefix(data, old)
	switch {
	case !behind || len(old) == 0:
		return WriteDerived(CopyOf(path), data)
	case len(missing) == 0:
		return nil
	}
	file, err := os.OpenFile(CopyOf(path), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(missing)
	return errors.Join(err, file.Close())
}
