package character

import (
	"maps"
	"slices"

	"facebridge/blendshape"
)

// blame finds the key at fault, by adding the file's settings to the defaults one at a time.
func (f file) blame(whole error) (key string) {
	part := settingsOf(Default())
	part.Units, part.Poses, part.Rig.Shapes = map[string]blendshape.Mix{}, map[string]blendshape.Mix{}, map[string]shapeRule{}
	type step struct {
		key string
		add func()
	}
	steps := []step{
		{"expressiveness", func() { part.Expressiveness = f.Expressiveness }},
		{"smoothing", func() { part.Smoothing = f.Smoothing }},
		{"blinks", func() { part.Blinks = f.Blinks }},
		{"motion", func() { part.Motion = f.Motion }},
		{"gaze", func() { part.Gaze = f.Gaze }},
	}
	for _, name := range slices.Sorted(maps.Keys(f.Units)) {
		steps = append(steps, step{"units." + name, func() { part.Units[name] = f.Units[name] }})
	}
	for _, name := range slices.Sorted(maps.Keys(f.Poses)) {
		steps = append(steps, step{"poses." + name, func() { part.Poses[name] = f.Poses[name] }})
	}
	steps = append(steps, step{"rig.set", func() { part.Rig.Set = f.Rig.Set }})
	for _, name := range slices.Sorted(maps.Keys(f.Rig.Shapes)) {
		steps = append(steps, step{"rig.shapes." + name, func() { part.Rig.Shapes[name] = f.Rig.Shapes[name] }})
	}
	const patience = 400 // steps; each costs a whole check
	for _, s := range steps[:min(len(steps), patience)] {
		s.add()
		c := Default()
		if err := part.apply(&c); err != nil && err.Error() == whole.Error() {
			return s.key
		}
	}
	return ""
}
