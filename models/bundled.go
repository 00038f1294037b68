package models

import (
	"bytes"
	_ "embed"
)

//go:embed synthetic.safetensors
var bundled []byte

// BundledTeam returns the team that is built into the program. It was trained
// on a scripted, synthetic actor's answers to real people; make team trains it again.
func BundledTeam() (*Team, error) { return ReadTeam(bytes.NewReader(bundled)) }
