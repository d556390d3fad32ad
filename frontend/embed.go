// Package frontend holds the built pages.
package frontend

import "embed"

// Pages has the output of the page build under "dist".
//
//go:embed all:dist
var Pages embed.FS
