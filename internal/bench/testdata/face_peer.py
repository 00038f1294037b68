"""Times a peer: face_peer.py mediapipe|fer FRAMES.rgb. Prints the mean milliseconds a frame, and the faces found."""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

WIDTH, HEIGHT, WARM_UP = 640, 480, 5


def reader(name: str) -> Callable[[Any], object]:
    if name == "mediapipe":
        import mediapipe

        mesh = mediapipe.solutions.face_mesh.FaceMesh()
        return lambda picture: mesh.process(picture).multi_face_landmarks
    import fer

    detector = fer.FER()
    return lambda picture: detector.detect_emotions(np.ascontiguousarray(picture[:, :, ::-1]))


def main(name: str, path: str) -> None:
    read, times, faces = reader(name), [], 0
    for picture in np.fromfile(path, np.uint8).reshape(-1, HEIGHT, WIDTH, 3):
        start = time.perf_counter()
        faces += bool(read(picture))
        times.append(1000 * (time.perf_counter() - start))
    print(np.mean(times[WARM_UP:]), faces)


if __name__ == "__main__":
    main(*sys.argv[1:])
