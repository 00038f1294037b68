package character

import (
	"cmp"
	"fmt"
	"strings"

	"facebridge/internal/files/tomlfile"
	"facebridge/internal/speech/voice"
)

// voiceSpec is the table [voice], which docs/using/voice.md describes.
type voiceSpec struct {
	Name  string   `toml:"name,omitempty"`
	File  string   `toml:"file,omitempty"`
	Speed *float64 `toml:"speed,omitempty"`
}

const slowestVoice, fastestVoice = 0.5, 2.0

var defaultVoice = voice.Choice{Name: voice.Default, Speed: 1}

// loadVoice does not look whether a named voice is installed, as the character also runs without it.
func (l *loader) loadVoice(spec voiceSpec, lines tomlfile.KeyLines) (voice.Choice, error) {
	c := voice.Choice{Name: cmp.Or(strings.TrimSpace(spec.Name), voice.Default), Speed: *cmp.Or(spec.Speed, &defaultVoice.Speed)}
	if strings.EqualFold(c.Name, voice.None) {
		c.Name = voice.None
	}
	switch {
	case !(c.Speed >= slowestVoice && c.Speed <= fastestVoice):
		return c, lines.Errorf("voice.speed", "speed is %g: it must be %g to %g", c.Speed, slowestVoice, fastestVoice)
	case spec.Name != "" && spec.File != "":
		return c, lines.Errorf("voice.file", "a voice has a name or a file: remove one")
	case spec.File == "":
		if err := voice.CheckName(c.Name); err != nil {
			return c, lines.Errorf("voice.name", "%w", err)
		}
		return c, nil
	}
	file := l.stamp(spec.File)
	if err := voice.CheckFile(l.files, file.path); err != nil {
		return c, lines.Errorf("voice.file", "%w", err)
	}
	c.Name, c.Files, c.File, c.Stamp = "", l.files, file.path, fmt.Sprint(file, l.stamp(spec.File+voice.ConfigEnding))
	return c, nil
}

// Speeches returns all that the character's files may have its voice say.
func (c Character) Speeches() (all []voice.Request) {
	for _, name := range c.AnimationNames() {
		all = append(all, c.Animations[name].Sentences...)
	}
	for _, text := range c.says {
		all = append(all, SentenceRequests(voice.Sentences(text))...)
	}
	if c.choseVoice {
		all = append(all, voice.Request{Text: "1"}) // The voice is then loaded before another program first needs it.
	}
	return all
}
