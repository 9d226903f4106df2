// Package safefile writes files so that a failure leaves the old one whole.
package safefile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/rogpeppe/go-internal/robustio"
)

// Stdout is the name of standard output.
const Stdout = "-"

// A File is a new version of a regular file, which takes effect on Commit, or else a stream.
type File struct {
	*bufio.Writer
	file *os.File
	name string // as the user gave it

	path   string // of the file that this is a draft of; empty for a stream
	linked bool   // that file exists, and name is a link to it
}

// Create begins to write to name. Only a regular file that is named directly is ever renamed over.
// One behind a link is rewritten in place on Commit. A device, a pipe or an open descriptor is added to.
func Create(name string) (*File, error) {
	f := &File{name: name, file: standardStream(name)}
	if f.file == nil {
		if err := f.open(); err != nil {
			return nil, f.Explain(err)
		}
	}
	f.Writer = bufio.NewWriterSize(f.file, 1<<16)
	return f, nil
}

func (f *File) open() error {
	old, err := os.Stat(f.name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	path, linked := follow(f.name)
	if isDescriptor(path) || old != nil && !old.Mode().IsRegular() {
		f.file, err = os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	f.path, f.linked = path, linked && old != nil
	draft := filepath.Join(filepath.Dir(path), ".fewest-"+rand.Text()[:12]+".tmp")
	drafts.Lock()
	defer drafts.Unlock()
	drafts.paths = append(drafts.paths, draft)
	if f.file, err = os.OpenFile(draft, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666); err == nil && old != nil {
		_ = f.file.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	return err
}

// drafts is locked while one is made or takes effect.
var drafts struct {
	sync.Mutex
	paths []string
}

// Abandon removes every draft and lets no more take effect, for a process that is about
// to exit. It returns false, and does nothing, if one is taking effect just now.
func Abandon() bool {
	if !drafts.TryLock() {
		return false
	}
	for _, path := range drafts.paths {
		_ = os.Remove(path)
	}
	return true
}

// Truncate drops what was written past a size, unless a stream has taken it.
func (f *File) Truncate(size int64) error {
	err := f.Flush()
	if err == nil && f.path != "" {
		err = f.file.Truncate(size)
	}
	return f.Explain(err)
}

// Commit puts the new file in place.
func (f *File) Commit() error {
	defer f.Discard()
	err := f.Flush()
	drafts.Lock()
	defer drafts.Unlock()
	switch {
	case err != nil:
	case f.linked:
		err = f.copyDraft()
	case f.path != "":
		err = f.renameDraft()
	}
	return f.Explain(err)
}

func (f *File) renameDraft() error {
	if err := cmp.Or(f.file.Sync(), f.file.Close()); err != nil {
		return err
	}
	return robustio.Rename(f.file.Name(), f.path) // on Windows, a virus scanner may have it open for a moment
}

func (f *File) copyDraft() error {
	if _, err := f.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	target, err := os.Create(f.name)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, f.file)
	return cmp.Or(err, target.Sync(), target.Close())
}

// Discard drops what was written, unless a stream has taken it. After Commit it does nothing.
func (f *File) Discard() {
	if f.file != os.Stdout && f.file != os.Stderr {
		_ = f.file.Close()
	}
	if f.path != "" {
		_ = os.Remove(f.file.Name())
	}
}

// Explain words an error from writing f, without the temporary file's name. Nil stays nil.
func (f *File) Explain(err error) error {
	if err == nil {
		return nil
	}
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	} else if inLink, ok := errors.AsType[*os.LinkError](err); ok {
		err = inLink.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.name, err)
}
