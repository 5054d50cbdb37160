// Package textfile reads text however it was saved.
package textfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/progress"
	"github.com/crab/crab/internal/base/words"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 256 << 20

// ReadFile is Read for a file. Its error does not name the file, which is left to the caller.
func ReadFile(ctx context.Context, path string) (text string, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		text, err = Read(ctx, file)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return text, err
}

// Read decodes UTF-8, UTF-16 or Windows-1252. The text has no byte-order mark,
// and its lines end in "\n".
func Read(ctx context.Context, r io.Reader) (string, error) {
	tooLarge := limit.Errorf("the file is larger than the limit of %s", words.Bytes(MaxBytes))
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
			return "", tooLarge
		}
	}
	meter := progress.Start(ctx, "reading bytes", 0)
	data, err := io.ReadAll(&meteredReader{r: io.LimitReader(r, MaxBytes+1), meter: meter})
	if err != nil {
		return "", err
	}
	if len(data) > MaxBytes {
		return "", tooLarge
	}
	if enc := detect(data); enc != nil {
		if data, err = enc.NewDecoder().Bytes(data); err != nil {
			return "", err
		}
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return "", errors.New("this is a workbook or another zip archive, not text; save it as CSV")
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is not a text file: it holds a NUL byte")
	}
	return Plain(string(data)), nil
}

// Plain takes the byte-order mark off decoded text, and makes its lines end in "\n".
func Plain(text string) string {
	text = strings.TrimSuffix(strings.TrimLeft(text, "\uFEFF"), "\x1a") // DOS ends a file with Ctrl-Z
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// meteredReader stops at the limits, with room left for a decoded copy of what it has read.
type meteredReader struct {
	r     io.Reader
	meter *progress.Meter
	read  int64
}

func (m *meteredReader) Read(p []byte) (int, error) {
	if err := cmp.Or(m.meter.Update(m.read), m.meter.Reserve(m.read)); err != nil {
		return 0, err
	}
	n, err := m.r.Read(p)
	m.read += int64(n)
	return n, err
}

// detect returns nil for UTF-8.
func detect(data []byte) encoding.Encoding {
	// UTF-16 with no mark shows in its zero bytes, which fall on one side of each pair.
	var zeros [2]int
	head := data[:min(len(data), 4096)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), zeros[1] > len(head)/8 && zeros[1] > 4*zeros[0]:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeros[0] > len(head)/8 && zeros[0] > 4*zeros[1]:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return nil
	case bytes.HasPrefix(data, []byte("\uFEFF")):
		return unicode.UTF8
	}
	return charmap.Windows1252
}

// ErrorAt makes an error that begins with the line and column of a byte of the text.
func ErrorAt(text string, offset int, format string, args ...any) error {
	before := text[:min(offset, len(text))]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("line %d, column %d: %w", strings.Count(before, "\n")+1, column, fmt.Errorf(format, args...))
}
