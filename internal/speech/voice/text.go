package voice

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	// maxSentenceRunes keeps a sentence within a datagram, and a subtitle on the screen.
	maxSentenceRunes = 240
	closers          = `"'”’»«“)]*_`
)

type replacement struct {
	pattern *regexp.Regexp
	with    string
}

func replace(pattern, with string) replacement { return replacement{regexp.MustCompile(pattern), with} }

func replaceAll(text string, replacements []replacement) string {
	for _, r := range replacements {
		text = r.pattern.ReplaceAllString(text, r.with)
	}
	return strings.Join(strings.Fields(text), " ")
}

// markup is what a language model writes, and no reader should see or hear.
var markup = []replacement{
	replace(`[\p{Cc}\x{FFFD}]`, " "),
	replace(`!?\[([^\]]*)\]\([^)]*\)`, "$1"), // a link
	replace(`^\s*(#+|>+|[-+*•])\s`, ""),      // a heading, a quotation or an item of a list
	replace("[*`]+|~~|\\b_+|_+\\b", ""),
}

// unspoken is what espeak-ng would read out by its name, take for its own markup, or read in an order that nobody does.
var unspoken = []replacement{
	replace(`https?://(www\.)?([^/\s]+)\S*`, "$2"),
	replace(`</?[a-zA-Z][^<>]*>`, " "),
	replace(`°`, "º\x00"), // the one symbol of its kind that is read
	replace(`[\p{So}\p{Sk}\p{Me}\p{Co}\x{FE0F}\x{200D}\x{E0020}-\x{E007F}\[\]{}<>#_|\\~^]|[:;]-?[()]`, " "),
	replace("º\x00", "°"),
	replace(`(\p{Sc})\s?(\d[\d,.]*?)[.,]00\b`, "$2 $1"),
	replace(`(\p{Sc})\s?(\d[\d,.]*?)[.,](\d\d)\b`, "$2 $1 $3"),
	replace(`(\p{Sc})(\d+([,.]\d+)*)`, "$2 $1"),
	replace(`\b(\d\d?):00\b`, "$1"),
	replace(`(\d)[-–](\d)`, "$1 $2"),
	replace(`\s+[-–]+\s+|\s*(—|…|\.\.\.+)\s*|\s+\(|\)\s+`, ", "),
}

// pronounceable returns what of a sentence is given to espeak-ng.
func pronounceable(sentence string) string { return replaceAll(replaceAll(sentence, markup), unspoken) }

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsNumber(c) })
}

// Sentences splits a whole text. It leaves out markup, and what has no words.
func Sentences(text string) []string {
	var s Splitter
	return append(s.Add(text), s.Flush()...)
}

// Splitter finds the sentences in a text that arrives in pieces. Its zero value is ready.
type Splitter struct{ rest string }

// sentenceEnd matches what may be one: the last word, its punctuation and a space; a mark that needs no space; or a line's end.
var sentenceEnd = regexp.MustCompile(`([\p{L}\p{M}\p{N}.]*?)([.!?…؟।]+)[` + regexp.QuoteMeta(closers) + `]*\s+|[。！？]+[」』”]?|\n\s*`)

// Add takes the next piece, and returns the sentences that are now complete.
func (s *Splitter) Add(piece string) (sentences []string) {
	s.rest += piece
	from := 0
	for _, match := range sentenceEnd.FindAllStringSubmatchIndex(s.rest, -1) {
		if next, _ := utf8.DecodeRuneInString(s.rest[match[1]:]); unicode.IsLower(next) && !strings.ContainsAny(s.rest[match[0]:match[1]], "!?") {
			continue
		}
		if match[2] >= 0 && s.rest[match[4]:match[5]] == "." && !strings.Contains(s.rest[match[5]:match[1]], "\n") &&
			isShortened(s.rest[match[2]:match[3]], strings.TrimSpace(s.rest[from:match[2]]) == "") {
			continue
		}
		sentences = append(sentences, tidy(s.rest[from:match[1]])...)
		from = match[1]
	}
	s.rest = s.rest[from:]
	return sentences
}

// Pause is for a text that has stopped coming for a moment. It returns what is left, if that ends as a sentence does.
func (s *Splitter) Pause() []string {
	if before, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(s.rest, ".")); unicode.IsDigit(before) {
		return nil // A fraction may follow.
	}
	tried := *s
	sentences := tried.Add(" ")
	if tried.rest == "" {
		*s = tried
		return sentences
	}
	return nil
}

// Flush returns what is left at the text's end.
func (s *Splitter) Flush() []string {
	defer func() { s.rest = "" }()
	return tidy(s.rest)
}

var abbreviation = regexp.MustCompile(`^(\p{Lu}|(?i:[b-df-hj-np-tv-xz]{2,3})|(\pL{1,2}\.)+\pL{1,2})$`)

// isShortened reports whether the full stop after a word is that of an initial, an abbreviation or the number of an item.
func isShortened(word string, comesFirst bool) bool {
	return abbreviation.MatchString(word) || comesFirst && word != "" && len(word) <= 2 && strings.Trim(word, "0123456789") == ""
}

func tidy(sentence string) []string {
	sentence = replaceAll(norm.NFC.String(sentence), markup)
	if !hasWords(sentence) {
		return nil
	}
	return pieces(sentence, maxSentenceRunes)
}

// pieces cuts a text into parts of at most so many runes: after a comma if it can, or else between words.
func pieces(text string, most int) (all []string) {
	for utf8.RuneCountInString(text) > most {
		// The last piece should not be a stub.
		head := string([]rune(text)[:min(most, utf8.RuneCountInString(text)*2/3+1)])
		cut := strings.LastIndex(head, ", ") + 1
		if cut < len(head)/4 {
			cut = strings.LastIndex(head, " ")
		}
		if cut <= 0 {
			cut = len(head)
		}
		all = append(all, text[:cut])
		text = strings.TrimSpace(text[cut:])
	}
	if text != "" {
		all = append(all, text)
	}
	return all
}
