// Package playback decides what is laid over the face at each tick: the gestures and the line that are
// playing, and the weights that another program sends. It has no clock, and is not safe for concurrent use.
package playback

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"facebridge/emotion"
	"facebridge/internal/character"
	"facebridge/internal/face/animation"
	"facebridge/internal/speech/sound"
	"facebridge/internal/speech/voice"
)

const (
	maxGestures     = 7 // at once; one more ends the oldest
	maxWaitingLines = 16
	// maxPlays includes those that are blending out, which only a flood of requests can fill.
	maxPlays    = 32
	maxStrength = 2

	pauseBetweenLines = 250 * time.Millisecond
)

// Ending tells of an animation that is over.
type Ending struct {
	Name  string
	Whole bool // it was neither cut short, nor did it lapse or find the queue full
}

// Schedule plays gestures at once, and lines one after another.
type Schedule struct {
	random  *rand.Rand
	reader  *voice.Reader   // may be nil
	ordered []voice.Request // of it
	asked   []request       // since the last tick
	waiting []request       // lines, the next one first
	plays   []playing       // the oldest first
	endings []Ending

	soundAdvance time.Duration
	linesHeld    bool

	inVisit     bool
	last, now   time.Duration
	nextLineAt  time.Duration
	started     int
	linesSpoken int
	lineStarts  bool   // at this tick
	turns       int    // that lines and their sentences have been given, even if they were cut short before they began
	names       string // of what is playing
}

// NewSchedule returns a schedule whose plays vary by a seed.
func NewSchedule(seed uint64) *Schedule {
	const stream = 17
	return &Schedule{random: rand.New(rand.NewPCG(seed, stream))}
}

// SetSoundOffset says how much later than the face a sound is played. If that is negative,
// each sound is announced that much sooner before its line, so that its beginning is not lost.
func (s *Schedule) SetSoundOffset(offset time.Duration) { s.soundAdvance = max(-offset, 0) }

// SetReader gives the lines a voice.
func (s *Schedule) SetReader(r *voice.Reader) { s.reader = r }

// Play asks for an animation at the next tick. A strength of 0 or less asks for nothing, as when a button is let go.
// It returns the ticket of a line, and else nil.
func (s *Schedule) Play(name string, a *character.Animation, strength float64) *Ticket {
	isRepeat := !a.IsLine && slices.ContainsFunc(s.asked, func(r request) bool { return r.name == name })
	if strength <= 0 || isRepeat {
		return nil
	}
	r := request{Animation: a, name: name, strength: float32(min(strength, maxStrength))}
	if a.IsLine {
		r.Ticket = &Ticket{ofVisit: s.inVisit && !a.Outlasts, done: make(chan struct{})}
		if a.Seconds() == 0 || s.reader.Speaks() {
			r.sentences = a.Sentences
		}
	}
	if len(s.asked) < maxPlays {
		s.asked = append(s.asked, r)
	} else if a.IsLine {
		r.close(QueueFull)
	}
	s.orderSentences()
	return r.Ticket
}

// IsFull reports whether one more line would find no place to wait.
func (s *Schedule) IsFull() bool {
	asked := slices.DeleteFunc(slices.Clone(s.asked), func(r request) bool { return !r.IsLine })
	return len(s.waiting)+len(asked) >= maxWaitingLines
}

// end blends out the plays that match, and drops the requests that do.
func (s *Schedule) end(why Outcome, matches func(request) bool) {
	for i := range s.plays {
		if matches(s.plays[i].request) {
			s.finish(&s.plays[i], why)
		}
	}
	drops := func(r request) bool {
		if matches(r) {
			s.report(r, why)
		}
		return matches(r)
	}
	s.asked, s.waiting = slices.DeleteFunc(s.asked, drops), slices.DeleteFunc(s.waiting, drops)
}

func (s *Schedule) report(r request, outcome Outcome) {
	if r.IsLine {
		r.close(outcome)
	}
	if !r.IsLine || !r.Said {
		s.endings = append(s.endings, Ending{Name: r.name, Whole: outcome == Spoken})
	}
}

// Stop blends out all that is playing and forgets all that waits. Their endings are not reported.
func (s *Schedule) Stop() {
	s.end(Stopped, func(request) bool { return true })
	s.endings = nil
}

// Withdraw does that for one animation.
func (s *Schedule) Withdraw(a *character.Animation) {
	before := len(s.endings)
	s.end(Stopped, func(r request) bool { return r.Animation == a })
	s.endings = s.endings[:before]
}

