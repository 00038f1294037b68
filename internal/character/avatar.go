package character

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

var (
	errDamagedAvatar = errors.New("it is damaged, or a part of it is missing. Copy or export it again")
	errEmptyAvatar   = errors.New("it is empty. Select the mesh, and export it again")
)

// model is the parts of a glTF file's JSON that say what it draws, and what its bytes hold.
type model struct {
	Scene  int
	Scenes []struct{ Nodes []int }
	Meshes []struct{ Primitives []primitive }

	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []source
	Images      []source
}

type primitive struct {
	Indices    *int
	Attributes struct{ Position, Normal *int }
	Extensions struct {
		Draco source `json:"KHR_draco_mesh_compression"`
	}
}

type accessor struct {
	BufferView *int
	Count      int
	Min, Max   []float64
	Sparse     struct{ Indices source }
}

type bufferView struct {
	Buffer, ByteOffset, ByteLength uint32
	Extensions                     struct {
		Packed *bufferView `json:"EXT_meshopt_compression"`
	}
}

// source says where some bytes are: in a view, or at an address.
type source struct {
	BufferView *int
	URI        string
	MimeType   string
}

// CheckAvatar reports why a .glb or .vrm file cannot be shown, in words that follow its name and a colon.
func CheckAvatar(file []byte) error {
	var header struct {
		Magic                                 [4]byte
		Version, Length, JSONLength, JSONKind uint32
	}
	start, err := binary.Decode(file, binary.LittleEndian, &header)
	if err != nil || string(header.Magic[:]) != "glTF" || header.Version != 2 {
		return errors.New("it is not a .glb or .vrm file. Export the model as glTF Binary")
	}
	const chunkHeaderBytes = 8
	var m model
	end := start + int(header.JSONLength)
	if int(header.Length) > len(file) || end > len(file) || json.Unmarshal(file[start:end], &m) != nil {
		return errDamagedAvatar
	}
	for _, s := range slices.Concat(m.Buffers, m.Images) {
		if s.URI != "" && !strings.HasPrefix(s.URI, "data:") {
			return errors.New("it needs other files. Export it with its textures embedded")
		}
	}
	if !m.drawsSomething() {
		return errEmptyAvatar
	}
	if !m.isWhole(file[min(end+chunkHeaderBytes, len(file)):]) {
		return errDamagedAvatar
	}
	return nil
}

// at returns the zero value for an index that is missing or leads nowhere.
func at[T any](list []T, index *int) (item T) {
	if index != nil && *index >= 0 && *index < len(list) {
		item = list[*index]
	}
	return item
}

func (m model) primitives() (all []primitive) {
	for _, mesh := range m.Meshes {
		all = append(all, mesh.Primitives...)
	}
	return all
}

func (m model) drawsSomething() bool {
	hasSurface := func(p primitive) bool { return at(m.Accessors, p.Attributes.Position).Count >= 3 }
	return len(at(m.Scenes, &m.Scene).Nodes) > 0 && slices.ContainsFunc(m.primitives(), hasSurface)
}

// isWhole looks at the file's binary part. An unfinished copy or download may end in zeros, and would still load, but bald or white.
func (m model) isWhole(body []byte) bool {
	const longestZeros = 256 // more in a row are no padding, and no chance
	zerosFrom := len(bytes.TrimRight(body, "\x00"))
	neverZero, moves := m.viewsWithoutZeros(), m.viewsThatMove()
	for i, view := range m.BufferViews {
		if packed := view.Extensions.Packed; packed != nil {
			view, neverZero[i] = *packed, true
		}
		if view.Buffer != 0 || at(m.Buffers, new(int)).URI != "" {
			continue
		}
		start, end := int(view.ByteOffset), int(view.ByteOffset)+int(view.ByteLength)
		if end > len(body) || start >= zerosFrom && moves[i] || end-max(start, zerosFrom) > longestZeros && neverZero[i] {
			return false
		}
		isBrokenPicture := func(s source) bool {
			isPlain := s.MimeType == "image/png" || s.MimeType == "image/jpeg"
			return isPlain && s.BufferView != nil && *s.BufferView == i && checkPicture(body[start:end]) != nil
		}
		if slices.ContainsFunc(m.Images, isBrokenPicture) {
			return false
		}
	}
	return true
}

// viewsWithoutZeros returns those that cannot end in zeros. A shape's movements can, where it leaves the last vertices alone.
func (m model) viewsWithoutZeros() map[int]bool {
	views := map[int]bool{}
	add := func(view *int) {
		if view != nil {
			views[*view] = true
		}
	}
	for _, picture := range m.Images {
		add(picture.BufferView)
	}
	for _, a := range m.Accessors {
		add(a.Sparse.Indices.BufferView)
	}
	for _, p := range m.primitives() {
		add(p.Extensions.Draco.BufferView)
		for _, index := range []*int{p.Indices, p.Attributes.Position, p.Attributes.Normal} {
			add(at(m.Accessors, index).BufferView)
		}
	}
	return views
}

// viewsThatMove returns those whose accessors declare a value other than 0.
func (m model) viewsThatMove() map[int]bool {
	views := map[int]bool{}
	for _, a := range m.Accessors {
		if a.BufferView != nil && slices.ContainsFunc(slices.Concat(a.Min, a.Max), func(bound float64) bool { return bound != 0 }) {
			views[*a.BufferView] = true
		}
	}
	return views
}
