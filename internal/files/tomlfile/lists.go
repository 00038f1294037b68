package tomlfile

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// item returns the entries of one table in a list at the top of a file.
func item(text []byte, list string, index int) []entry {
	return slices.DeleteFunc(entriesOf(text), func(e entry) bool { return !startsWith(e.key, []string{list, strconv.Itoa(index)}) })
}

// afterInlineTable matches from a table's last value to past its brace, and any comma.
var afterInlineTable = regexp.MustCompile(`^(?:[\s,]|#.*)*\}(\s*,)?`)

// AppendTable adds a table to a list at the top of a file, which has count of them. It is written as the last one is: inline, or as a [[table]].
func AppendTable(text []byte, list string, count int, fields []Field) []byte {
	var pairs []string
	for _, f := range fields {
		pairs = append(pairs, formatKey([]string{f.Key})+" = "+quote(f.Text))
	}
	newline, inline := newlineOf(text), "{ "+strings.Join(pairs, ", ")+" },"
	headed := newline + newline + "[[" + list + "]]" + newline + strings.Join(pairs, newline)

	last := item(text, list, count-1)
	switch {
	case len(last) == 0 && Has(text, list):
		return set(text, "["+newline+"  "+inline+newline+"]", []string{list})
	case len(last) == 0:
		return slices.Concat(bytes.TrimRight(text, "\r\n"), []byte(headed+newline))
	case !last[0].inline:
		end := lineEnd(text, last[len(last)-1].end)
		return splice(text, end, end, headed)
	}
	end := last[len(last)-1].end
	after := afterInlineTable.FindSubmatch(text[end:])
	end += len(after[0])
	if len(after[1]) == 0 {
		text = splice(text, end, end, ",")
		end++
	}
	if isComment(text[end:lineEnd(text, end)]) {
		end = lineEnd(text, end)
	}
	return splice(text, end, end, newline+"  "+inline)
}

func isComment(restOfLine []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(restOfLine), []byte("#"))
}

// RemoveTable removes a table from a list at the top of a file. The comments around it stay.
func RemoveTable(text []byte, list string, index int) []byte {
	entries := item(text, list, index)
	if len(entries) == 0 {
		return text
	}
	start, end := entries[0].start, entries[len(entries)-1].end
	lineStart := bytes.LastIndexByte(text[:start], '\n') + 1
	if entries[0].inline {
		end += len(afterInlineTable.Find(text[end:]))
	} else {
		start, end = lineStart, lineEnd(text, end)
	}
	if len(bytes.TrimSpace(text[lineStart:start]))+len(bytes.TrimSpace(text[end:lineEnd(text, end)])) > 0 {
		return splice(text, start, end, "")
	}
	// It had its lines to itself, and so takes a line break with it, and the empty line before a header.
	newline := []byte(newlineOf(text))
	before := bytes.TrimSuffix(text[:lineStart], newline)
	if !entries[0].inline {
		before = bytes.TrimSuffix(before, newline)
	}
	return slices.Concat(before, text[lineEnd(text, end):])
}
