package acting

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"facebridge/calibration"
	"facebridge/emotion"
	"facebridge/internal/pipeline"
)

const maxReadings = 1000 // of one expression

// ErrNoProfile is returned when a profile is needed and none has been measured or loaded.
var ErrNoProfile = errors.New("there is no profile yet: calibrate first")

// CalibrationMode says how the player's face is calibrated.
type CalibrationMode string

// The modes.
const (
	CalibrationOff     CalibrationMode = "off"
	CalibrationAuto    CalibrationMode = "auto"
	CalibrationProfile CalibrationMode = "profile"
)

// Calibration chooses how the player is calibrated. It also measures a profile, while someone guides the player
// through the expressions.
type Calibration struct {
	perceiver *pipeline.Perceiver

	mu          sync.Mutex
	mode        CalibrationMode
	profile     *calibration.Profile // the last one that was loaded or measured; may be nil
	attempted   []emotion.Label      // the expressions that were shown for that profile; nil if it was loaded
	measurement measurement
	picked      bool // a page has set the mode
	inherited   bool // the profile in use is from an earlier run, and nobody has confirmed it
}

// measurement is a guided calibration that is under way.
type measurement struct {
	owner    Owner
	label    *emotion.Label // the expression that is being shown; nil between two
	readings map[emotion.Label][]emotion.Sample
}

// NewCalibration starts from the calibration that the perceiver has.
func NewCalibration(p *pipeline.Perceiver) *Calibration {
	c := &Calibration{perceiver: p, mode: CalibrationOff}
	switch initial := p.Calibrator().(type) {
	case *calibration.Auto:
		c.mode = CalibrationAuto
	case *calibration.Profile:
		c.mode = CalibrationProfile
		c.profile = initial
	}
	return c
}

// Status returns the mode, and the profile if there is one, in use or not.
func (c *Calibration) Status() (CalibrationMode, *calibration.Profile) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.mode, c.profile
}

// Attempted returns the expressions that the player showed for the profile, legibly or not. The caller must not change them.
func (c *Calibration) Attempted() []emotion.Label {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.attempted
}

// InUse returns the profile that calibrates the player, or nil if none does.
func (c *Calibration) InUse() *calibration.Profile {
	mode, profile := c.Status()
	if mode != CalibrationProfile {
		return nil
	}
	return profile
}

// IsInherited reports whether the player is calibrated with a profile from an earlier run, which may be another person's.
func (c *Calibration) IsInherited() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inherited
}

// SetMode changes how the player is calibrated.
func (c *Calibration) SetMode(mode CalibrationMode) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.setMode(mode)
}

func (c *Calibration) setMode(mode CalibrationMode) error {
	switch mode {
	case CalibrationOff:
		c.perceiver.SetCalibrator(nil)
	case CalibrationAuto:
		c.perceiver.SetCalibrator(&calibration.Auto{})
	case CalibrationProfile:
		if c.profile == nil {
			return ErrNoProfile
		}
		c.perceiver.SetCalibrator(c.profile)
	default:
		return fmt.Errorf("the calibration %.40q is unknown", mode)
	}
	c.mode, c.picked, c.inherited = mode, true, false
	return nil
}

// Observe takes an uncalibrated sample of the camera.
func (c *Calibration) Observe(s emotion.Sample) {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := &c.measurement
	if m.label != nil && s.Face && len(m.readings[*m.label]) < maxReadings {
		m.readings[*m.label] = append(m.readings[*m.label], s)
	}
}

// Measuring reports whether a measurement is under way.
func (c *Calibration) Measuring() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.measurement.readings != nil
}

// Measure counts the samples from now on as the given expression. Neutral comes first, and starts a new measurement.
func (c *Calibration) Measure(owner Owner, label emotion.Label) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.measurement.readings == nil || c.measurement.owner != owner || label == emotion.Neutral {
		c.measurement = measurement{owner: owner, readings: map[emotion.Label][]emotion.Sample{}}
	}
	c.measurement.label = &label
}

// Pause stops counting samples, while the player gets ready for the next expression.
func (c *Calibration) Pause(owner Owner) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.measurement.owner == owner {
		c.measurement.label = nil
	}
}

// Skip forgets the expression that is being measured.
func (c *Calibration) Skip() {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := &c.measurement
	if m.label != nil {
		delete(m.readings, *m.label)
	}
	m.label = nil
}

// Finish fits a profile to the measurement, and puts it in use.
func (c *Calibration) Finish() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	profile, err := calibration.FitSamples(c.measurement.readings)
	attempted := slices.Sorted(maps.Keys(c.measurement.readings))
	c.measurement = measurement{}
	if err != nil {
		return err
	}
	c.profile = &profile
	c.attempted = attempted
	return c.setMode(CalibrationProfile)
}

// Leave drops the measurement if it is this owner's.
func (c *Calibration) Leave(owner Owner) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.measurement.owner == owner {
		c.measurement = measurement{}
	}
}
