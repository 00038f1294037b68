package tomlfile

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Has reports whether a file has a key or a table, such as {"poses", "sad"}. Like decoding, it ignores letter case.
func Has(text []byte, key ...string) bool {
	return slices.ContainsFunc(entriesOf(text), func(e entry) bool { return startsWith(e.key, key) })
}

// SetNumber returns a file's text with one key set, and every other byte as it was. A key that is new goes after
// the others of its table, or into a new table at the end. The text must be valid, and the key not within a [[table]].
func SetNumber(text []byte, value float64, key ...string) []byte {
	return set(text, strconv.FormatFloat(value, 'f', -1, 64), key)
}

// SetText is SetNumber for a text without control characters. An empty one is written only in place of an old one.
func SetText(text []byte, value string, key ...string) []byte {
	if value == "" && !Has(text, key...) {
		return text
	}
	return set(text, strconv.Quote(value), key)
}

// Field is a key whose value is a text without control characters.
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
			pairs = append(pairs, formatKey([]string{f.Key})+" = "+strconv.Quote(f.Text))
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
	newline := "\n"
	if bytes.Contains(text, []byte("\r\n")) {
		newline = "\r\n"
	}
	if neighbour == nil {
		return appendTable(text, newline, table, formatKey(key[len(table):])+" = "+value)
	}
	return neighbour.insertAfter(text, newline, formatKey(key[len(neighbour.table):])+" = "+value)
}

// entry is a key with its value, or the opening of a table: its header, or the brace of an inline one.
type entry struct {
	key             []string // in full
	table           []string // the part of the key that the header or the braces around it supply
	inline          bool     // that table is an inline one
	valueStart, end int      // offsets in the text
}

func (e entry) opensTable() bool { return len(e.key) == len(e.table) }

// entriesOf returns the entries in the order of the text.
func entriesOf(text []byte) (entries []entry) {
	var parser unstable.Parser
	var table []string
	parser.Reset(text)
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			entries = appendKeyValue(entries, node, table, false)
			continue
		}
		header := entry{}
		for parts := node.Key(); parts.Next(); {
			header.key = append(header.key, string(parts.Node().Data))
			header.end = endOf(parts.Node())
		}
		table = header.key
		header.table = table
		entries = append(entries, header)
	}
	return entries
}

func appendKeyValue(entries []entry, node *unstable.Node, table []string, inline bool) []entry {
	key := slices.Clone(table)
	for parts := node.Key(); parts.Next(); {
		key = append(key, string(parts.Node().Data))
	}
	value := node.Value()
	entries = append(entries, entry{key: key, table: table, inline: inline, valueStart: int(value.Raw.Offset), end: endOf(node)})
	if value.Kind != unstable.InlineTable {
		return entries
	}
	entries = append(entries, entry{key: key, table: key, inline: true, end: int(value.Raw.Offset) + len("{")})
	for children := value.Children(); children.Next(); {
		entries = appendKeyValue(entries, children.Node(), key, true)
	}
	return entries
}

func endOf(node *unstable.Node) int { return int(node.Raw.Offset + node.Raw.Length) }

// insertAfter adds a key and its value to the table of which e is the last entry.
func (e entry) insertAfter(text []byte, newline, pair string) []byte {
	switch {
	case e.inline && e.opensTable():
		return splice(text, e.end, e.end, pair)
	case e.inline:
		return splice(text, e.end, e.end, ", "+pair)
	}
	restOfLine, _, _ := bytes.Cut(text[e.end:], []byte("\n"))
	lineEnd := e.end + len(bytes.TrimSuffix(restOfLine, []byte("\r")))
	return splice(text, lineEnd, lineEnd, newline+pair)
}

func appendTable(text []byte, newline string, table []string, pair string) []byte {
	added := newline + "[" + formatKey(table) + "]" + newline + pair + newline
	if !bytes.HasSuffix(text, []byte("\n")) {
		added = newline + added
	}
	return splice(text, len(text), len(text), added)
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
			parts[i] = strconv.Quote(part)
		}
	}
	return strings.Join(parts, ".")
}
