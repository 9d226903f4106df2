package puzzle

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/encoding"

	"github.com/fewest/fewest/internal/base/charset"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/search/memory"
)

// A Spec is a puzzle as plain data: all that is needed to load it anywhere.
type Spec struct {
	Name     string              `json:"name"`
	File     string              `json:"file,omitempty"`
	Settings map[string][]string `json:"settings,omitempty"` // by flag name, "from", "to" and "avoid" included
	Files    map[string][]byte   `json:"files,omitempty"`

	// Open, if not nil, supplies the files that Files lacks; they are added to it.
	Open func(name string) (io.ReadCloser, error) `json:"-"`
	// Notify, if not nil, is told of each guess about the input.
	Notify func(notice error) `json:"-"`
	// Derived, if not nil, is told what the analysis of a rule file finds.
	Derived func(finding string) `json:"-"`
	// Whole has every file added to Files, even one that could be streamed.
	Whole bool `json:"-"`
	// Workers and Memory bound the loading of a large file; 0 and nil are no bound.
	Workers int            `json:"-"`
	Memory  *memory.Budget `json:"-"`
	// MaxStates, if not 0, bounds the starts that are listed.
	MaxStates uint64 `json:"-"`
}

// StandardInput is the file name that stands for standard input.
const StandardInput = "-"

// A file that is read whole may have this many bytes.
const largestFile = 1 << 30

// Setting returns the last value given for a flag.
func (s *Spec) Setting(name string) (value string, given bool) {
	if values := s.Settings[name]; len(values) > 0 {
		return values[len(values)-1], true
	}
	return "", false
}

// Switch reports whether a flag that takes no value is on.
func (s *Spec) Switch(name string) bool {
	value, _ := s.Setting(name)
	on, _ := strconv.ParseBool(value)
	return on
}

// Number returns the whole number given for a flag, or else fallback.
func (s *Spec) Number(name string, fallback uint64) (uint64, error) {
	value, given := s.Setting(name)
	if !given {
		return fallback, nil
	}
	n, err := strconv.ParseUint(strings.TrimSpace(value), 10, 64)
	if err != nil {
		return 0, option.Errorf("%v: %s is not a whole number from 0 to 2^64-1", option.Name(name), text.Quote(value))
	}
	return n, nil
}

// Notice passes on a remark about the input. Its format may name options.
func (s *Spec) Notice(format string, args ...any) {
	if s.Notify != nil {
		s.Notify(option.Errorf(format, args...))
	}
}

// Encoding returns that of the files which have no byte-order mark.
func (s *Spec) Encoding() (encoding.Encoding, error) {
	name, _ := s.Setting("encoding")
	enc, err := charset.Encoding(name)
	if err != nil {
		return nil, option.Errorf("{encoding}: %w", err)
	}
	return enc, nil
}

// Text returns a file's text.
func (s *Spec) Text(name string) (string, error) {
	enc, err := s.Encoding()
	if err != nil {
		return "", err
	}
	data, err := s.read(name)
	if err != nil {
		return "", CannotRead(name, err)
	}
	decoded, err := charset.Decode(data, enc)
	if err != nil {
		return "", CannotRead(name, err)
	}
	return decoded, nil
}

// Stream opens a file that may be too large to keep.
func (s *Spec) Stream(name string) (io.ReadCloser, error) {
	if _, held := s.Files[name]; !held && !s.Whole {
		return s.open(name)
	}
	data, err := s.read(name)
	return io.NopCloser(bytes.NewReader(data)), err
}

func (s *Spec) open(name string) (io.ReadCloser, error) {
	if s.Open == nil {
		return nil, fs.ErrNotExist
	}
	return s.Open(name)
}

func (s *Spec) read(name string) ([]byte, error) {
	if data, ok := s.Files[name]; ok {
		return data, nil
	}
	file, err := s.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, largestFile+1))
	if err != nil {
		return nil, err
	}
	if len(data) > largestFile {
		return nil, fmt.Errorf("it is larger than %s", phrase.Bytes(largestFile))
	}
	if s.Files == nil {
		s.Files = map[string][]byte{}
	}
	s.Files[name] = data
	return data, nil
}

// Variants returns a maker of specs with one more setting. They may be used side by side, and each file is read once for all.
func (s *Spec) Variants() func(flag, value string) *Spec {
	var reading sync.Mutex
	shared := *s
	shared.Open = func(name string) (io.ReadCloser, error) {
		reading.Lock()
		defer reading.Unlock()
		data, err := s.read(name)
		return io.NopCloser(bytes.NewReader(data)), err
	}
	return func(flag, value string) *Spec {
		variant := shared
		variant.Files, variant.Settings = map[string][]byte{}, map[string][]string{}
		maps.Copy(variant.Settings, s.Settings)
		variant.Settings[flag] = append(slices.Clone(s.Settings[flag]), value)
		return &variant
	}
}

// IsFile reports whether Text would find a file. It reads nothing.
func (s *Spec) IsFile(name string) bool {
	if _, held := s.Files[name]; held || s.Open == nil {
		return held
	}
	file, err := s.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	if onDisk, ok := file.(fs.File); ok {
		info, err := onDisk.Stat()
		return err == nil && !info.IsDir()
	}
	return true
}

// FileLabel returns what messages call a file.
func FileLabel(name string) string {
	if name == StandardInput {
		return "standard input"
	}
	return name
}

// CannotRead words a failure to read a file.
func CannotRead(name string, err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return fmt.Errorf("cannot read %s: %w", FileLabel(name), err)
}

// Query returns the states that the settings name.
func (s *Spec) Query(syntax Syntax) (q Query, err error) {
	if q.To, err = s.List("to", syntax); err != nil {
		return q, err
	}
	if _, given := s.Setting("to"); given && len(q.To) == 0 {
		return q, option.Errorf("{to} names no state")
	}
	if q.Avoid, err = s.List("avoid", syntax); err != nil {
		return q, err
	}
	if value, given := s.Setting("from"); given {
		q.From, err = s.single("from", value, syntax)
	}
	return q, err
}

// single reads a flag that takes one state, which may be in a file.
func (s *Spec) single(flag, value string, syntax Syntax) (*Item, error) {
	if !strings.HasPrefix(value, "@") {
		return &Item{syntax.bare(strings.TrimSpace(value)), &Place{Option: flag}}, nil
	}
	items, err := s.items(nil, flag, value, syntax)
	if err != nil {
		return nil, err
	}
	if len(items) != 1 {
		return nil, option.Errorf("%v takes one state, and %s holds %d", option.Name(flag), value[1:], len(items))
	}
	return &items[0], nil
}