// Hush ends the line that is being spoken, and those that wait.
func (s *Schedule) Hush() { s.end(Hushed, func(r request) bool { return r.IsLine }) }

// Cancel ends one line.
func (s *Schedule) Cancel(t *Ticket) {
	s.end(Interrupted, func(r request) bool { return r.IsLine && r.Ticket == t })
}

// BeginVisit ends what was meant for the last visitor. The lines that are asked for from now on belong to this one.
func (s *Schedule) BeginVisit() {
	s.end(VisitEnded, func(r request) bool { return r.IsLine && r.Parting && !r.Outlasts })
	s.inVisit = true
}

// EndVisit ends that visit's lines. Another program's may be spared.
func (s *Schedule) EndVisit(sparesOutside bool) {
	s.end(VisitEnded, func(r request) bool { return r.IsLine && r.ofVisit && (!sparesOutside || r.Origin != FromOutside) })
	s.inVisit = false
}

// Delay lets no line start for a time.
func (s *Schedule) Delay(by time.Duration) { s.nextLineAt = max(s.nextLineAt, s.now+by) }

// HoldLines cuts short the line that is being spoken at the next tick, and lets none start while they are held.
func (s *Schedule) HoldLines(held bool) { s.linesHeld = held }

// Speaking reports whether a line is being spoken, or waits to be.
func (s *Schedule) Speaking() bool {
	return s.line() != nil || len(s.waiting) > 0 || slices.ContainsFunc(s.asked, func(r request) bool { return r.IsLine })
}

// Tick moves on to time t. It returns the animations that have ended.
func (s *Schedule) Tick(t time.Duration, playerTalks bool) []Ending {
	s.last, s.now = s.now, t
	s.lineStarts = false
	for i := range s.plays {
		if t >= s.plays[i].end || s.linesHeld && s.plays[i].IsLine {
			s.finish(&s.plays[i], Interrupted)
		}
	}
	s.plays = slices.DeleteFunc(s.plays, func(p playing) bool { return p.blendedOut(t) })
	for _, r := range s.asked {
		r.asked = t
		if r.IsLine {
			s.queueLine(r)
		} else {
			s.startGesture(r)
		}
	}
	s.asked = s.asked[:0]
	s.startNextLine(playerTalks)
	if p := s.line(); p != nil && p.hasSentences() {
		s.goOn(p)
	}
	s.dropLapsedLines()
	s.beginDuePlays()
	s.orderSentences()
	endings := s.endings
	s.endings = nil
	return endings
}

// startGesture lets a gesture that is already playing blend into its new play, so that it never shows twice as large.
func (s *Schedule) startGesture(r request) {
	others := 0
	for i := range slices.Backward(s.plays) {
		p := &s.plays[i]
		switch {
		case p.IsLine || p.over:
		case p.name == r.name || others == maxGestures-1:
			s.finish(p, Interrupted)
		default:
			others++
		}
	}
	s.start(r)
}

func (s *Schedule) queueLine(r request) {
	place := slices.IndexFunc(s.waiting, func(other request) bool { return r.urgency() > other.urgency() })
	if place < 0 {
		place = len(s.waiting)
	}
	s.waiting = slices.Insert(s.waiting, place, r)
	if len(s.waiting) > maxWaitingLines {
		s.report(s.waiting[maxWaitingLines], QueueFull)
		s.waiting = s.waiting[:maxWaitingLines]
	}
}

// urgency orders the lines that wait.
func (r request) urgency() int {
	switch {
	case r.Interrupts && r.Origin != FromMind:
		return 3
	case r.Origin == FromScene:
		return 2
	case r.Interrupts:
		return 1
	}
	return 0
}

func (s *Schedule) startNextLine(playerTalks bool) {
	spoken := s.line()
	sceneSpeaks := spoken != nil && spoken.Origin == FromScene || slices.ContainsFunc(s.waiting, func(r request) bool { return r.Origin == FromScene })
	next := slices.IndexFunc(s.waiting, func(r request) bool {
		return (!playerTalks || s.now-r.asked >= r.Patience) && (!sceneSpeaks || r.Origin != FromMind)
	})
	if next < 0 || s.linesHeld {
		return
	}
	r := s.waiting[next]
	// Two lines that interrupt and were asked for together are spoken one after the other.
	interrupts := r.Interrupts && spoken != nil && (!spoken.Interrupts || r.asked > spoken.asked)
	if !interrupts && (spoken != nil || s.now < s.nextLineAt) || !s.isReady(r) {
		return
	}
	if spoken != nil {
		s.finish(spoken, Interrupted)
	}
	s.waiting = slices.Delete(s.waiting, next, next+1)
	s.turns++
	s.start(r)
}

