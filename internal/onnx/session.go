package onnx

import (
	"errors"
	"slices"

	runtime "github.com/yalue/onnxruntime_go"
)

// Session is a large model whose inputs differ in length from run to run. It is safe for concurrent use.
type Session struct {
	session *runtime.DynamicAdvancedSession
	inputs  []string
	outputs int
}

// Tensor is an input or an output of a Session. It has either floats or integers.
type Tensor struct {
	Shape  []int64
	Floats []float32
	Ints   []int64
}

// NewSession loads a model, which will run on so many threads. Its outputs must be floats.
func NewSession(part Part, threads int) (*Session, error) {
	options, err := runtime.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer options.Destroy()
	err = errors.Join(options.SetIntraOpNumThreads(threads), options.SetMemPattern(false),
		options.AddSessionConfigEntry("session.force_spinning_stop", "1"))
	if err != nil {
		return nil, err
	}
	session, err := runtime.NewDynamicAdvancedSessionWithONNXData(part.File, part.Inputs, part.Outputs, options)
	if err != nil {
		return nil, oneLine(err)
	}
	releaseFreedMemory() // that of the file as it was parsed
	return &Session{session, part.Inputs, len(part.Outputs)}, nil
}

// Run takes inputs by name, of which it uses those that it needs. It returns each output.
func (s *Session) Run(named map[string]Tensor) (results []Tensor, err error) {
	inputs := s.inputs
	values := make([]runtime.Value, len(inputs)+s.outputs)
	defer func() {
		for _, value := range values {
			if value != nil {
				_ = value.Destroy()
			}
		}
	}()
	for i, name := range inputs {
		input := named[name]
		var value runtime.Value
		if input.Ints != nil {
			value, err = runtime.NewTensor(input.Shape, input.Ints)
		} else {
			value, err = runtime.NewTensor(input.Shape, input.Floats)
		}
		if err != nil {
			return nil, err
		}
		values[i] = value
	}
	if err := s.session.Run(values[:len(inputs)], values[len(inputs):]); err != nil {
		return nil, oneLine(err)
	}
	for _, value := range values[len(inputs):] {
		floats, ok := value.(*runtime.Tensor[float32])
		if !ok {
			return nil, errors.New("an output does not hold floats")
		}
		results = append(results, Tensor{Shape: floats.GetShape(), Floats: slices.Clone(floats.GetData())})
	}
	return results, nil
}

// Close frees the model.
func (s *Session) Close() { _ = s.session.Destroy() }
