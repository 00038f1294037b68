package scenario

import (
	"fmt"
	"os"
	"path/filepath"
)

// MissingStimuli returns a sentence for each edge that has nothing to show to an actor. Clips are looked for in the given folder.
func (s *Scenario) MissingStimuli(folder string) (sentences []string) {
	for _, e := range s.Edges {
		if s.unrecordable != nil {
			break
		}
		if _, err := os.Stat(filepath.Join(folder, e.Clip)); err != nil {
			sentences = append(sentences, fmt.Sprintf("Edge %s: the clip %s is missing.", e, e.Clip))
		} else if e.Clip == "" && e.Shows == nil {
			sentences = append(sentences, fmt.Sprintf("Edge %s has no stimulus yet: record one in the studio page, or give it a clip or shows.", e))
		}
	}
	return sentences
}
