package tomlfile

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// entry is a key with its value, or the opening of a table: its header, or the brace of an inline one.
type entry struct {
	key                    []string // in full, with the number of each table that is in a list
	table                  []string // the part of the key that the header or the braces around it supply
	inline                 bool     // that table is an inline one
	start, valueStart, end int      // offsets in the text
}

func (e entry) opensTable() bool { return len(e.key) == len(e.table) }

// entriesOf returns the entries in the order of the text.
func entriesOf(text []byte) (entries []entry) {
	var parser unstable.Parser
	var table []string
	counts := map[string]int{} // of the [[tables]] of each name so far
	parser.Reset(text)
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			entries = appendKeyValue(entries, text, node, table, false)
			continue
		}
		var header entry
		for parts := node.Key(); parts.Next(); {
			header.key = append(header.key, string(parts.Node().Data))
			header.start, header.end = int(parts.Node().Raw.Offset), endOf(parts.Node())
			name := strings.ToLower(strings.Join(header.key, "."))
			if node.Kind == unstable.ArrayTable && parts.IsLast() {
				counts[name]++
			}
			if counts[name] > 0 {
				header.key = append(header.key, strconv.Itoa(counts[name]-1))
			}
		}
		table, header.table = header.key, header.key
		entries = append(entries, header)
	}
	return entries
}

func appendKeyValue(entries []entry, text []byte, node *unstable.Node, table []string, inline bool) []entry {
	e := entry{key: slices.Clone(table), table: table, inline: inline, end: endOf(node)}
	for parts := node.Key(); parts.Next(); {
		e.key = append(e.key, string(parts.Node().Data))
		e.start, e.valueStart = int(parts.Node().Raw.Offset), endOf(parts.Node())
	}
	e.valueStart = len(text) - len(bytes.TrimLeft(text[e.valueStart:], " \t="))
	entries = append(entries, e)

	value := node.Value()
	if value.Kind != unstable.Array {
		return appendInlineTable(entries, text, value, e.key)
	}
	for i, items := 0, value.Children(); items.Next(); i++ {
		entries = appendInlineTable(entries, text, items.Node(), append(slices.Clone(e.key), strconv.Itoa(i)))
	}
	return entries
}

// appendInlineTable adds nothing for any other value.
func appendInlineTable(entries []entry, text []byte, value *unstable.Node, key []string) []entry {
	if value.Kind != unstable.InlineTable {
		return entries
	}
	brace := int(value.Raw.Offset)
	entries = append(entries, entry{key: key, table: key, inline: true, start: brace, end: brace + len("{")})
	for children := value.Children(); children.Next(); {
		entries = appendKeyValue(entries, text, children.Node(), key, true)
	}
	return entries
}

func endOf(node *unstable.Node) int { return int(node.Raw.Offset + node.Raw.Length) }
