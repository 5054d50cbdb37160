package cli

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crab/crab/dst"
	"github.com/crab/crab/internal/words"
)

// choice is a flag whose value is one of a few words.
type choice struct {
	words []string
	index int
	set   bool
}

func oneOf(words ...string) choice { return choice{words: words} }

func (c *choice) Type() string   { return strings.Join(c.words, "|") }
func (c *choice) String() string { return "" }
func (c *choice) word() string   { return c.words[c.index] }

func (c *choice) Set(text string) error {
	index := slices.Index(c.words, strings.ToLower(strings.TrimSpace(text)))
	if index < 0 {
		return fmt.Errorf("it must be one of %s", strings.Join(c.words, ", "))
	}
	c.index, c.set = index, true
	return nil
}

// byteSize is a flag such as 4GiB or 500MB.
type byteSize int64

var sizePattern = regexp.MustCompile(`^([0-9]*\.?[0-9]+) *(?:([kmgt])(i?))?(b?)$`)

func (*byteSize) Type() string { return "size" }

func (s *byteSize) String() string {
	if *s == 0 {
		return ""
	}
	return words.Bytes(int64(*s))
}

func (s *byteSize) Set(text string) error {
	parts := sizePattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return errors.New("write a size such as 500MiB or 4GiB")
	}
	size, _ := strconv.ParseFloat(parts[1], 64)
	if base := 1024.0; parts[2] != "" {
		if parts[3] == "" && parts[4] == "b" {
			base = 1000
		}
		size *= math.Pow(base, float64(strings.Index("kmgt", parts[2])+1))
	}
	if size < 1 || size > 1<<60 {
		return errors.New("the size is out of range")
	}
	*s = byteSize(size)
	return nil
}

// timeLimit is a flag such as 30s or 2m. A bare number is seconds.
type timeLimit time.Duration

func (*timeLimit) Type() string   { return "time" }
func (*timeLimit) String() string { return "" }

func (t *timeLimit) Set(text string) error {
	limit, err := time.ParseDuration(text)
	if err != nil {
		limit, err = time.ParseDuration(text + "s")
	}
	if err != nil || limit < 0 {
		return errors.New("write a time such as 30s or 2m")
	}
	*t = timeLimit(limit)
	return nil
}

// weightsFlag is A,B,C.
type weightsFlag struct{ weights *dst.Weights }

func (*weightsFlag) Type() string   { return "A,B,C" }
func (*weightsFlag) String() string { return "" }

func (f *weightsFlag) Set(text string) error {
	var numbers []float64
	for part := range strings.SplitSeq(text, ",") {
		x, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || !(math.Abs(x) < 1e100) {
			return fmt.Errorf("%q is not a number that can be a weight", part)
		}
		numbers = append(numbers, x)
	}
	if len(numbers) != 3 {
		return errors.New("write three numbers, such as 1,2,4")
	}
	f.weights = &dst.Weights{A: numbers[0], B: numbers[1], C: numbers[2]}
	return nil
}
