package check

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/host/toolcall"
)

// Files lists a project's files, relative to its root. In git it leaves out ignored files, and elsewhere
// node_modules. With an error, it still returns the files found so far.
func Files(ctx context.Context, h home.Home, p project.Project) ([]string, error) {
	if p.InGit() {
		return gitrepo.At(p.Root, h.Env).Files(ctx)
	}
	var files []string
	err := filepath.WalkDir(p.Root, func(path string, entry fs.DirEntry, err error) error {
		switch rel, _ := p.Rel(path); {
		case err != nil:
			return err
		case !entry.IsDir():
			files = append(files, rel)
		case entry.Name() == ".git" || entry.Name() == "node_modules":
			return filepath.SkipDir
		}
		return ctx.Err()
	})
	return files, err
}

// ReadText returns the text of a project's file, or "" if the file is missing, binary or a link. Of a file over
// the guard's size limit, it reads only enough for the guard to see that it is too large.
func ReadText(p project.Project, path string) (string, error) {
	path = filepath.Join(p.Root, filepath.FromSlash(path))
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && !info.Mode().IsRegular() {
		return "", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()                                     // it was only read
	data, err := io.ReadAll(io.LimitReader(file, 2*toolcall.MaxFileSize+4)) // UTF-16 takes twice the room
	return textOf(data), err
}

// A reader is like [ReadText] for one project.
type reader func(path string) (string, error)

// diskReader reads some files as a commit would hold them, so what a clean filter strips is not checked.
func (c Checker) diskReader(ctx context.Context, paths []string) (read reader, err error) {
	var filtered map[string]bool
	if c.Judge.Project.InGit() {
		filtered, err = c.repo().Filtered(ctx, paths)
	}
	return func(path string) (string, error) {
		content, err := ReadText(c.Judge.Project, path)
		if err != nil || content == "" || !filtered[path] {
			return content, err
		}
		content, err = c.repo().RoundTrip(ctx, path)
		return textOf([]byte(content)), err
	}, err
}

func blobText(blobs map[string]string, id string) (string, error) {
	blob, ok := blobs[id]
	if !ok && id != "" {
		return "", lang.Errorf("git does not have its content (%s); fetch it, or use a full clone", id)
	}
	return textOf([]byte(blob)), nil
}

// textOf is empty for binary data.
func textOf(data []byte) string {
	if s := text.FromUTF16(data); !gitrepo.IsBinary(s) {
		return s
	}
	return ""
}
