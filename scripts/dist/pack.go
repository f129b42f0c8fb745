package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"time"

	"ringi/internal/host/plugin"
)

// folder has no version in its name, so that a newer archive unpacks over an older one.
const folder = "ringi/"

// modTime is the time of every file, so that an archive depends on its content alone.
var modTime = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// pack makes the kind of archive that the target's system opens by itself.
func pack(target plugin.Target, files []file) (name string, data []byte, err error) {
	write, extension := writeTar, ".tar.gz"
	if target.System == "windows" {
		write, extension = writeZip, ".zip"
	}
	var archive bytes.Buffer
	err = write(&archive, files)
	return "ringi-" + plugin.Version + "-" + target.String() + extension, archive.Bytes(), err
}

func writeTar(w io.Writer, files []file) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		if err := archive.WriteHeader(&tar.Header{Name: folder + f.path, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: modTime}); err != nil {
			return err
		}
		if _, err := archive.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(w io.Writer, files []file) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		header := &zip.FileHeader{Name: folder + f.path, Method: zip.Deflate, Modified: modTime}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
