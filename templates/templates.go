// Package templates holds the HTML, CSS and JavaScript of reports. A report's
// option Templates names a folder whose files take the place of these.
package templates

import "embed"

// Files holds the defaults.
//
//go:embed *.html *.css *.js
var Files embed.FS
