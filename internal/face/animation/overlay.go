package animation

import (
	"slices"
	"strings"

	"facebridge/internal/face/arkit"
)

// Pose holds a value for each channel of an animation: the shapes, and then the head's angles.
type Pose [ChannelCount]float32

// Add adds an amount of another pose.
func (p *Pose) Add(other *Pose, amount float32) {
	for i, x := range other {
		p[i] += amount * x
	}
}

// Overlay is everything that is laid over a face at one tick, in the order in which it applies.
// The pipeline fills it from the animations that are playing, and the layers of package blendshape apply it.
type Overlay struct {
	Mood     Pose // the poses of those emotions of the mind that have their own
	Gestures Pose // with what a line does besides moving the jaw and lips
	Speech   Mouth
	Emphasis Pose // the brows and head that go with a voice, which life scales
	Talk     Talk
	// Outside is what another program sends. Its jaw and lips are in OutsideMouth while it has taken them.
	Outside      Pose
	OutsideMouth Mouth
	// Carried is the part of the gestures' pitch and yaw that the eyes go along with, because
	// those gestures move the eyes themselves. Under any other turn, the eyes stay on their target.
	Carried [2]float32
}

// Talk tells the eyes of the moments in a line.
type Talk struct {
	Begins, Pauses bool // at this tick
	Ends           bool // soon
}

// Mouth takes the jaw and lips away from the face below it.
type Mouth struct {
	Share float32 // how far it has taken them, 0..1
	Pose  Pose    // already scaled by Share
}

// IsLip tells the channels that speech takes. The corners of the mouth are not among them, as they carry the emotion.
var IsLip = func() (lips [ChannelCount]bool) {
	corners := []string{"mouthSmile", "mouthFrown", "mouthDimple", "mouthStretch"}
	for i, name := range arkit.Names {
		inMouth := strings.HasPrefix(name, "jaw") || strings.HasPrefix(name, "mouth") || name == "tongueOut"
		lips[i] = inMouth && !slices.ContainsFunc(corners, func(corner string) bool { return strings.HasPrefix(name, corner) })
	}
	return lips
}()

// FindChannels returns the channel with the given name, in any letter case, or both
// sides of a shape whose name is given without Left or Right.
func FindChannels(name string) (found []int) {
	for i, known := range arkit.Channels {
		if strings.EqualFold(known, name) || strings.EqualFold(known, name+"Left") || strings.EqualFold(known, name+"Right") {
			found = append(found, i)
		}
	}
	return found
}
