// Package take writes the ticks of a character to a file, in place of the wire.
package take

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"facebridge/emotion"
	"facebridge/internal/arkit"
	"facebridge/internal/table"
	"facebridge/osc"
)

// Writer writes a row for each update, and a header before the first.
type Writer struct {
	w       io.Writer
	header  func(*osc.Update) []string
	row     func([]byte, *osc.Update) []byte
	line    []byte
	started bool
}

// NewWriter returns a writer of the named format: csv or livelinkface.
func NewWriter(w io.Writer, format string) (*Writer, error) {
	switch strings.ToLower(format) {
	case "csv":
		return &Writer{w: w, header: bakedHeader, row: bakedRow}, nil
	case "livelinkface":
		return &Writer{w: w, header: liveLinkHeader, row: liveLinkRow}, nil
	}
	return nil, fmt.Errorf("the format %q is unknown: use csv or livelinkface", format)
}

// Send writes one tick.
func (w *Writer) Send(u *osc.Update) error {
	if !w.started {
		w.started = true
		if err := csv.NewWriter(w.w).WriteAll([][]string{w.header(u)}); err != nil {
			return err
		}
	}
	w.line = append(w.row(w.line[:0], u), '\n')
	_, err := w.w.Write(w.line)
	return err
}

func bakedHeader(u *osc.Update) []string {
	header := slices.Concat([]string{"time"}, emotion.Names(), arkit.Names[:], []string{"headPitch", "headYaw", "headRoll"})
	for _, s := range u.Rig {
		// The prefix keeps a name apart from the columns above, and from being run as a formula.
		header = append(header, "rig:"+s.Name)
	}
	if u.Node != "" {
		header = append(header, "node")
	}
	return header
}

func bakedRow(line []byte, u *osc.Update) []byte {
	line = table.AppendTime(line, u.Time)
	for _, values := range [][]float32{u.Character[:], u.Weights[:], u.Head[:]} {
		line = table.AppendValues(line, values...)
	}
	for _, s := range u.Rig {
		line = table.AppendValues(line, s.Weight)
	}
	if u.Node != "" { // a name has only letters, digits and underscores
		line = append(append(line, ','), u.Node...)
	}
	return line
}
