// Package character turns a character file into the options of each part of the pipeline.
package character

import (
	"fmt"

	"facebridge/blendshape"
	"facebridge/controller"
	"facebridge/internal/character/mind"
	"facebridge/internal/face/animation"
	"facebridge/internal/scenario"
	"facebridge/internal/speech/voice"
)

// Character is how a team's reactions are shown.
type Character struct {
	Name         string
	Controller   controller.Options
	Face         blendshape.Options
	Rig          blendshape.RigOptions
	Voice        voice.Choice
	Team         *Team              // nil if it names none
	Scenario     *scenario.Scenario // likewise
	ScenarioName string             // as its file has it
	Stage        Stage
	StyleFile    string     // of the style that it names, or empty
	Company      bool       // whether it glances at companions, and may turn its attention to one
	Mind         *mind.Spec // nil without a mind; copies of a Character share it, so it must not be changed
	// Animations holds all that it can play, by names in lower case. Copies of a Character share it too.
	Animations map[string]*Animation
	MoodPoses  []MoodPose
	Warnings   []string // about the file that it was read from

	assets     assets
	says       []string // the texts of its mind
	events     []string // that its mind knows
	choseVoice bool     // its file has a [voice]
}

// MoodPose is the pose of one of the mind's emotions, at full strength.
type MoodPose struct {
	Emotion string
	Pose    animation.Pose
}

// Default returns the character that is used without a file.
func Default() Character {
	return Character{
		Name: "default", Company: true, Voice: defaultVoice, Stage: Stage{Framing: FrameBust}, Controller: controller.DefaultOptions(), Face: blendshape.DefaultOptions(),
		Rig: blendshape.RigOptions{Shapes: map[string]blendshape.ShapeRule{}}, Animations: builtInGestures,
	}
}

// Check reports the first option that a part would refuse.
func (c Character) Check() error {
	if err := c.Controller.Check(); err != nil {
		return err
	}
	if _, err := blendshape.New(c.Face); err != nil {
		return err
	}
	if _, err := blendshape.NewRig(c.Rig, c.Face); err != nil {
		return fmt.Errorf("rig: %w", err)
	}
	return nil
}
