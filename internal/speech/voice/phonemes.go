package voice

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

const espeak = "espeak-ng"

var (
	// clauseEnd matches punctuation that ends a clause, and not that within 1,200 or 10:30.
	clauseEnd = regexp.MustCompile(`[,;:]+(\s+|$)|[，、；：]\s*`)
	// languageSwitch matches espeak-ng's note that it reads a word in another language.
	languageSwitch = regexp.MustCompile(`\([^)]*\)`)
)

// phonemesOf returns a sentence in the phonetic alphabet, with the punctuation that gives a voice its melody.
// espeak-ng leaves that out, and so it is asked for a clause at a time.
func phonemesOf(sentence, language string) ([]rune, error) {
	var all strings.Builder
	for _, clause := range clauseEnd.Split(pronounceable(sentence), -1) {
		phonemes, err := runEspeak(clause, language)
		if err != nil {
			return nil, err
		}
		if phonemes != "" {
			all.WriteString(", " + phonemes)
		}
	}
	if all.Len() == 0 {
		return nil, nil
	}
	return []rune(norm.NFD.String(strings.TrimPrefix(all.String(), ", ")) + finalMark(sentence)), nil
}

func finalMark(sentence string) string {
	end := strings.TrimRight(sentence, closers+" ")
	for mark, spellings := range map[string]string{"?": "?？؟", "!": "!！", ",": ",;:，、；："} {
		if end != strings.TrimRight(end, spellings) {
			return mark
		}
	}
	return "."
}

// runEspeak gives the text on standard input, never as an argument.
func runEspeak(text, language string) (string, error) {
	if !hasWords(text) {
		return "", nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, espeak, "-q", "--ipa", "-b", "1", "-v", language, "--stdin")
	cmd.Stdin = strings.NewReader(text)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("espeak-ng cannot read the language %s: %w", language, err)
	}
	return strings.Join(strings.Fields(languageSwitch.ReplaceAllString(string(out), "")), " "), nil
}
