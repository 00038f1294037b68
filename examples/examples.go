// Package examples holds the example characters, which the studio page offers, and the built-in scenarios.
package examples

import "embed"

// Characters has a TOML file or a folder for each.
//
//go:embed *.toml portrait
var Characters embed.FS

// Scenarios has a TOML file for each, in the folder scenarios.
//
//go:embed scenarios/*.toml
var Scenarios embed.FS
