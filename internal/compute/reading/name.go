package reading

import "fmt"

// Name names a way of reading faces, for the files that hold only for it.
func Name(expressionNet string, landmarks bool) string {
	name := "learned reader on " + expressionNet
	if landmarks {
		name += " with landmarks"
	}
	return name
}

// Mismatch returns a warning if a file was made with another reader than the one in use, and else "".
// An empty name is an unknown reader, which may be any.
func Mismatch(file, madeWith, inUse, remedy string) string {
	if madeWith == "" || inUse == "" || madeWith == inUse {
		return ""
	}
	return fmt.Sprintf("%s was made with the reader %.100q, and these faces are read by %.100q: %s", file, madeWith, inUse, remedy)
}

// ProfileMismatch is Mismatch for a profile.
func ProfileMismatch(madeWith, inUse string) string {
	if madeWith == "" && inUse != "" {
		return fmt.Sprintf("the profile was not made with the reader %.100q, so it fits only roughly: calibrate again", inUse)
	}
	return Mismatch("the profile", madeWith, inUse, "calibrate again")
}
