// Package charset turns the bytes of a file into UTF-8 lines, and never guesses.
package charset

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/text"
)

// ByteOrderMark begins some files, and so some lines of files that were joined end to end.
const ByteOrderMark = "\ufeff"

// ErrNotText is the error for bytes that are not text in the encoding at hand.
var ErrNotText = option.Errorf("it is not a text file in UTF-8; save it as UTF-8, or name its encoding with {encoding}, such as windows-1252")

var errDamaged = option.Errorf("it is cut off in the middle of a letter, or is not in the encoding that {encoding} or its byte-order mark names; save it as UTF-8")

// Encoding returns the encoding with a name, as browsers spell them. No name is UTF-8.
func Encoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	named, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("there is no encoding %s; some are utf-8, utf-16le, windows-1252, iso-8859-2 and shift_jis", text.Quote(name))
	}
	return named, nil
}

// NewReader turns source into UTF-8, from what its byte-order mark says or else from
// enc, which may be nil. What it gives is yet to go through Clean, which can be done in pieces.
func NewReader(source io.Reader, enc encoding.Encoding) io.Reader {
	if enc == nil {
		enc = encoding.Nop
	}
	return transform.NewReader(source, lossless{unicode.BOMOverride(enc.NewDecoder())})
}

// NewPromptReader is NewReader for a source that waits for a reply. It looks
// past the first byte for a byte-order mark only if one could begin with that.
func NewPromptReader(source io.Reader, enc encoding.Encoding) io.Reader {
	buffered := bufio.NewReader(source)
	if first, _ := buffered.Peek(1); len(first) == 1 && first[0] < utf8.RuneSelf {
		return transform.NewReader(buffered, lossless{enc.NewDecoder()})
	}
	return NewReader(buffered, enc)
}

// lossless fails where a decoder would put U+FFFD for bad bytes, which can make two names one.
type lossless struct{ transform.Transformer }

func (l lossless) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = l.Transformer.Transform(dst, src, atEOF)
	if replaced := []byte(string(utf8.RuneError)); bytes.Count(dst[:written], replaced) > bytes.Count(src[:read], replaced) {
		return 0, 0, errDamaged
	}
	return written, read, err
}

// Clean checks that whole lines are UTF-8, and returns them with "\n" between them. It may overwrite data.
func Clean(data []byte) ([]byte, error) {
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil, ErrNotText
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		kept := data[:0]
		for i, c := range data {
			if c != '\r' {
				kept = append(kept, c)
			} else if rest := data[i+1:]; !bytes.HasPrefix(rest, []byte("\n")) && !bytes.HasPrefix(rest, []byte("\r\n")) {
				kept = append(kept, '\n')
			}
		}
		data = kept
	}
	if bytes.IndexByte(data, ByteOrderMark[0]) >= 0 {
		data = bytes.ReplaceAll(bytes.TrimLeft(data, ByteOrderMark), []byte("\n"+ByteOrderMark), []byte("\n"))
	}
	return bytes.TrimRight(data, "\x1a"), nil // DOS ends a file with Ctrl-Z
}

// Decode returns a whole file's text.
func Decode(data []byte, enc encoding.Encoding) (string, error) {
	decoded := bytes.NewBuffer(make([]byte, 0, len(data)+bytes.MinRead))
	if _, err := decoded.ReadFrom(NewReader(bytes.NewReader(data), enc)); err != nil {
		return "", err
	}
	clean, err := Clean(decoded.Bytes())
	return string(clean), err
}
