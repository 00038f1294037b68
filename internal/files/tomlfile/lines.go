package tomlfile

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
)

// KeyLines knows the line of each key in a file, so that a fault found after decoding can name its line.
type KeyLines struct {
	path  string
	lines map[string]int
}

// Locate indexes the tables and keys of a file.
func Locate(path string, data []byte) KeyLines {
	k := KeyLines{path, map[string]int{}}
	line, counted := 1, 0
	for _, e := range entriesOf(data) {
		line += bytes.Count(data[counted:e.start], []byte("\n"))
		counted = e.start
		for length := range e.key {
			key := "." + strings.ToLower(strings.Join(e.key[:length+1], "."))
			k.lines[key] = cmp.Or(k.lines[key], line)
		}
	}
	return k
}

// Errorf returns an error at a key such as "edge.2.to", which is in the third [[edge]], or else at the nearest table around it.
func (k KeyLines) Errorf(key, format string, args ...any) error {
	for place := "." + strings.ToLower(key); place != ""; place = place[:strings.LastIndexByte(place, '.')] {
		if line := k.lines[place]; line > 0 {
			return fmt.Errorf("%s:%d: %w", k.path, line, fmt.Errorf(format, args...))
		}
	}
	return fmt.Errorf("%s: %w", k.path, fmt.Errorf(format, args...))
}
