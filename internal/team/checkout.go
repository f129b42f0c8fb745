package team

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

// The folder of the statements, relative to a repository's root, and the endings of their files. No code formatter
// handles this extension, so none will rewrite a signed file.
const (
	Folder          = project.MarkerDir + "/team"
	Extension       = ".statement"
	SignatureSuffix = ".sig"
)

// MaxSize limits a statement, in bytes.
const MaxSize = 1 << 20

// A File is an envelope, with the name of the file that held it.
type File struct {
	Name string
	Envelope
}

// NewFile undoes what git or an editor may have done to the line ends.
func NewFile(name, message, signature string) File {
	return File{name, Envelope{text.Normalize(message), text.Normalize(signature)}}
}

// Open parses the file, and checks that its name matches its content.
func (f File) Open() (*Signed, Problem) {
	s, problem := f.Envelope.Open()
	if s != nil && s.FileName() != f.Name {
		return nil, Altered
	}
	return s, problem
}

// A Checkout is the root of a repository that holds a team's statements.
type Checkout string

// Path returns the path of a file in the statement folder.
func (c Checkout) Path(name string) string { return filepath.Join(string(c), Folder, name) }

// Names lists the statement files, unsorted. A missing folder has none.
func (c Checkout) Names() ([]string, error) {
	dir, err := os.Open(c.Path(""))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(0)
	return slices.DeleteFunc(names, func(name string) bool { return !IsStatement(name) }), err
}

// IsStatement reports whether a file is a statement, and not a signature or a file manager's hidden file.
func IsStatement(name string) bool {
	return strings.HasSuffix(name, Extension) && !strings.HasPrefix(name, ".")
}

// Files reads the statement files, except those of the known statements.
func (c Checkout) Files(known ...*Signed) ([]File, error) {
	names, err := c.Names()
	slices.Sort(names)
	skip := namesOf(known)
	var files []File
	for _, name := range names {
		if !skip[name] {
			files = append(files, NewFile(name, c.read(name), c.read(name+SignatureSuffix)))
		}
	}
	return files, err
}

// read returns "" for an unreadable file, which is then reported as refused.
func (c Checkout) read(name string) string {
	data, _ := safefile.ReadAtMost(c.Path(name), 2*MaxSize)
	return text.FromUTF16(data)
}

// attributes keeps git from changing the bytes that ssh-keygen verifies.
const attributes = "* -text\n"

// Publish writes statements into the checkout. It writes each signature first, so that no reader finds a statement
// without one.
func (c Checkout) Publish(statements []*Signed) error {
	if len(statements) == 0 {
		return nil
	}
	// A cloned repository may contain a symlink that points outside it.
	if !project.Within(string(c), project.Resolve(c.Path(""))) {
		return lang.Errorf("%s leads out of the project", Folder).WithHint("make it a plain folder")
	}
	err := c.create(".gitattributes", attributes)
	for _, s := range statements {
		if err == nil {
			err = errors.Join(c.create(s.FileName()+SignatureSuffix, s.Signature), c.create(s.FileName(), s.Message))
		}
	}
	return err
}

func (c Checkout) create(name, content string) error {
	if safefile.Exists(c.Path(name)) {
		return nil
	}
	return safefile.Write(c.Path(name), []byte(content), safefile.Shared)
}
