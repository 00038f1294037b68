package mind

import (
	"math"
	"slices"
	"strings"
)

const (
	maxQueue = 1024 // how many events one tick appraises
	maxValue = 1e30 // of an event's strength or a fact, so that it fits the wire's float32
)

// event is a kind of thing that can happen, with the appraisers that listen for it.
type event struct {
	name         string
	key          string // where the file first names it
	internal     bool   // the mind raises it itself
	raisedByRule bool

	attentive []func() // listeners that miss a weak event while the character is withdrawn
	listeners []func() // and those that never do

	raises    []*event // what it can lead to within one tick
	raisesKey string   // where in the file that is written

	last  float64 // when it last happened
	count int
}

// listen calls hear at every occurrence.
func (e *event) listen(hear func()) { e.listeners = append(e.listeners, hear) }

// listenIfNoticed calls hear at every occurrence that is strong enough for the character's focus.
func (e *event) listenIfNoticed(hear func()) { e.attentive = append(e.attentive, hear) }

// mayRaise notes that the event can raise another at once, so that a cycle is refused at load.
func (e *event) mayRaise(key string, other *event) {
	e.raises = append(e.raises, other)
	e.raisesKey = key
}

// occurrence is an event that has happened.
type occurrence struct {
	event *event
	value float64 // its strength
	agent string  // who caused it; may be empty
}

// noOccurrence is in hand while a condition or a deadline acts. Its strength scales nothing.
var noOccurrence = occurrence{value: 1}

// events knows every kind of event, queues those that happen, and hands them to their listeners.
type events struct {
	clock   *clock
	reasons *reasonLog
	isFact  func(name string) bool

	byName   map[string]*event
	queue    []occurrence
	current  occurrence // the one that is being appraised
	dropped  uint64
	happened []string // in this tick, of those that the mind raises
}

func newEvents(clock *clock, reasons *reasonLog, isFact func(name string) bool) *events {
	return &events{clock: clock, reasons: reasons, isFact: isFact, byName: map[string]*event{}, current: noOccurrence}
}

func normalize(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// declare returns the event of a name. An event is known once any part has named it.
func (es *events) declare(r *specReader, key, name string) *event {
	name = r.name(key, name)
	if es.isFact(name) {
		r.fail(key, "%s is a fact: an event needs another name", name)
	}
	if es.byName[name] == nil {
		es.byName[name] = &event{name: name, key: key}
	}
	return es.byName[name]
}

// declareInternal is declare for an event that the mind raises itself.
func (es *events) declareInternal(r *specReader, key, name string) *event {
	e := es.declare(r, key, name)
	e.internal = true
	return e
}

// declareSignal is declareInternal for an event that older character files did not know.
// Such a file may have a fact of that name, which then keeps it, and the event goes unheard.
func (es *events) declareSignal(r *specReader, name string) *event {
	if es.isFact(name) {
		return &event{name: name, internal: true}
	}
	return es.declareInternal(r, "", name)
}

// unknownPlayerEvents warns of each event that is named as the camera's are, and that nothing raises.
// It is no fault, because a game may send such an event; listing it in events says so.
func (es *events) unknownPlayerEvents(r *specReader, listed []string) (warnings []string) {
	var known, unknown []string
	for name, e := range sorted(es.byName) {
		switch {
		case !strings.HasPrefix(name, thePlayer+"_"):
		case e.internal:
			known = append(known, name)
		case !e.raisedByRule && !slices.ContainsFunc(listed, func(other string) bool { return strings.EqualFold(other, name) }):
			unknown = append(unknown, name)
		}
	}
	for _, name := range unknown {
		warnings = append(warnings, r.source.Errorf("mind."+es.byName[name].key,
			"the camera never raises %s: if your game sends it, list it in the events of [mind]; the camera's events are %s",
			name, strings.Join(known, ", ")).Error())
	}
	return warnings
}

func (es *events) refuseCycles(r *specReader) {
	var all []*event
	for _, e := range sorted(es.byName) {
		all = append(all, e)
	}
	if cycle := findCycle(all, func(e *event) []*event { return e.raises }); cycle != nil {
		r.fail(cycle[0].raisesKey, "events raise one another in a cycle: %s", formatPath(cycle, func(e *event) string { return e.name }))
	}
}

func (es *events) raise(e *event, value float64, agent string) {
	if len(es.queue) == maxQueue {
		es.dropped++
		return
	}
	es.queue = append(es.queue, occurrence{e, value, agent})
}

// appraiseQueue hands each queued event to its listeners, and then those that they raise.
func (es *events) appraiseQueue(focus *focus) {
	for i := 0; i < len(es.queue); i++ { //nolint:intrange // the queue grows
		es.appraise(es.queue[i], focus)
	}
	es.clearQueue()
	es.current = noOccurrence
	es.reasons.event = ""
}

func (es *events) appraise(o occurrence, focus *focus) {
	e := o.event
	es.current = o
	es.reasons.event = e.name
	if e.internal || focus.notices(math.Abs(o.value)) {
		for _, hear := range e.attentive {
			hear()
		}
	} else if e.attentive != nil {
		es.reasons.add("too small to notice in "+focus.String()+" focus", "", 0)
	}
	for _, hear := range e.listeners {
		hear()
	}
	// It is counted afterwards, so that since() in a listener is the time from the one before.
	e.last = es.clock.now
	e.count++
	if (e.internal || e.raisedByRule) && o.value != 0 {
		es.happened = append(es.happened, e.name)
	}
}

// setAside empties the queue, and returns a function that puts its events back.
func (es *events) setAside() (restore func()) {
	waiting := es.queue
	es.queue = nil
	return func() { es.queue = append(es.queue, waiting...) }
}

func (es *events) clearQueue() { es.queue = es.queue[:0] }

func (es *events) forgetCounts() {
	for _, e := range es.byName {
		e.count = 0
	}
}

// external returns the names of the events that the mind does not raise itself.
func (es *events) external() (names []string) {
	for name, e := range sorted(es.byName) {
		if !e.internal {
			names = append(names, name)
		}
	}
	return names
}

// getter serves since("name") and times("name") in expressions.
func (es *events) getter(group, name string) (any, error) {
	e, err := lookUp("event", name, es.byName)
	if err != nil {
		return nil, err
	}
	if group == "since" {
		return func() float64 { return es.clock.since(e.count > 0, e.last) }, nil
	}
	return func() float64 { return float64(e.count) }, nil
}
