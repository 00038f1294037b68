package voice

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"facebridge/internal/files/userfile"
	"facebridge/internal/onnx"
	"facebridge/internal/speech/lipsync"
	"facebridge/internal/speech/sound"
	"facebridge/models"
)

const (
	maxModelBytes, maxConfigBytes = 200 << 20, 1 << 20
	// A voice has learned from sentences of up to about so many symbols, which last 15 seconds.
	maxSymbolsAtOnce = 260
)

// config is a voice's .onnx.json.
type config struct {
	Audio struct {
		Rate int `json:"sample_rate"`
	}
	Espeak   struct{ Voice string }
	Language struct {
		Code string
		Name string `json:"name_native"`
	}
	Inference struct {
		Noise       float32 `json:"noise_scale"`
		Length      float32 `json:"length_scale"`
		LengthNoise float32 `json:"noise_w"`
	}
	PhonemeType string             `json:"phoneme_type"`
	IDs         map[string][]int64 `json:"phoneme_id_map"`
}

// The language's name is an argument of espeak-ng, and so must be neither an option nor a path.
var validLanguage = regexp.MustCompile(`^\w[\w-]*$`)

func readConfig(files fs.FS, modelFile string) (c config, err error) {
	path := modelFile + ConfigEnding
	text, err := userfile.ReadText(files, path, maxConfigBytes)
	if err != nil {
		return c, err
	}
	if json.Unmarshal(text, &c) != nil || c.Audio.Rate < 8000 || c.Audio.Rate > 48_000 || len(c.IDs[padding]) == 0 {
		return c, fmt.Errorf("%s does not hold the settings of a Piper voice: copy it again", path)
	}
	if cmp.Or(c.PhonemeType, "espeak") != "espeak" || !validLanguage.MatchString(c.Espeak.Voice) {
		return c, fmt.Errorf("%s is a voice that does not take espeak-ng's phonemes: choose another", modelFile)
	}
	return c, nil
}

// CheckFile reports what is wrong with a voice's files, as far as that shows without loading it.
func CheckFile(files fs.FS, modelFile string) error {
	if _, err := userfile.Size(files, modelFile); err != nil {
		return err
	}
	_, err := readConfig(files, modelFile)
	return err
}

// model is a loaded voice.
type model struct {
	config
	*net
}

func load(c Choice) (*model, error) {
	c, err := c.locate()
	if err != nil {
		return nil, err
	}
	m := &model{}
	m.config, err = readConfig(c.Files, c.File)
	if err != nil {
		return nil, err
	}
	home, err := models.Home()
	if err == nil {
		err = onnx.StartRuntime(models.RuntimeLibrary(home))
	}
	if err != nil {
		return nil, err
	}
	defer debug.FreeOSMemory()
	file, err := userfile.Read(c.Files, c.File, maxModelBytes)
	if err != nil {
		return nil, err
	}
	m.net, err = openNet(file)
	if err != nil {
		return nil, fmt.Errorf("the voice %s cannot be used: %w", c.File, err)
	}
	return m, nil
}

// read returns one sentence as it is spoken. A sentence with nothing to pronounce is a moment of silence.
func (m *model) read(sentence string, speed float64) (lipsync.Reading, error) {
	reading := lipsync.Reading{Sound: &sound.Sound{Rate: m.Audio.Rate}}
	symbols, err := phonemesOf(sentence, m.Espeak.Voice)
	if err != nil {
		return reading, err
	}
	symbols = slices.DeleteFunc(symbols, func(symbol rune) bool { return len(m.IDs[string(symbol)]) == 0 })
	for _, piece := range pieces(string(symbols), maxSymbolsAtOnce) {
		spoken, err := m.speak(piece, speed)
		if err != nil {
			return reading, err
		}
		reading.Append(spoken)
	}
	if len(reading.Sound.Samples) == 0 {
		reading.Sound.Samples = make([]float32, m.Audio.Rate/10)
	}
	normalise(reading.Sound.Samples)
	return reading, nil
}

// The net takes these symbols around and between the phonemes.
const beginning, padding, ending = "^", "_", "$"

func (m *model) speak(phonemes string, speed float64) (lipsync.Reading, error) {
	symbols := strings.Split(beginning+phonemes+ending, "")
	var ids []int64
	for _, symbol := range symbols {
		if len(m.IDs[symbol]) == 0 {
			return lipsync.Reading{}, fmt.Errorf("the voice's settings lack the symbol %s", symbol)
		}
		ids = append(ids, m.IDs[symbol][0], m.IDs[padding][0])
	}
	steps, lengths, err := m.encode(ids[:len(ids)-1], m.Inference.Noise, cmp.Or(m.Inference.Length, 1)/float32(speed), m.Inference.LengthNoise)
	if err != nil {
		return lipsync.Reading{}, err
	}
	samples, err := m.decodeInChunks(steps)
	if err != nil {
		return lipsync.Reading{}, err
	}
	return lipsync.NewReading(&sound.Sound{Rate: m.Audio.Rate, Samples: samples}, []rune(beginning+phonemes+ending), lengths), nil
}

// normalise makes every sentence equally loud.
func normalise(samples []float32) {
	const peak, leastPeak = 0.9, 0.05
	gain := peak / max(slices.Max(samples), -slices.Min(samples), leastPeak)
	for i := range samples {
		samples[i] *= gain
	}
}
