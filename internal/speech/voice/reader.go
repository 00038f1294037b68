package voice

import (
	"fmt"
	"slices"
	"sync"

	"facebridge/internal/speech/lipsync"
	"facebridge/internal/speech/sound"
)

// cacheSeconds bounds the speech that is kept. A minute takes about 7 MB.
const cacheSeconds = 180

// Request is one sentence to read aloud, or a whole recording with its text, to find the mouth for.
type Request struct {
	Text      string
	Recording *sound.Sound
}

// Reader makes speech on a goroutine of its own, and keeps what it has made. It is safe for concurrent use.
// A nil Reader has no voice.
type Reader struct {
	warn func(error)

	mu      sync.Mutex
	changed *sync.Cond
	choice  Choice
	fault   error // why the choice cannot speak
	warned  bool
	patient bool

	wanted   []Request // now, the most urgent first
	upcoming []Request // to be made when there is nothing else to do
	made     map[Request]*lipsync.Speech
	byUse    []Request // what is in made, the one that was used longest ago first
	seconds  float64   // that it lasts together
	working  bool

	// Only the goroutine that is working uses these.
	model       *model
	modelChoice string
}

// NewReader returns a reader without a voice. It calls warn once for each voice that is needed and cannot speak.
func NewReader(warn func(error)) *Reader {
	r := &Reader{warn: warn, choice: Choice{Name: None}, made: map[Request]*lipsync.Speech{}}
	r.changed = sync.NewCond(&r.mu)
	return r
}

// WaitForEach makes Get wait for its speech, and has nothing made ahead. The result then does not depend on the machine's speed.
func (r *Reader) WaitForEach() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.patient = true
}

// Use changes the voice, and names what will be asked for sooner or later.
func (r *Reader) Use(choice Choice, upcoming []Request) {
	if r == nil {
		return
	}
	missing := choice.Missing()
	r.mu.Lock()
	defer r.mu.Unlock()
	if choice.key() != r.choice.key() || r.fault != nil {
		r.warned = r.warned && choice.key() == r.choice.key()
		r.choice, r.fault = choice, missing
		r.made, r.byUse, r.seconds = map[Request]*lipsync.Speech{}, nil, 0
	}
	r.upcoming = nil
	if slices.ContainsFunc(upcoming, func(request Request) bool { return request.Recording == nil }) {
		r.warnOnce()
	}
	if !r.patient {
		r.upcoming = slices.Clone(upcoming)
		r.startWork()
	}
}

func (r *Reader) warnOnce() {
	if r.fault != nil && !r.warned {
		r.warned = true
		r.warn(fmt.Errorf("texts are mouthed in silence, as %w", r.fault))
	}
}

func (r *Reader) speaks() bool { return r.choice.Name != None && r.fault == nil }

// Speaks reports whether there is a voice.
func (r *Reader) Speaks() bool {
	if r == nil {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.speaks()
}

// Fault says why the chosen voice cannot speak, or returns nil.
func (r *Reader) Fault() error {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.fault
}

// Want says what is needed next, in place of what it was last told.
func (r *Reader) Want(requests []Request) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.wanted = append(r.wanted[:0], requests...)
	r.startWork()
}

// Get returns nil while a request that is wanted has not been made. Without a voice, it mouths the text in silence.
func (r *Reader) Get(request Request) *lipsync.Speech {
	if r == nil {
		return unvoiced(request)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.patient && r.speaks() && r.made[request] == nil {
		r.wanted = append(r.wanted[:0], request)
		r.startWork()
		r.changed.Wait()
	}
	if !r.speaks() {
		r.warnOnce()
		return unvoiced(request)
	}
	if i := slices.Index(r.byUse, request); i >= 0 {
		r.byUse = append(slices.Delete(r.byUse, i, i+1), request)
	}
	return r.made[request]
}

func unvoiced(request Request) *lipsync.Speech {
	if request.Recording != nil {
		return &lipsync.Speech{Sound: request.Recording, Mouth: lipsync.FromSound(request.Recording)}
	}
	return &lipsync.Speech{Mouth: lipsync.FromText(request.Text)}
}

// next returns what is to be made now.
func (r *Reader) next() (Request, bool) {
	isMade := func(request Request) bool { return r.made[request] != nil }
	r.wanted, r.upcoming = slices.DeleteFunc(r.wanted, isMade), slices.DeleteFunc(r.upcoming, isMade)
	switch {
	case !r.speaks():
	case len(r.wanted) > 0:
		return r.wanted[0], true
	case len(r.upcoming) > 0 && r.seconds < cacheSeconds*0.8:
		return r.upcoming[0], true
	}
	return Request{}, false
}

func (r *Reader) startWork() {
	if _, due := r.next(); due && !r.working {
		r.working = true
		go r.work()
	}
}

func (r *Reader) work() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for request, due := r.next(); due; request, due = r.next() {
		choice := r.choice
		r.mu.Unlock()
		speech, err := r.make(request, choice)
		r.mu.Lock()
		switch {
		case choice.key() != r.choice.key():
		case err != nil && r.model == nil:
			r.fault = err
			r.warnOnce()
		case err != nil: // One sentence that fails must not silence an installation for good.
			r.warn(fmt.Errorf("a sentence is mouthed in silence: %w", err))
			r.keep(request, unvoiced(request))
		default:
			r.keep(request, speech)
		}
		r.changed.Broadcast()
	}
	r.working = false
}

func (r *Reader) keep(request Request, speech *lipsync.Speech) {
	r.made[request], r.byUse, r.seconds = speech, append(r.byUse, request), r.seconds+speech.Mouth.Seconds
	for r.seconds > cacheSeconds && len(r.byUse) > 1 {
		r.seconds -= r.made[r.byUse[0]].Mouth.Seconds
		delete(r.made, r.byUse[0])
		r.byUse = slices.Delete(r.byUse, 0, 1)
	}
}

func (r *Reader) make(request Request, choice Choice) (*lipsync.Speech, error) {
	if err := r.loadModel(choice); err != nil {
		return nil, err
	}
	if request.Recording == nil {
		reading, err := r.model.read(request.Text, choice.Speed)
		if err != nil {
			return nil, err
		}
		return reading.Speech(), nil
	}
	var whole lipsync.Reading
	for _, sentence := range Sentences(request.Text) {
		reading, err := r.model.read(sentence, 1)
		if err != nil {
			return nil, err
		}
		whole.Append(reading)
	}
	if aligned, matches := whole.AlignTo(request.Recording); matches {
		return aligned.Speech(), nil
	}
	return unvoiced(request), nil
}

func (r *Reader) loadModel(choice Choice) (err error) {
	choice.Speed = 0
	if r.model != nil && r.modelChoice == choice.key() {
		return nil
	}
	if r.model != nil {
		r.model.close()
	}
	r.modelChoice = choice.key()
	r.model, err = load(choice)
	return err
}
