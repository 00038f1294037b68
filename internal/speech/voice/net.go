package voice

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"

	"facebridge/internal/onnx"
)

const (
	// noiseLength is enough for 35 seconds of sound, which no sentence reaches.
	noiseLength = 192 * 3072
	// With half of the noise that a voice asks for, it slurs fewer words.
	noiseShare = 0.5
	// The decoder's memory grows with the sound that it makes at once, by 25 MB a second. So it is given a third of a
	// second's steps, and a margin to either side, beyond which a step has no audible effect.
	chunkSteps, marginSteps = 256, 12
	maxThreads              = 3
)

var errOtherNet = errors.New("it is not built as Piper's voices are")

// net is a voice's network (VITS), in two halves. The encoder makes a vector for each step of 32 samples, and the decoder makes sound of those.
// The cut lies after the first layers of VITS's own decoder: they look so far ahead and back that margins would cost a third more time.
type net struct {
	encoder, decoder *onnx.Session
	steps            string // the name of those vectors
	noise            []float32
	threads          int
}

func openNet(file []byte) (n *net, err error) {
	parts, err := onnx.OpenParts(file)
	if err != nil {
		return nil, err
	}
	steps, _, hasDecoder := parts.Find("ConvTranspose", "dec.ups.1.weight")
	_, lengths, hasLengths := parts.Find("Ceil", "") // It rounds each id's length.
	if !hasDecoder || !hasLengths {
		return nil, errOtherNet
	}
	parts.TakeNoiseFrom("noise")
	encoder, decoder := parts.Cut("", steps, lengths), parts.Cut(steps, "output")
	debug.FreeOSMemory() // the file

	n = &net{steps: steps, noise: make([]float32, noiseLength), threads: min(runtime.GOMAXPROCS(0), maxThreads)}
	n.encoder, err = onnx.NewSession(encoder, n.threads)
	if err != nil {
		return nil, err
	}
	n.decoder, err = onnx.NewSession(decoder, 1)
	if err != nil {
		n.encoder.Close()
		return nil, err
	}
	// The noise is always the same, so a text always sounds the same.
	random := rand.New(rand.NewPCG(1, 1))
	for i := range n.noise {
		n.noise[i] = float32(noiseShare * random.NormFloat64())
	}
	return n, nil
}

func (n *net) close() {
	n.encoder.Close()
	n.decoder.Close()
}

var firstSpeaker = onnx.Tensor{Shape: []int64{1}, Ints: []int64{0}}

// encode returns the steps, and each id's length in a unit of the net's. The scales are those of the noise, the lengths and their noise.
func (n *net) encode(ids []int64, scales ...float32) (steps onnx.Tensor, lengths []float32, err error) {
	encoded, err := n.encoder.Run(map[string]onnx.Tensor{
		"input":         {Shape: []int64{1, int64(len(ids))}, Ints: ids},
		"input_lengths": {Shape: []int64{1}, Ints: []int64{int64(len(ids))}},
		"scales":        {Shape: []int64{int64(len(scales))}, Floats: scales},
		"noise":         {Shape: []int64{noiseLength}, Floats: n.noise},
		"sid":           firstSpeaker,
	})
	if err != nil {
		return steps, nil, err
	}
	steps, lengths = encoded[0], encoded[1].Floats
	if len(steps.Shape) != 3 || len(steps.Floats) == 0 || len(lengths) != len(ids) {
		return steps, nil, errOtherNet
	}
	return steps, lengths, nil
}

// decodeInChunks makes an even number of them. That keeps two cores busy to the end, and gives the same sound on any number of cores.
func (n *net) decodeInChunks(steps onnx.Tensor) ([]float32, error) {
	count := int(steps.Shape[2])
	chunks := make([][]float32, 2*(1+count/(2*chunkSteps)))
	var decoding errgroup.Group
	decoding.SetLimit(n.threads)
	for i := range chunks {
		decoding.Go(func() (err error) {
			chunks[i], err = n.decode(steps, i*count/len(chunks), (i+1)*count/len(chunks))
			return err
		})
	}
	err := decoding.Wait()
	return slices.Concat(chunks...), err
}

// decode returns the sound from one step up to another.
func (n *net) decode(steps onnx.Tensor, from, to int) ([]float32, error) {
	count := int(steps.Shape[2])
	first, end := max(from-marginSteps, 0), min(to+marginSteps, count)
	chunk := onnx.Tensor{Shape: []int64{1, steps.Shape[1], int64(end - first)}}
	for channel := range slices.Chunk(steps.Floats, count) {
		chunk.Floats = append(chunk.Floats, channel[first:end]...)
	}
	decoded, err := n.decoder.Run(map[string]onnx.Tensor{n.steps: chunk, "sid": firstSpeaker})
	if err != nil {
		return nil, err
	}
	samples := decoded[0].Floats
	perStep := len(samples) / (end - first)
	return samples[(from-first)*perStep : (to-first)*perStep], nil
}
