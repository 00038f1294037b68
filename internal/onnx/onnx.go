// Package onnx writes and reads ONNX models of float tensors with fixed shapes, and runs them in ONNX Runtime.
package onnx

import (
	"cmp"
	"encoding/binary"
	"fmt"

	"google.golang.org/protobuf/proto"
)

// Attr is an attribute of an operator.
type Attr = *AttributeProto

// Int makes an integer attribute.
func Int(name string, v int) Attr {
	return &AttributeProto{Name: &name, Type: AttributeProto_INT.Enum(), I: proto.Int64(int64(v))}
}

// Float makes an attribute of one number.
func Float(name string, v float32) Attr {
	return &AttributeProto{Name: &name, Type: AttributeProto_FLOAT.Enum(), F: &v}
}

// Text makes a string attribute.
func Text(name, v string) Attr {
	return &AttributeProto{Name: &name, Type: AttributeProto_STRING.Enum(), S: []byte(v)}
}

// Ints makes an attribute that lists integers.
func Ints(name string, values ...int) Attr {
	return &AttributeProto{Name: &name, Type: AttributeProto_INTS.Enum(), Ints: convert[int64](values)}
}

func convert[To, From int | int64](values []From) []To {
	converted := make([]To, len(values))
	for i, v := range values {
		converted[i] = To(v)
	}
	return converted
}

// In lists the inputs of an operator. An empty name leaves out an optional one.
type In []string

// Graph collects a model. Its methods return the names of the values they add.
type Graph struct {
	Opset int64 // the version of ONNX's operators; default 13

	graph  GraphProto
	values int
	prefix string // of the values' names, before a v
}

func (g *Graph) newName() string {
	g.values++
	return fmt.Sprint(g.prefix, "v", g.values)
}

func valueInfo(name string, shape []int) *ValueInfoProto {
	tensor := &TypeProto_Tensor{ElemType: proto.Int32(int32(TensorProto_FLOAT)), Shape: &TensorShapeProto{}}
	for _, size := range convert[int64](shape) {
		dimension := &TensorShapeProto_Dimension{Value: &TensorShapeProto_Dimension_DimValue{DimValue: size}}
		if size < 0 {
			dimension.Value = nil // any size
		}
		tensor.Shape.Dim = append(tensor.Shape.Dim, dimension)
	}
	return &ValueInfoProto{Name: &name, Type: &TypeProto{Value: &TypeProto_TensorType{TensorType: tensor}}}
}

// Input declares an input of the model.
func (g *Graph) Input(name string, shape ...int) string {
	g.graph.Input = append(g.graph.Input, valueInfo(name, shape))
	return name
}

// Output makes value an output of the model.
func (g *Graph) Output(name, value string, shape ...int) {
	g.node("Identity", In{value}, []string{name}, nil)
	g.graph.Output = append(g.graph.Output, valueInfo(name, shape))
}

// Floats adds a constant tensor.
func (g *Graph) Floats(data []float32, shape ...int) string {
	return g.constant(TensorProto_FLOAT, data, shape)
}

// Ints adds a constant list of integers, such as a shape.
func (g *Graph) Ints(values ...int) string {
	return g.constant(TensorProto_INT64, convert[int64](values), []int{len(values)})
}

func (g *Graph) constant(element TensorProto_DataType, data any, shape []int) string {
	raw, _ := binary.Append(nil, binary.LittleEndian, data) // Slices of numbers always encode.
	name := g.newName()
	tensor := &TensorProto{Name: &name, DataType: proto.Int32(int32(element)), Dims: convert[int64](shape), RawData: raw}
	g.graph.Initializer = append(g.graph.Initializer, tensor)
	return name
}

// Op adds an operator that has one output.
func (g *Graph) Op(op string, in In, attrs ...Attr) string {
	return g.OpWithOutputs(1, op, in, attrs...)[0]
}

// OpWithOutputs adds an operator that has n outputs, and names them all.
// ONNX allows an unused one to have no name, but Unity's Sentis and Inference Engine then throw at the first run.
func (g *Graph) OpWithOutputs(n int, op string, in In, attrs ...Attr) []string {
	out := make([]string, n)
	for i := range out {
		out[i] = g.newName()
	}
	g.node(op, in, out, attrs)
	return out
}

func (g *Graph) node(op string, in In, out []string, attrs []Attr) {
	g.graph.Node = append(g.graph.Node, &NodeProto{OpType: &op, Input: in, Output: out, Attribute: attrs})
}

// Model returns the contents of an .onnx file.
func (g *Graph) Model(name string) []byte {
	const irVersion, defaultOpset = 7, 13
	g.graph.Name = &name
	data, _ := proto.Marshal(&ModelProto{ // The schema has no required field, so encoding cannot fail.
		IrVersion:    proto.Int64(irVersion),
		ProducerName: proto.String("facebridge"),
		OpsetImport:  []*OperatorSetIdProto{{Version: proto.Int64(cmp.Or(g.Opset, defaultOpset))}},
		Graph:        &g.graph,
	})
	return data
}
