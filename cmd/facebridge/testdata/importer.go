// A program of another module, which shows the bundled character three seconds of a smile.
package main

import (
	"fmt"
	"log"
	"slices"
	"time"

	"facebridge/blendshape"
	"facebridge/controller"
	"facebridge/emotion"
	"facebridge/models"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	character := must(controller.New(must(models.BundledTeam()), controller.DefaultOptions()))
	animator := must(blendshape.New(blendshape.DefaultOptions()))
	var face blendshape.Face
	for t := time.Duration(0); t < 3*time.Second; t += time.Second / 30 {
		reaction := character.Observe(emotion.Sample{Time: t, Face: true, Values: emotion.Vector{emotion.Happy: 1}})
		face = animator.Tick(t, blendshape.Input{Emotions: reaction.At(t), Present: true})
	}
	fmt.Println("smiling:", face.Weights[slices.Index(blendshape.Names(), "mouthSmileLeft")] > 0.5)
}
