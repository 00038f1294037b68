package mind

import "facebridge/emotion"

// topic is something that the mind can forget.
type topic int

const (
	topicMood topic = iota
	topicFacts
	topicExpectations
	topicTrust
	topicGoals
	topicPlan
	topicLearning
)

var (
	topicNames     = []string{"mood", "facts", "expectations", "trust", "goals", "plan", "learning"}
	allButLearning = []topic{topicMood, topicFacts, topicExpectations, topicTrust, topicGoals, topicPlan}
)

// readTopics reads the key forget.
func readTopics(r *specReader, names *[]string) (topics []topic) {
	if names == nil {
		return allButLearning
	}
	for _, name := range *names {
		topics = append(topics, topic(r.choice("forget", name, topicNames...)))
	}
	return topics
}

func (m *Mind) forget(topics []topic) {
	for _, t := range topics {
		switch t {
		case topicMood:
			m.mood.forget()
		case topicFacts:
			m.memory.forget()
			m.events.forgetCounts()
		case topicExpectations:
			m.expectations.forget()
			m.norms.forget()
		case topicTrust:
			m.trust.forget()
		case topicGoals:
			m.goals.forget()
		case topicPlan:
			m.planner.forget()
		case topicLearning:
			m.learner.forget()
		}
	}
}

// watchPlayer follows who comes and goes, and what their face shows.
func (m *Mind) watchPlayer(seen Player) {
	visit := &m.player.visit
	if seen.Passing {
		seen = Player{Scripted: seen.Scripted, Signals: emotion.Signals{Faces: seen.Signals.Faces}}
	}
	if seen.Scripted != visit.scripted {
		m.changeInput()
		visit.scripted = seen.Scripted
	}
	if seen.Present && visit.standingIn {
		visit.adopt(seen)
	}
	if seen.Present && visit.present && seen.Number != visit.number {
		m.dismissPlayer()
	}
	if seen.Present && !visit.present {
		if m.player.isStranger(seen) {
			m.forget(m.forgets)
		}
		m.player.arrive(seen)
	}
	m.player.watch(seen)
}

// dismissPlayer appraises the player's leaving at once and ahead of the queue,
// so that what it stirs up is forgotten with them, and the queued events go to the next one.
func (m *Mind) dismissPlayer() {
	restore := m.events.setAside()
	m.player.leave()
	m.events.appraiseQueue(m.focus)
	m.cues.markParting()
	restore()
}

// NewPlayer is for a change of input. The present player leaves, and whoever is seen next is a
// stranger, even with the same number. After a scripted player, only what was learned is left.
func (m *Mind) NewPlayer() {
	m.events.appraiseQueue(m.focus) // what was heard until now belongs to the one who leaves
	m.changeInput()
}

// StandIn is for a change to a scripted input that goes on with the scene, as the sliders do. Its face takes the
// place of the last player's, and nothing is forgotten until it ends.
func (m *Mind) StandIn() {
	m.learner.dropTrial()
	m.player.visit.scripted = true
	m.player.visit.standingIn = true
}

func (m *Mind) changeInput() {
	// The trial's outcome would be judged by another face than the one that it was meant for.
	m.learner.dropTrial()
	m.dismissPlayer()
	visit := &m.player.visit
	visit.inputChanged = true
	visit.standingIn = false
	if visit.scripted {
		m.forgetScriptedPlayer()
		visit.scripted = false
		visit.hadPlayer = visit.hadReal
	}
}

// forgetScriptedPlayer leaves the mind as it was built, but for what it has learned.
func (m *Mind) forgetScriptedPlayer() {
	m.forget(allButLearning)
	m.learner.dropTrial()
	m.cues.clear()
	m.rules.forget()
	m.decisions.forget()
	m.focus.forget()
}

// Reset starts afresh, as show control asks. What was learned stays, unless a new player would wipe it too.
func (m *Mind) Reset() {
	m.forget(m.forgets)
	m.forget(allButLearning)
	m.events.clearQueue()
	m.cues.clear()
}
