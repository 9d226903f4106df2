package graphfile

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"io/fs"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/fewest/fewest/internal/base/charset"
)

const (
	// This much of a file is looked at to guess its format and layout.
	headBytes = 1 << 16
	// Empty lines and comments above that may take this much. Each time the head grows fourfold, it is held three times.
	longestLeadIn = 16 << 20
	leadInFactor  = 12
	// A format that is parsed whole takes about this many bytes of memory for each of its own.
	wholeFactor = 24
)

// unpack sets in to the file's content, and returns how to let go of it.
func (r *reader) unpack(source io.Reader) (release func()) {
	release = func() {}
	r.in = bufio.NewReaderSize(source, headBytes)
	switch magic := string(r.peek(4)); {
	case len(magic) < 4:
	case magic[:2] == "\x1f\x8b":
		unpacked, err := gzip.NewReader(r.in)
		r.check(err)
		r.in = bufio.NewReaderSize(unpacked, headBytes)
	case magic == "\x28\xb5\x2f\xfd" || magic[0]&0xf0 == 0x50 && magic[1:] == "\x2a\x4d\x18":
		unpacked, err := zstd.NewReader(r.in)
		r.check(err)
		r.in, release = bufio.NewReaderSize(unpacked, headBytes), unpacked.Close
	case magic[:3] == "BZh" && bytes.HasSuffix(r.peek(10), []byte("1AY&SY")):
		r.in = bufio.NewReaderSize(bzip2.NewReader(r.in), headBytes)
	case magic == "PK\x03\x04":
		r.fail(0, "it is a zip archive or a workbook; unpack it, or save the sheet as CSV")
	}
	return release
}

// decode turns in into UTF-8, and sets head.
func (r *reader) decode() {
	r.in = bufio.NewReaderSize(charset.NewReader(r.in, r.encoding()), headBytes)
	r.readHead(headBytes)
	r.lookPast(afterComments)
}

// lookPast lengthens the head until a fair part of the file follows what skip passes over, and returns that part.
func (r *reader) lookPast(skip func([]byte) []byte) []byte {
	for r.headIsCut && len(skip(r.head)) < headBytes/2 {
		size := r.in.Size()
		if size >= longestLeadIn && leadIn(r.head) > len(r.head)-headBytes/2 {
			r.fail(0, "it begins with about 16M or more of empty lines and comments, which is the limit")
		}
		r.budget.Take(leadInFactor * int64(size))
		r.readHead(4 * size)
	}
	return skip(r.head)
}

// readHead sets head to the whole lines within so many bytes.
func (r *reader) readHead(size int) {
	r.in = bufio.NewReaderSize(r.in, size)
	r.head = bytes.Clone(r.peek(size))
	r.headIsCut = len(r.head) == size
	if end := bytes.LastIndexAny(r.head, "\r\n"); r.headIsCut && end > leadIn(r.head) {
		r.head = r.head[:end]
	} else if r.headIsCut { // the last letter may be cut
		r.head = bytes.ToValidUTF8(r.head, nil)
	}
	var err error
	r.head, err = charset.Clean(r.head)
	r.check(err)
}

// leadIn returns how many bytes of empty lines and comments some text begins with.
func leadIn(data []byte) int {
	rest := bytes.TrimLeft(data, " \t\r\n")
	for isComment(rest) {
		end := bytes.IndexAny(rest, "\r\n")
		if end < 0 {
			return len(data)
		}
		rest = bytes.TrimLeft(rest[end:], " \t\r\n")
	}
	return len(data) - len(rest)
}

// firstBadLine returns the line at which some bytes stop being text.
func firstBadLine(data []byte) int {
	good := 0
	for good < len(data) {
		letter, size := utf8.DecodeRune(data[good:])
		if letter == 0 || letter == utf8.RuneError && size == 1 {
			break
		}
		good += size
	}
	before, _ := charset.Clean(data[:good])
	return lineAt(before, int64(len(before)))
}

func (r *reader) peek(n int) []byte {
	head, err := r.in.Peek(n)
	if !errors.Is(err, io.EOF) {
		r.check(err)
	}
	return head
}

func (r *reader) check(err error) {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		r.fail(0, "the file is cut off")
	}
	if err != nil {
		r.fail(0, "%w", err)
	}
}

// whole returns all of the file, for a format whose parser needs that.
func (r *reader) whole() []byte {
	var all bytes.Buffer
	for {
		n, err := io.CopyN(&all, r.in, blockBytes)
		if r.borrow(wholeFactor * n); errors.Is(err, io.EOF) {
			break
		}
		r.check(err)
	}
	data, err := charset.Clean(all.Bytes())
	r.check(err)
	return data
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), int64(len(data)))], []byte("\n"))
}
