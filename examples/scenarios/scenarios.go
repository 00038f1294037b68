// Package scenarios holds the scenarios that are built into the program.
package scenarios

import "embed"

// Files has a TOML file for each.
//
//go:embed *.toml
var Files embed.FS
