package records

import (
	"regexp"
	"strings"
)

var (
	excelLine    = regexp.MustCompile(`^"?(?i:sep)=([\t -/:-@|~])"?[,;\t ]*(\n|$)`)
	quotedString = regexp.MustCompile(`"[^"]*"`)
)

// declaredSeparator is that of Excel's first line, such as "sep=;", or else 0.
func declaredSeparator(text string) byte {
	if match := excelLine.FindStringSubmatch(text[:min(len(text), 256)]); match != nil {
		return match[1][0]
	}
	return 0
}

// sample returns the first rows, with a letter in the place of each quoted string.
func sample(text string) (lines []string) {
	const maxLines, maxBytes = 200, 64 << 10
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if len(line) > maxLineBytes || kept.Len() > maxBytes {
			break
		}
		if trimmed := strings.TrimSpace(line); trimmed != "" && !isComment(line) && !looksRuled(trimmed) {
			kept.WriteString(line)
		}
	}
	lines = strings.Split(quotedString.ReplaceAllString(kept.String(), "q"), "\n")
	return lines[:min(len(lines), maxLines)]
}

// guessSeparator picks the sign that splits most rows. In a tie the one that
// is rarer in names wins. Spaces are common in names and titles, so they win
// only if they alone split most rows, the last included, or are mixed with tabs.
func guessSeparator(lines []string) byte {
	best, bestSplit := byte(' '), 0
	for _, sign := range []byte("\t;,|") {
		split := 0
		for _, line := range lines {
			if strings.IndexByte(line, sign) >= 0 {
				split++
			}
		}
		if split > bestSplit {
			best, bestSplit = sign, split
		}
	}
	spaced, lastIsSpaced := 0, false
	for _, line := range lines {
		line, _, _ = strings.Cut(line, remark)
		line = strings.TrimSpace(line)
		if strings.IndexByte(line, best) >= 0 {
			lastIsSpaced = false
		} else if strings.ContainsAny(line, " \t") {
			spaced++
			lastIsSpaced = true
		}
	}
	if spaced > bestSplit && (lastIsSpaced || best == '\t') {
		return ' '
	}
	return best
}
