package render

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"github.com/crab/crab/kernel/display"
)

var (
	// http.DetectContentType does not know SVG, and would link a web server.
	signatures = map[string]string{
		"\x89PNG\r\n": display.MIMETypePNG, "\xff\xd8\xff": display.MIMETypeJPEG,
		"GIF87a": "image/gif", "GIF89a": "image/gif", "%PDF-": display.MIMETypePDF,
	}
	webpStart = regexp.MustCompile(`(?s)^RIFF.{1,4}WEBP`)
	svgStart  = regexp.MustCompile(`(?is)^\x{FEFF}?\s*(?:(?:<\?.*?\?>|<!--.*?-->|<!doctype svg.*?>)\s*)*<svg[\s>]`)
	htmlStart = regexp.MustCompile(`(?i)^\x{FEFF}?\s*<` +
		`(?:!doctype html|!--|html|head|body|script|style|iframe|div|span|table|img|pre|h[1-6]|[uo]l|br|[abip])[\s/>]`)
)

// sniff tells the MIME type of content from how it begins.
func sniff(content []byte) string {
	const maxStart = 4096
	for signature, mimeType := range signatures {
		if bytes.HasPrefix(content, []byte(signature)) {
			return mimeType
		}
	}
	switch start := content[:min(len(content), maxStart)]; {
	case webpStart.Match(start):
		return "image/webp"
	case svgStart.Match(start):
		return display.MIMETypeSVG
	case htmlStart.Match(start):
		return display.MIMETypeHTML
	case utf8.Valid(content):
		return display.MIMETypeText
	}
	return "application/octet-stream"
}