func (s *Schedule) dropLapsedLines() {
	s.waiting = slices.DeleteFunc(s.waiting, func(r request) bool {
		lapsed := r.Lapse != nil && s.now-r.asked >= *r.Lapse
		if lapsed {
			s.report(r, Lapsed)
		}
		return lapsed
	})
}

func (s *Schedule) start(r request) {
	if len(s.plays) == maxPlays {
		oldest := slices.IndexFunc(s.plays, func(p playing) bool { return p.over })
		s.plays = slices.Delete(s.plays, oldest, oldest+1)
	}
	at := s.now
	if r.Sound != nil && !r.hasSentences() {
		at += sound.VoiceLeadIn + s.soundAdvance
	}
	s.plays = append(s.plays, begin(r, at, s.random))
}

// beginDuePlays counts and names the plays whose start has come.
func (s *Schedule) beginDuePlays() {
	for i := range s.plays {
		p := &s.plays[i]
		if p.begun || s.now < p.start || p.end < p.start {
			continue
		}
		p.begun = true
		s.started++
		if p.IsLine {
			s.linesSpoken++
			s.lineStarts = true
		}
		s.listNames()
	}
}

// finish ends a play now, if it has not ended before. The reason counts if that cuts it short.
func (s *Schedule) finish(p *playing, why Outcome) {
	if p.over {
		return
	}
	if s.now >= p.end {
		why = Spoken
	}
	s.report(p.request, why)
	p.over, p.end = true, min(p.end, s.now)
	if p.IsLine {
		s.nextLineAt = p.end + pauseBetweenLines
	}
	s.listNames()
}

func (s *Schedule) listNames() {
	var names []string
	byStart := func(a, b playing) int { return cmp.Compare(a.start, b.start) }
	for _, p := range slices.SortedStableFunc(slices.Values(s.plays), byStart) {
		if p.begun && !p.over {
			names = append(names, p.name)
		}
	}
	s.names = strings.Join(names, " ")
}

// line returns the one whose turn it is, or nil.
func (s *Schedule) line() *playing {
	if i := slices.IndexFunc(s.plays, func(p playing) bool { return p.IsLine && !p.over }); i >= 0 {
		return &s.plays[i]
	}
	return nil
}

// AddTo lays what is playing at the last tick over a face.
func (s *Schedule) AddTo(face *animation.Overlay) {
	for i := range s.plays {
		s.plays[i].addTo(face, s.now)
	}
	if p := s.line(); p != nil {
		face.Talk = p.talk(s.last, s.now)
	}
}

// State returns what is playing at the last tick.
func (s *Schedule) State() (Animations, Line) {
	line := Line{Number: s.linesSpoken}
	if p := s.line(); p != nil && p.begun {
		line.Name, line.Text, line.Sound = p.name, cmp.Or(p.Text, p.sentence.text), s.Voice().Sound
		line.Subtitle, line.Said = cmp.Or(p.sentence.text, p.Text), p.Said
		line.Position, line.Length, line.Starts = s.now-p.start, p.length(), s.lineStarts
		// A line without a text of its own is said a sentence at a time.
		sentenceBegins := p.Text == "" && p.sentence.announced == s.now
		line.Says = (line.Starts || sentenceBegins) && line.Text != "" && !p.Said
	}
	newest := s.names[strings.LastIndexByte(s.names, ' ')+1:]
	return Animations{Newest: newest, Playing: s.names, Started: s.started}, line
}

// Voice returns the sound that is playing at the last tick, or is about to.
func (s *Schedule) Voice() sound.Voice {
	p := s.line()
	switch {
	case p != nil && p.sentence.Speech != nil && p.sentence.Sound != nil && s.now < p.sentence.end:
		return sound.Voice{Sound: p.sentence.Sound, Position: s.now - p.sentence.start, Number: p.sentence.number}
	case p == nil || p.Sound == nil || p.hasSentences():
		return sound.Voice{}
	}
	return sound.Voice{Sound: p.Sound, Position: s.now - p.start, Number: s.turns}
}

// Emotion returns that of the line whose turn it is, or nil.
func (s *Schedule) Emotion() *emotion.Label {
	if p := s.line(); p != nil {
		return p.Emotion
	}
	return nil
}
