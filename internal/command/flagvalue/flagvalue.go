// Package flagvalue reads the sizes and times that the commands take as flags.
package flagvalue

import (
	"context"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
)

// ByteSize is a flag such as 4GiB or 500MB.
type ByteSize int64

var sizePattern = regexp.MustCompile(`^([0-9]*\.?[0-9]+) *(?:([kmgt])(i?))?(b?)$`)

func (*ByteSize) Type() string { return "size" }

func (s *ByteSize) String() string {
	if *s == 0 {
		return ""
	}
	return words.Bytes(int64(*s))
}

func (s *ByteSize) Set(text string) error {
	parts := sizePattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return errors.New("write a size such as 500MiB or 4GiB")
	}
	number, prefix := parts[1], parts[2]
	size, _ := strconv.ParseFloat(number, 64)
	base := 1024.0
	if suffix := parts[3] + parts[4]; suffix == "b" { // kB is decimal, while k, Ki and KiB are binary
		base = 1000
	}
	if prefix != "" {
		size *= math.Pow(base, float64(strings.Index("kmgt", prefix)+1))
	}
	if size < 1 || size > 1<<60 {
		return errors.New("the size is out of range")
	}
	*s = ByteSize(size)
	return nil
}

// TimeLimit is a flag such as 30s or 2m. A bare number is seconds.
type TimeLimit time.Duration

func (*TimeLimit) Type() string   { return "time" }
func (*TimeLimit) String() string { return "" }

// Bound ends the context when the time is up, unless that is 0.
func (t *TimeLimit) Bound(ctx context.Context) (_ context.Context, release func()) {
	allowed := time.Duration(*t)
	if allowed == 0 {
		return ctx, func() {}
	}
	return context.WithTimeoutCause(ctx, allowed, limit.Errorf("the time limit of %v was reached", allowed))
}

func (t *TimeLimit) Set(text string) error {
	allowed, err := time.ParseDuration(text)
	if err != nil {
		allowed, err = time.ParseDuration(text + "s")
	}
	if err != nil || allowed < 0 {
		return errors.New("write a time such as 30s or 2m")
	}
	*t = TimeLimit(allowed)
	return nil
}
