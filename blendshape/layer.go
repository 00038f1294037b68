package blendshape

import (
	"slices"
	"time"

	"facebridge/emotion"
	"facebridge/internal/face/animation"
)

// layer is one step in making a face. It changes the shapes and the head that
// the layers before it have left in the pose, and never the emotions.
type layer interface {
	apply(p *pose, now *tick)
}

// newLayers returns the layers in the order in which they apply.
func newLayers(seed uint64) []layer {
	random := noise(seed)
	return []layer{
		newExpressionLayer(seed),
		&styleLayer{dice: newDice(seed, styleDice)},
		swayLayer{random},
		&restLayer{dice: newDice(seed, restDice)},
		&listeningLayer{dice: newDice(seed, listeningDice)},
		&moodLayer{},
		&speedLimitLayer{},
		animationLayer{},
		speechLayer{},
		outsideLayer{},
		&gazeLayer{noise: random, attention: attention{dice: newDice(seed, attentionDice)}},
		&blinkLayer{dice: newDice(seed, blinkDice)},
	}
}

// tick is what the layers know about the present moment.
type tick struct {
	input    Input
	emotions emotion.Vector // the input's, after smoothing
	seconds  float64        // on the caller's clock
	elapsed  time.Duration  // since the last tick
	options  *Options
	mapping  *mapping
	free     float64 // 1, or 0 while the input asks for a steady face; it changes gradually

	// Each of these is set by one layer for those after it.
	shown      emotion.Vector // the emotions as the mouth shows them
	reacting   bool           // an expression has just begun
	styled     float64        // how far the actor's own movement is playing, 0..1
	actorBlink float64        // how far the actor's lids are shut in it
	arrival    bool           // a player has just come
	carried    [2]float32     // the pitch and yaw of the head that the eyes go along with
	talk       animation.Talk // of the character's own line
	lidsInUse  bool           // a gesture is moving them
	gazeShift  bool           // the eyes have just set out on a large jump
}

// variety returns how much expressions vary. With a style, half of it comes from the actor's movement instead.
func (now *tick) variety() float64 {
	if now.options.Style != nil {
		return now.options.Life * now.free / 2
	}
	return now.options.Life * now.free
}

// movement returns the size of the movements that life adds.
func (now *tick) movement() float64 { return now.options.Life * now.options.Motion * now.free }

// ownMovement is movement for what the actor's own takes replace.
func (now *tick) ownMovement() float64 { return now.movement() * (1 - now.styled) }

// calm returns 1 for a face at rest, and 0 for one that shows a clear emotion.
func (now *tick) calm() float64 {
	const clearEmotion = 0.4
	return 1 - smoothstep(float64(slices.Max(now.shown[emotion.Happy:]))/clearEmotion)
}
