package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"ringi/internal/host/plugin"
)

// A file is one entry of an archive, by its path from the plugin's root.
type file struct {
	path string
	mode fs.FileMode
	data []byte
}

const (
	plain      fs.FileMode = 0o644
	executable fs.FileMode = 0o755
)

// gather collects all that a target's archive holds: what the clients read, the programs, the installer and the manual.
func gather(source string, target plugin.Target) ([]file, error) {
	built, err := os.MkdirTemp("", "ringi-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(built)
	if err := target.Compile(source, filepath.Join(built, "bin"), plugin.Packages()...); err != nil {
		return nil, err
	}
	if err := target.Compile(source, built, installer); err != nil {
		return nil, err
	}
	programs, programsErr := readAll(built, executable, "*")
	texts, textsErr := textFiles(source, target)
	licences, licencesErr := licencesOf(source, target)
	return slices.Concat(texts, []file{licences}, programs), errors.Join(programsErr, textsErr, licencesErr)
}

const installer = "./scripts/install"

// textFiles reads the plugin's text files, in the form that the target needs.
func textFiles(source string, target plugin.Target) ([]file, error) {
	files, err := readAll(source, plain, append(plugin.ClientFiles(), "docs", "README*.md", "CHANGELOG.md", "LICENSE")...)
	for i, f := range files {
		if filepath.Ext(f.path) == ".json" {
			files[i].data = target.Adapt(f.data)
		}
	}
	return files, err
}

// readAll reads the files that match the patterns, and all that is in the folders that do.
func readAll(root string, mode fs.FileMode, patterns ...string) (files []file, err error) {
	tree := os.DirFS(root)
	for _, pattern := range patterns {
		matches, globErr := fs.Glob(tree, pattern)
		err = errors.Join(err, globErr)
		for _, match := range matches {
			err = errors.Join(err, fs.WalkDir(tree, match, func(path string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() {
					return err
				}
				data, err := fs.ReadFile(tree, path)
				files = append(files, file{path, mode, data})
				return err
			}))
		}
	}
	return files, err
}
