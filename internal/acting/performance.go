package acting

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"facebridge/emotion"
	"facebridge/internal/character"
	"facebridge/internal/character/playback"
	"facebridge/internal/face/animation"
	"facebridge/internal/pipeline"
)

const (
	// MaxPerformance is when a performance ends by itself.
	MaxPerformance = 2 * time.Minute
	minPerformance = 300 * time.Millisecond
)

// Phase says how far a performance is.
type Phase string

// The phases.
const (
	Idle          Phase = "idle"
	Rolling       Phase = "rolling"
	AwaitingSound Phase = "awaitingSound"
	Reviewing     Phase = "reviewing"
)

// PerformanceCapture turns what an actor does in front of the camera into an animation of the running character, one at a time:
//
//	Idle → Rolling (a countdown at rest, then the performance) → AwaitingSound (if that is kept) → Reviewing → Idle
//
// It is given the camera's readings, and never a picture. Until the actor keeps it, only the Keeper stores it.
type PerformanceCapture struct {
	performer  *pipeline.Performer
	characters *Characters
	now        func() time.Duration // the clock that stamps the camera's samples

	// rolling repeats the phase, for the analysis of frames, which must not wait for the lock while files are written.
	rolling atomic.Bool

	mu      sync.Mutex
	serial  int
	current *performance         // nil while idle
	earlier *performance         // under review when the current one began; it comes back if that one fails
	shown   *character.Animation // the last replay, which may still be playing
	note    Remark
}

type performance struct {
	serial     int
	id         string // among the Keeper's files; empty until that has seen it
	phase      Phase
	owner      Owner
	name, text string
	start      time.Duration    // when the countdown ends
	samples    []emotion.Sample // with times from start; dropped when it ends
	limit      *time.Timer
	faceLost   *time.Timer // is put off by each reading

	movement  *animation.Animation
	withSound bool   // the actor has consented from before the countdown until now
	voice     *Voice // nil until it arrives
	shift     time.Duration
}

// Remark tells the actor how the last step went.
type Remark struct {
	Text   string `json:"text"`
	Failed bool   `json:"failed"`
}

// PerformanceStatus is a snapshot of a PerformanceCapture.
type PerformanceStatus struct {
	Choice
	Phase     Phase   `json:"phase"`
	Serial    int     `json:"serial"` // tells one performance from another
	Owner     Owner   `json:"-"`
	WithSound bool    `json:"withSound"`
	Seconds   float64 `json:"seconds"` // once it has ended
	Shift     float64 `json:"shift"`   // of its sound, in seconds
	Note      Remark  `json:"note"`
}

// NewPerformanceCapture returns an idle one.
func NewPerformanceCapture(performer *pipeline.Performer, characters *Characters, now func() time.Duration) *PerformanceCapture {
	return &PerformanceCapture{performer: performer, characters: characters, now: now}
}

// Status is cheap, so it may be called often.
func (p *PerformanceCapture) Status() PerformanceStatus {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := p.current
	if c == nil {
		return PerformanceStatus{Phase: Idle, Note: p.note}
	}
	status := PerformanceStatus{Phase: c.phase, Serial: c.serial, Owner: c.owner, Choice: Choice{c.name, c.text}, WithSound: c.withSound, Shift: c.shift.Seconds(), Note: p.note}
	if c.movement != nil {
		status.Seconds = c.movement.Seconds
	}
	return status
}

func (p *PerformanceCapture) isAt(phase Phase) bool {
	return p.current != nil && p.current.phase == phase
}

// Capturing reports whether the camera's samples are being collected.
func (p *PerformanceCapture) Capturing() bool { return p.rolling.Load() }

// Elapsed returns how long the actor has performed, which is negative in the countdown, and 0 unless one is rolling.
func (p *PerformanceCapture) Elapsed() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.isAt(Rolling) {
		return 0
	}
	return p.now() - p.current.start
}

// Start begins the countdown. A performance under review is replaced once the new one has succeeded.
func (p *PerformanceCapture) Start(owner Owner, name, text string, withSound bool) error {
	entry, err := character.NewEntry(name, text)
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isAt(Rolling) || p.isAt(AwaitingSound) {
		return errors.New("a performance is under way: wait for it, or cancel it")
	}
	p.serial++
	next := &performance{
		serial: p.serial, phase: Rolling, owner: owner, name: entry.Name, text: entry.Text, withSound: withSound, start: p.now() + countdown,
	}
	next.limit = time.AfterFunc(countdown+MaxPerformance, p.Finish)
	next.faceLost = time.AfterFunc(countdown-restLength+longestGap, func() { p.loseFace(next) })
	p.earlier, p.current, p.note = p.current, next, Remark{}
	p.stopReplay()
	p.rolling.Store(true)
	p.holdLines(true)
	return nil
}

// Observe takes an uncalibrated sample of the camera.
func (p *PerformanceCapture) Observe(s emotion.Sample) {
	if !p.Capturing() {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isAt(Rolling) {
		s.Time -= p.current.start
		p.current.samples = append(p.current.samples, s)
		if s.Face && s.Shapes != nil && s.Time >= -restLength {
			p.current.faceLost.Reset(longestGap)
		}
	}
}

// loseFace ends a performance as soon as nothing can come of it.
func (p *PerformanceCapture) loseFace(c *performance) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current == c && p.isAt(Rolling) {
		p.abandon(nothingRecorded(errFaceLost))
	}
}

func nothingRecorded(cause error) Remark {
	return Remark{Text: "Nothing was recorded, as " + cause.Error() + ".", Failed: true}
}

// Finish ends the performance that is rolling, if one is, and replays it as soon as it is whole.
func (p *PerformanceCapture) Finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.isAt(Rolling) {
		return
	}
	c := p.current
	movement, err := movementOf(c.samples, p.now()-c.start)
	if err != nil {
		p.abandon(nothingRecorded(err))
		return
	}
	p.stopRolling()
	c.movement, c.phase = movement, AwaitingSound
	if !c.withSound {
		p.review()
	}
}

// Cancel gives up a performance that has not come to be reviewed.
func (p *PerformanceCapture) Cancel() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isAt(Rolling) || p.isAt(AwaitingSound) {
		p.abandon(Remark{Text: "Cancelled. Nothing was changed."})
	}
}

// Leave gives up a performance that this owner is in the middle of. One that has ended stays, for any page to keep.
func (p *PerformanceCapture) Leave(owner Owner) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.current == nil || p.current.owner != owner:
	case p.isAt(Rolling):
		p.abandon(Remark{Text: "The performance was given up, as its page was closed or hidden.", Failed: true})
	case p.isAt(AwaitingSound):
		p.current.withSound = false
		p.note = Remark{Text: "The performance has no sound, as its page was closed or hidden before that arrived.", Failed: true}
		p.review()
	}
}

func (p *PerformanceCapture) stopRolling() {
	p.current.limit.Stop()
	p.current.faceLost.Stop()
	p.current.samples = nil
	p.rolling.Store(false)
	p.holdLines(false)
}

func (p *PerformanceCapture) abandon(note Remark) {
	p.stopRolling()
	p.current, p.earlier, p.note = p.earlier, nil, note
}

// holdLines keeps the character silent, so that it does not speak into the actor's microphone.
func (p *PerformanceCapture) holdLines(held bool) {
	p.performer.Schedule(func(s *playback.Schedule) { s.HoldLines(held) })
}
