package scenario

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// plainLetters takes the accents off those letters that Unicode does not take apart, and joins what an apostrophe parts.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "æ", "ae", "œ", "oe", "ı", "i", "'", "", "’", "")

// wordsOf returns a text's words, without case, accents or punctuation. In a script that has no spaces, each sign is a word.
func wordsOf(text string) []string {
	var plain strings.Builder
	for _, c := range plainLetters.Replace(norm.NFKD.String(cases.Fold().String(text))) {
		switch {
		case unicode.Is(unicode.Mn, c):
		case unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			plain.WriteString(" " + string(c) + " ")
		case unicode.In(c, unicode.Letter, unicode.Number, unicode.Mc):
			plain.WriteRune(c)
		default:
			plain.WriteByte(' ')
		}
	}
	if words := strings.Fields(plain.String()); len(words) > 0 {
		return words
	}
	return nil
}

// edgeFor returns the edge whose words were heard, or nil. The longest phrase wins, so that "not sure" is
// not taken for "sure". Of two that are as long, the one that was said first does.
func (n *Node) edgeFor(heard string) (best *Edge) {
	said := wordsOf(heard)
	longest := 0
	for start := range said {
		for _, e := range n.edges {
			for _, phrase := range e.Words {
				words := wordsOf(phrase)
				if len(words) > longest && slices.Equal(words, said[start:min(start+len(words), len(said))]) {
					best, longest = e, len(words)
				}
			}
		}
	}
	return best
}
