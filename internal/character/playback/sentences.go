package playback

import (
	"math"
	"slices"
	"time"

	"facebridge/internal/face/animation"
	"facebridge/internal/speech/lipsync"
	"facebridge/internal/speech/sound"
)

const (
	pauseBetweenSentences = 300 * time.Millisecond
	// leadingSilence is the least that a sentence begins with, and so need not reach a device in time.
	leadingSilence = 20 * time.Millisecond
	// unknownEnd is that of a line whose last sentence has not begun.
	unknownEnd = time.Duration(math.MaxInt64 / 2)
	// timePerByte estimates how long a text will take.
	timePerByte = 65 * time.Millisecond

	// A speaker looks away as a line starts, unless that is very short, and is back for its end.
	shortestWithLookAway, lookBackBefore = 1500 * time.Millisecond, 900 * time.Millisecond
)

// sentence is a part of a line, as the voice has made it. It is announced before it starts, and the face breathes in meanwhile.
type sentence struct {
	*lipsync.Speech       // nil for none
	text                  string
	announced, start, end time.Duration
	number                int // as in sound.Voice
}

// isReady reports whether a line could start now.
func (s *Schedule) isReady(r request) bool {
	return r.sentences == nil || s.reader.Get(r.sentences[0]) != nil
}

// orderSentences tells the reader what comes next: two sentences of the line that is being spoken, and the start of those that wait.
func (s *Schedule) orderSentences() {
	hadOrdered := len(s.ordered) > 0
	s.ordered = s.ordered[:0]
	order := func(r request, most int) {
		if r.IsLine {
			s.ordered = append(s.ordered, r.sentences[r.spoken:min(r.spoken+most, len(r.sentences))]...)
		}
	}
	if p := s.line(); p != nil {
		order(p.request, 2)
	}
	for _, r := range slices.Concat(s.waiting, s.asked) {
		order(r, 1)
	}
	if hadOrdered || len(s.ordered) > 0 {
		s.reader.Want(s.ordered)
	}
}

// goOn announces a line's next sentence once the last one has ended, and finds the line's end once nothing more is to come.
func (s *Schedule) goOn(p *playing) {
	last := p.sentence
	if p.spoken < len(p.sentences) && s.now >= last.end {
		request := p.sentences[p.spoken]
		speech := s.reader.Get(request)
		if speech == nil {
			return
		}
		start := s.now
		if speech.Sound != nil {
			start += sound.VoiceLeadIn - leadingSilence + s.soundAdvance
		}
		if p.spoken == 0 {
			p.start = start
		} else {
			start = max(start, last.end+pauseBetweenSentences)
		}
		p.spoken++
		s.turns++
		p.before, p.sentence = last, sentence{speech, request.Text, s.now, start, start + duration(speech.Mouth.Seconds), s.turns}
	}
	if p.end == unknownEnd && p.spoken == len(p.sentences) && !p.Open {
		p.end = max(p.sentence.end, p.start+duration(p.movement.Seconds), s.now)
	}
}

func duration(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }

// length is an estimate until the line's last sentence has begun.
func (p *playing) length() time.Duration {
	if p.end != unknownEnd {
		return p.end - p.start
	}
	length := p.sentence.end - p.start
	for _, rest := range p.sentences[p.spoken:] {
		length += pauseBetweenSentences + time.Duration(len(rest.Text))*timePerByte
	}
	return length
}

// addTo lays the sentence over a face at time t, as far as its line has the mouth. A line that is cut short holds its pose.
func (s sentence) addTo(face *animation.Overlay, t time.Duration, line *playing, mouthShare float32) {
	const breathIn = 0.1 // seconds
	if s.Speech == nil {
		return
	}
	position := (min(t, line.end) - s.start).Seconds()
	share := func(out float64) float32 {
		return line.strength * float32(ease((t-s.announced).Seconds()/breathIn)*(1-ease((t-min(s.end, line.end)).Seconds()/out)))
	}
	ofMouth, ofRest := mouthShare*share(mouthBlendOut), share(2*blendOut)
	for channel, curve := range &s.Mouth.Curves {
		face.Speech.Pose[channel] += ofMouth * curve.At(position)
		if s.Emphasis != nil {
			face.Emphasis[channel] += ofRest * line.share(t, breathIn, blendOut) * s.Emphasis.Curves[channel].At(position)
		}
	}
}

// talk returns the moments of speech that fall between two ticks.
func (p *playing) talk(last, now time.Duration) animation.Talk {
	s := p.sentence
	if s.Speech == nil || s.Emphasis == nil {
		return animation.Talk{}
	}
	isNow := func(t time.Duration) bool { return t > last && t <= now }
	return animation.Talk{
		Begins: isNow(p.start) && p.length() > shortestWithLookAway,
		Pauses: slices.ContainsFunc(s.Pauses, func(seconds float64) bool { return isNow(s.start + duration(seconds)) }),
		Ends:   now > p.end-lookBackBefore,
	}
}
