package blendshape

import "facebridge/emotion"

// eyeUnits are the action units that shut and turn the eyes, with the shape of each eye.
var eyeUnits = map[string][2]string{
	"AU43": {"eyeBlinkLeft", "eyeBlinkRight"},
	"AU61": {"eyeLookOutLeft", "eyeLookInRight"},
	"AU62": {"eyeLookInLeft", "eyeLookOutRight"},
	"AU63": {"eyeLookUpLeft", "eyeLookUpRight"},
	"AU64": {"eyeLookDownLeft", "eyeLookDownRight"},
}

// defaultUnits gives the shapes of each action unit of the Facial Action Coding System.
func defaultUnits() map[string]Mix {
	units := map[string]Mix{
		"AU1":  {"browInnerUp": 1},
		"AU2":  {"browOuterUp": 1},
		"AU4":  {"browDown": 1},
		"AU5":  {"eyeWide": 1},
		"AU6":  {"cheekSquint": 1, "eyeSquint": 0.45},
		"AU7":  {"eyeSquint": 1},
		"AU9":  {"noseSneer": 1},
		"AU10": {"mouthUpperUp": 1, "mouthShrugUpper": 0.5},
		"AU12": {"mouthSmile": 1},
		"AU14": {"mouthDimple": 1},
		"AU15": {"mouthFrown": 1},
		"AU16": {"mouthLowerDown": 1},
		"AU17": {"mouthShrugLower": 1},
		"AU18": {"mouthPucker": 1},
		"AU20": {"mouthStretch": 1},
		"AU22": {"mouthFunnel": 1},
		"AU24": {"mouthPress": 1},
		"AU25": {"jawOpen": 0.1, "mouthLowerDown": 0.25, "mouthUpperUp": 0.15},
		"AU26": {"jawOpen": 0.5},
		"AU28": {"mouthRollUpper": 1, "mouthRollLower": 1},
		"AU29": {"jawForward": 1},
		"AU53": {"headPitch": 10},
		"AU54": {"headPitch": -10},
		"AU55": {"headRoll": -10},
		"AU56": {"headRoll": 10},
	}
	for unit, shapes := range eyeUnits {
		units[unit] = Mix{shapes[0]: 1, shapes[1]: 1}
	}
	return units
}

// defaultPoses gives the action units of each emotion at full strength. They
// start from the textbook prototypes, and were shaped on the bundled head with make poses.
func defaultPoses() map[emotion.Label]Mix {
	return map[emotion.Label]Mix{
		emotion.Neutral: {},
		emotion.Happy:   {"AU6": 0.7, "AU7": 0.1, "AU12": 0.95, "AU10": 0.3, "AU16": 0.2, "AU25": 0.9, "AU53": 0.2},
		emotion.Sad:     {"AU1": 1, "AU4": 0.75, "AU15": 0.9, "AU17": 0.45, "AU20": 0.2, "AU43": 0.08, "AU54": 0.4, "AU56": 0.3},
		// Pressed lips read as a smirk on many rigs, and bared teeth as disgust. So anger thins its lips, and lowers its head.
		emotion.Angry:     {"AU4": 1, "AU7": 0.7, "AU9": 0.55, "AU15": 0.35, "AU28": 0.3, "AU54": 0.45},
		emotion.Surprised: {"AU1": 0.85, "AU2": 1, "AU5": 0.5, "AU22": 0.1, "AU25": 1, "AU26": 1, "AU53": 0.4},
		// Drawn brows and a mouth pulled down and wide are what tell fear from surprise.
		emotion.Scared:    {"AU1": 1, "AU4": 0.6, "AU5": 0.85, "AU10": 0.15, "AU15": 0.55, "AU16": 0.6, "AU20": 0.9, "AU26": 0.4, "AU53": 0.3},
		emotion.Disgusted: {"AU4": 0.75, "AU6": 1, "AU7": 0.15, "AU9": 1, "AU10": 0.65, "AU15": 0.7, "AU16": 0.3, "AU17": 0.3, "AU53": 0.4, "AU55": 0.3},
	}
}
