package onnx

import (
	"bytes"
	"errors"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

// The numbers of fields in onnx.proto.
const (
	modelGraph, modelOpsets                 = 7, 8
	graphNodes, graphConstants, graphInputs = 1, 5, 11
	tensorName                              = 8
)

var errNoModel = errors.New("it is no ONNX model, or it is damaged")

// Parts is a large model that can be cut up. Its weights stay in the file's bytes, as decoding them would need their size twice more.
type Parts struct {
	opsets    []*OperatorSetIdProto
	nodes     []*NodeProto
	inputs    map[string]*ValueInfoProto
	constants map[string][]byte // encoded
}

// OpenParts reads a model's file, which must not be changed afterwards.
func OpenParts(file []byte) (*Parts, error) {
	if bytes.Contains(file, []byte("\x0a\x08location\x12")) {
		return nil, errors.New("its weights lie in other files, which are not read")
	}
	graphs := fieldsOf(file, modelGraph)
	if len(graphs) != 1 {
		return nil, errNoModel
	}
	p := &Parts{inputs: map[string]*ValueInfoProto{}, constants: map[string][]byte{}}
	var inputs []*ValueInfoProto
	err := errors.Join(decodeAll(file, modelOpsets, &p.opsets), decodeAll(graphs[0], graphNodes, &p.nodes), decodeAll(graphs[0], graphInputs, &inputs))
	if err != nil {
		return nil, errNoModel
	}
	for _, input := range inputs {
		p.inputs[input.GetName()] = input
	}
	for _, constant := range fieldsOf(graphs[0], graphConstants) {
		p.constants[string(bytes.Join(fieldsOf(constant, tensorName), nil))] = constant
	}
	return p, nil
}

// fieldsOf returns the contents of a message's fields of one number, as parts of it. It ends where the message is damaged.
func fieldsOf(message []byte, wanted protowire.Number) (fields [][]byte) {
	for len(message) > 0 {
		number, kind, length := protowire.ConsumeField(message)
		if length < 0 {
			break
		}
		if number == wanted && kind == protowire.BytesType {
			_, _, tagLength := protowire.ConsumeTag(message)
			contents, _ := protowire.ConsumeBytes(message[tagLength:])
			fields = append(fields, contents)
		}
		message = message[length:]
	}
	return fields
}

func decodeAll[T any, Message interface {
	*T
	proto.Message
}](message []byte, field protowire.Number, into *[]Message) error {
	for _, encoded := range fieldsOf(message, field) {
		decoded := Message(new(T))
		if err := proto.Unmarshal(encoded, decoded); err != nil {
			return err
		}
		*into = append(*into, decoded)
	}
	return nil
}

// Find returns the first input and the first output of an operator of a kind, which must take the named weights unless those are "".
func (p *Parts) Find(kind, weights string) (input, output string, found bool) {
	for _, node := range p.nodes {
		in, out := node.GetInput(), node.GetOutput()
		if node.GetOpType() == kind && len(in) > 0 && len(out) > 0 && (weights == "" || slices.Contains(in, weights)) {
			return in[0], out[0], true
		}
	}
	return "", "", false
}

// TakeNoiseFrom makes the model take its random numbers from a new input, so that it gives the same result again.
// That is a list of normally distributed numbers, at least as long as any that the model draws.
func (p *Parts) TakeNoiseFrom(input string) {
	g := Graph{prefix: input}
	p.inputs[input] = valueInfo(input, []int{-1})
	p.nodes = slices.DeleteFunc(p.nodes, func(node *NodeProto) bool {
		if node.GetOpType() != "RandomNormalLike" || len(node.GetInput()) != 1 {
			return false
		}
		like := node.GetInput()[0]
		count := g.Op("Reshape", In{g.Op("Size", In{like}), g.Ints(1)})
		g.node("Reshape", In{g.Op("Slice", In{input, g.Ints(0), count}), g.Op("Shape", In{like})}, node.GetOutput(), nil)
		return true
	})
	p.nodes = append(p.nodes, g.graph.Node...)
	for _, constant := range g.graph.Initializer {
		p.constants[constant.GetName()], _ = proto.Marshal(constant) // The schema has no required field, so encoding cannot fail.
	}
}

// Part is a model's file, with the names of what it takes and gives.
type Part struct {
	File            []byte
	Inputs, Outputs []string
}

// Cut returns what it takes to compute some values. One value of floats may be given, and is then an input.
func (p *Parts) Cut(given string, outputs ...string) Part {
	makers := map[string]*NodeProto{}
	for _, node := range p.nodes {
		for _, output := range node.GetOutput() {
			makers[output] = node
		}
	}
	part, graph := Part{Outputs: outputs}, &GraphProto{Name: proto.String("part")}
	var weights [][]byte
	included := map[any]bool{}
	var include func(value string)
	include = func(value string) {
		input, maker := p.inputs[value], makers[value]
		if value == given {
			input = valueInfo(value, nil)
			input.GetType().GetTensorType().Shape = nil // any
		}
		switch {
		case included[value] || value == "":
		case p.constants[value] != nil:
			weights = append(weights, fieldHead(graphConstants, len(p.constants[value])), p.constants[value])
		case input != nil:
			graph.Input, part.Inputs = append(graph.Input, input), append(part.Inputs, value)
		case maker != nil && !included[maker]:
			included[maker] = true
			for _, needed := range maker.GetInput() {
				include(needed)
			}
			graph.Node = append(graph.Node, maker)
		}
		included[value] = true
	}
	for _, output := range outputs {
		include(output)
		graph.Output = append(graph.Output, &ValueInfoProto{Name: &output})
	}

	// Protocol Buffers merge a second graph, of the weights alone, into the first.
	const irVersion = 8
	structure, _ := proto.Marshal(&ModelProto{IrVersion: proto.Int64(irVersion), OpsetImport: p.opsets, Graph: graph})
	var length int
	for _, encoded := range weights {
		length += len(encoded)
	}
	part.File = slices.Concat(append([][]byte{structure, fieldHead(modelGraph, length)}, weights...)...)
	return part
}

func fieldHead(number protowire.Number, length int) []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, number, protowire.BytesType), uint64(length))
}
