package tomlfile

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Has reports whether a file has a key or a table, such as {"poses", "sad"}. Like decoding, it ignores letter case.
func Has(text []byte, key ...string) bool {
	return slices.ContainsFunc(entriesOf(text), func(e entry) bool { return startsWith(e.key, key) })
}

// SetNumber returns a file's text with one key set, and every other byte as it was. A key that is new goes after
// the others of its table, or into a new table at the end. The text must be valid. A table in a list goes by its number, from 0, as in {"node", "2", "say"}.
func SetNumber(text []byte, value float64, key ...string) []byte {
	return set(text, strconv.FormatFloat(value, 'f', -1, 64), key)
}

// SetText is SetNumber for a text. An empty one is written only in place of an old one.
func SetText(text []byte, value string, key ...string) []byte {
	if value == "" && !Has(text, key...) {
		return text
	}
	return set(text, quote(value), key)
}

// SetList is SetText for a list of texts.
func SetList(text []byte, values []string, key ...string) []byte {
	if len(values) == 0 && !Has(text, key...) {
		return text
	}
	var quoted []string
	for _, value := range values {
		quoted = append(quoted, quote(value))
	}
	return set(text, "["+strings.Join(quoted, ", ")+"]", key)
}

// quote writes a text as TOML does, which knows fewer escapes than Go.
func quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(strings.ReplaceAll(text, "\x7f", "")) // A text always encodes.
	return strings.TrimSpace(quoted.String())
}

// Field is a key whose value is a text.
type Field struct{ Key, Text string }

// SetTexts is SetNumber for several texts in one table. A table that is new is written inline.
// An empty text is written only in place of an old one.
func SetTexts(text []byte, fields []Field, table ...string) []byte {
	isNew := !Has(text, table...)
	var pairs []string
	for _, f := range fields {
		if !isNew {
			text = SetText(text, f.Text, append(slices.Clone(table), f.Key)...)
		} else if f.Text != "" {
			pairs = append(pairs, formatKey([]string{f.Key})+" = "+quote(f.Text))
		}
	}
	if isNew {
		return set(text, "{ "+strings.Join(pairs, ", ")+" }", table)
	}
	return text
}

// set takes the value as it is to be written.
func set(text []byte, value string, key []string) []byte {
	table := key[:len(key)-1]
	var neighbour *entry
	for _, e := range entriesOf(text) {
		if len(e.key) == len(key) && startsWith(e.key, key) {
			return splice(text, e.valueStart, e.end, value)
		}
		// Nothing may be added to an inline table from outside, so the key must go into any that encloses it.
		if startsWith(key, e.table) && (e.inline || startsWith(e.key, table)) && (neighbour == nil || len(e.table) >= len(neighbour.table)) {
			neighbour = &e
		}
	}
	newline := newlineOf(text)
	if neighbour == nil && len(table) == 0 {
		return splice(text, 0, 0, formatKey(key)+" = "+value+newline)
	}
	if neighbour == nil {
		return appendTable(text, newline, table, formatKey(key[len(table):])+" = "+value)
	}
	return neighbour.insertAfter(text, newline, formatKey(key[len(neighbour.table):])+" = "+value)
}

// insertAfter adds a key and its value to the table of which e is the last entry.
func (e entry) insertAfter(text []byte, newline, pair string) []byte {
	switch {
	case e.inline && e.opensTable():
		return splice(text, e.end, e.end, pair)
	case e.inline:
		return splice(text, e.end, e.end, ", "+pair)
	}
	end := lineEnd(text, e.end)
	return splice(text, end, end, newline+pair)
}

// lineEnd returns where the line ends that holds an offset, before its line break.
func lineEnd(text []byte, offset int) int {
	restOfLine, _, _ := bytes.Cut(text[offset:], []byte("\n"))
	return offset + len(bytes.TrimSuffix(restOfLine, []byte("\r")))
}

func appendTable(text []byte, newline string, table []string, pair string) []byte {
	added := newline + "[" + formatKey(table) + "]" + newline + pair + newline
	if !bytes.HasSuffix(text, []byte("\n")) {
		added = newline + added
	}
	return splice(text, len(text), len(text), added)
}

func newlineOf(text []byte) string {
	if bytes.Contains(text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

func splice(text []byte, start, end int, replacement string) []byte {
	return slices.Concat(text[:start], []byte(replacement), text[end:])
}

func startsWith(key, prefix []string) bool {
	return len(key) >= len(prefix) && slices.EqualFunc(key[:len(prefix)], prefix, strings.EqualFold)
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

func formatKey(key []string) string {
	parts := slices.Clone(key)
	for i, part := range parts {
		if !bareKey.MatchString(part) {
			parts[i] = quote(part)
		}
	}
	return strings.Join(parts, ".")
}
