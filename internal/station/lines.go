package station

import "facebridge/internal/pipeline"

// linesBegun returns how many lines begin in a tick. What the mind says counts when it is said, and not again when it is spoken.
func linesBegun(u *pipeline.Update) (n uint64) {
	if u.Line.Starts && !u.Line.Said {
		n++
	}
	if u.Mind != nil && u.Mind.Say != "" && (!u.Line.Says || u.Mind.Say != u.Line.Text) {
		n++
	}
	return n
}
