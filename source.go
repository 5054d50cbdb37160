// Package crab solves two-player games and explains the answer.
//
// Start with package games to write a game, package dst to solve it, and
// package reports to show the solution. This package only carries their source.
package crab

import "embed"

// Source is the library's source. An installed crab compiles notebook cells and
// users' Go files against it, with no checkout.
//
//go:embed go.mod go.sum LICENSE source.go analysis catalog cli dst games internal kernel reports templates
var Source embed.FS
