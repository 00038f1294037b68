package character

import (
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// IsOtherKind tells a scenario, a profile or another program's TOML from a character file, even a faulty one.
// Such a file has none of the keys that only characters have, and more that is foreign than one misspelt key.
func IsOtherKind(text []byte) bool {
	const onlyKeyOfProfiles, onlyKeyOfScenes = "levels", "node"
	var keys map[string]any
	if err := toml.Unmarshal(text, &keys); err != nil {
		return false
	}
	var foreign []string
	hasVersion := false
	for written := range keys {
		switch key := strings.ToLower(written); {
		case key == "version":
			hasVersion = true
		case key == "name":
		case isCharacterKey(key):
			return false
		default:
			foreign = append(foreign, key)
		}
	}
	if len(foreign) == 1 {
		return !hasVersion || foreign[0] == onlyKeyOfProfiles || foreign[0] == onlyKeyOfScenes
	}
	return len(foreign) > 1
}

func isCharacterKey(key string) bool {
	return slices.ContainsFunc(reflect.VisibleFields(reflect.TypeFor[file]()), func(field reflect.StructField) bool {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		return name == key
	})
}
