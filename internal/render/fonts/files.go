package fonts

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/flopp/go-findfont"
	"golang.org/x/image/font/sfnt"
)

// fontFile is opened for each read, so that a system's many fonts hold no files open.
type fontFile string

func (path fontFile) ReadAt(p []byte, offset int64) (int, error) {
	file, err := os.Open(string(path))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(p, offset)
}

// open reads the first font of a file.
func open(path string) (*sfnt.Font, error) {
	collection, err := sfnt.ParseCollectionReaderAt(fontFile(path))
	var first *sfnt.Font
	if err == nil {
		first, err = collection.Font(0)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read the font %s: %w", path, cause.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the font %s: it is not a .ttf, .otf or .ttc file (%w)", path, err)
	}
	return first, nil
}

var styled = regexp.MustCompile(`(?i)bold|italic|oblique|light|thin|black|condensed|narrow|serif|math`)

// installed lists the system's fonts, the plain ones first. Each is nil if it cannot be read.
var installed = sync.OnceValue(func() (all []func() *sfnt.Font) {
	paths := findfont.List()
	styles := func(path string) int { return len(styled.FindAllString(filepath.Base(path), -1)) }
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(styles(a)-styles(b), strings.Compare(a, b)) })
	for _, path := range paths {
		if !strings.Contains(path, "LastResort") { // which has one box for every character
			all = append(all, sync.OnceValue(func() *sfnt.Font {
				parsed, _ := open(path)
				return parsed
			}))
		}
	}
	return all
})
