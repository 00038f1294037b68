package studio

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"facebridge/emotion"
	"facebridge/internal/acting"
	"facebridge/internal/pipeline"
)

// commands returns what a page may ask for, by name. A page sends {"do": name, "args": [...]}, with a value for each of
// the function's parameters but those that stand for the page itself: an acting.Owner, and a context that ends when it leaves.
// An error is shown to the user. To add a command, list it here and run make generate, which gives the page its type.
func (p *page) commands() map[string]any {
	h := p.hub
	return map[string]any{
		"preview": p.wantsPreview.Store,
		"catchUp": p.tellCaughtUp,
		"event":   h.sendEvent,
		"play":    h.play,

		"speak":   h.speak,
		"hush":    func() { h.station.Handle(pipeline.Hush{}) },
		"slider":  h.sliders.Move,
		"standIn": h.sliders.StandIn,
		"hold":    h.hold.Set,
		"release": h.hold.Release,

		"switchCharacter": h.about.Characters.Switch,
		"openCharacter":   h.about.Characters.Open,
		"tune":            h.about.Characters.Tune,
		"resetPose":       h.about.Characters.ResetPose,
		"undo":            h.about.Characters.Undo,
		"keepTeam":        func() error { return h.team.GiveTo(h.about.Characters) },
		"useBundledHead":  h.about.Characters.UseBundledHead,
		"resetCharacter":  h.about.Characters.Reset,

		"addNode":      h.about.Characters.AddNode,
		"setLine":      h.about.Characters.SetLine,
		"removeNode":   h.about.Characters.RemoveNode,
		"setAnswer":    h.about.Characters.SetAnswer,
		"removeAnswer": h.about.Characters.RemoveAnswer,
		"startAt":      h.startAt,
		"act":          h.sliders.Do,
		"hear":         h.hear,

		"measure":           h.calibration.Measure,
		"pauseMeasuring":    h.calibration.Pause,
		"skipExpression":    h.calibration.Skip,
		"finishCalibration": h.calibration.Finish,
		"calibrationMode":   h.calibration.SetMode,

		"perform":            h.perform,
		"finishPerformance":  h.performance.Finish,
		"cancelPerformance":  h.performance.Cancel,
		"withdrawSound":      h.performance.WithdrawSound,
		"shiftSound":         h.performance.ShiftSound,
		"replayPerformance":  h.performance.Replay,
		"discardPerformance": h.performance.Discard,
		"keepPerformance":    h.performance.Keep,

		"createSession":   h.jobs.CreateSession,
		"openSession":     h.jobs.OpenSession,
		"closeSession":    h.jobs.CloseSession,
		"deleteSession":   h.jobs.DeleteSession,
		"dismissLost":     h.jobs.DismissLost,
		"stopJob":         h.jobs.Stop,
		"selectShot":      h.jobs.SelectShot,
		"keepVideo":       h.jobs.SetKeepVideo,
		"take":            h.jobs.StartTake,
		"replay":          h.jobs.StartReplay,
		"useTake":         h.jobs.UseTake,
		"deleteTake":      h.jobs.DeleteTake,
		"deleteTakeVideo": h.jobs.DeleteTakeVideo,
		"clip":            h.jobs.StartClip,
		"deleteClip":      h.jobs.DeleteClip,
		"useLiveProfile":  h.jobs.UseLiveProfile,
		"useProfile":      h.jobs.UseProfile,
		"train":           h.jobs.StartTraining,
		"judgeTeams":      h.jobs.JudgeTeams,
		"useTeam":         h.jobs.UseTeam,
		"useStartTeam":    h.jobs.UseStartTeam,
		"followScene":     h.jobs.FollowScene,
	}
}

// command is a page's call of one of the commands.
type command struct {
	Do   string
	Args []json.RawMessage
}

// handle carries out one command.
func (p *page) handle(c command) error {
	function := reflect.ValueOf(p.commands()[c.Do])
	if !function.IsValid() {
		return fmt.Errorf("the command %.40q is unknown: reload the page", c.Do)
	}
	args, err := p.arguments(function.Type(), c.Args)
	if err != nil {
		return fmt.Errorf("the command %s is malformed (%w): reload the page", c.Do, err)
	}
	if results := function.Call(args); len(results) > 0 && !results[0].IsNil() {
		return results[0].Interface().(error)
	}
	return nil
}

func (p *page) arguments(function reflect.Type, sent []json.RawMessage) (args []reflect.Value, err error) {
	for i := range function.NumIn() {
		arg := reflect.New(function.In(i))
		switch target := arg.Interface().(type) {
		case *acting.Owner:
			*target = p.id
		case *context.Context:
			*target = p.ctx
		default:
			if len(sent) == 0 {
				return nil, errors.New("a value is missing")
			}
			if err := json.Unmarshal(sent[0], target); err != nil {
				return nil, err
			}
			if label, ok := target.(*emotion.Label); ok && (*label < 0 || *label >= emotion.Count) {
				return nil, errors.New("there is no such emotion")
			}
			sent = sent[1:]
		}
		args = append(args, arg.Elem())
	}
	return args, nil
}
