"""Makes the bundled head from the bust that was assembled from MakeHuman's assets: improve.py ASSEMBLED.glb OUT.glb

Lengths are in millimetres. x is the figure's left, y is up and z is forward. All amounts were set by eye.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from glb import BYTE, SHORT, Array, Model

# A field gives each point its movement, for the figure's left side.
Field = Callable[[Array, Array, Array], Array]

MOUTH_CORNER_X, MOUTH_Y, UPPER_TEETH_Y = 24, 205, 203
EYE = np.array([28.6, 265.8, 111])
IRIS_RADIUS = 6.5


def bell(distance: Array, width: Array | float) -> Array:
    return np.asarray(np.exp(-((distance / width) ** 2)))


def ramp(value: Array, start: Array | float, end: Array | float) -> Array:
    share = np.clip((value - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def towards(x: float, y: float, z: float, amount: Array) -> Array:
    return np.asarray(amount[:, None] * np.array([x, y, z]))


def smile(x: Array, y: Array, z: Array) -> Array:
    """Both lips move alike, and so keep their fullness and stay shut. The cheek rises into a round, above a fold."""
    along, beyond = np.minimum(x / MOUTH_CORNER_X, 1), np.maximum(x - MOUTH_CORNER_X, 0)
    reach = np.where(y > MOUTH_Y, 13 + 13 * along**2, 17 + 5 * along)
    near = bell(y - MOUTH_Y, reach) * ramp(z, 85, 118)
    lips = np.stack(
        [
            8.5 * along * bell(beyond, 19),
            (0.6 + 9.5 * along**2) * bell(beyond, 24),
            -(2 + 5 * along**2) * bell(beyond, 10),
        ],
        axis=1,
    )
    cheek = bell(x - 41, 17) * bell(y - 234, 15) * ramp(z, 90, 112)
    past_fold = x - (21 + 0.42 * (230 - y))
    fold = np.tanh(past_fold / 3) * bell(past_fold, 10) * bell(y - 218, 16) * ramp(z, 105, 120)
    return np.asarray(near[:, None] * lips + towards(1.8, 2.4, 3.4, cheek) + towards(0, 0, 2.1, fold))


def press(x: Array, y: Array, z: Array) -> Array:
    """The lips flatten against each other, without the smirk that would show at every p, b and m."""
    near = bell(x, 24) * bell(y - MOUTH_Y, 13) * ramp(z, 115, 132)
    return np.column_stack([0.05 * x * near, -0.3 * (y - MOUTH_Y) * near, -1.5 * near])


def brow(x: Array, y: Array, z: Array) -> Array:
    """How much a point goes with the brow. The lids do not."""
    over_eye = bell(x - 32, 17)
    return np.asarray(ramp(y, 259 + 11.5 * over_eye, 270 + 7 * over_eye) * (1 - ramp(y, 286, 330)) * ramp(z, 85, 108))


def brow_inner_up(x: Array, y: Array, z: Array) -> Array:
    moved = brow(x, y, z) * bell(np.maximum(x - 10, 0), 21)
    return np.asarray(towards(0, 9.5, 0, moved) + towards(-0.6, 0, 0, moved * ramp(x, 0, 10)))


def brow_outer_up(x: Array, y: Array, z: Array) -> Array:
    return towards(0, 7.5, 0, brow(x, y, z) * bell(x - 41, 21))


def brow_down(x: Array, y: Array, z: Array) -> Array:
    """The brows are drawn together as much as down, and bunch beside a furrow."""
    moved = brow(x, y, z)
    down = towards(0, -4.6, 1, moved * bell(x - 14, 33))
    together = towards(-4, 0, 0, moved * ramp(x, 0, 14) * bell(np.maximum(x - 14, 0), 30))
    return np.asarray(down + together + towards(0, 0, 1.6, moved * bell(x - 13, 7) * bell(y - 280, 12)))


class Part:
    """One of the model's meshes."""

    def __init__(self, model: Model, name: str) -> None:
        mesh = model.named("meshes", name)
        self.model, self.primitive = model, mesh["primitives"][0]
        self.attributes = self.primitive["attributes"]
        names = mesh.get("extras", {}).get("targetNames", [])
        self.targets = dict(zip(names, self.primitive.get("targets", []), strict=True))
        self.points = 1000 * model.read(self.attributes["POSITION"])
        self.corners = model.read(self.primitive["indices"]).astype(int).reshape(-1, 3)

    def corners_before(self, z: float) -> Array:
        """Returns the triangles that lie in front of a plane, as a list of indices."""
        return np.asarray(self.corners[self.points[self.corners, 2].min(axis=1) > z].reshape(-1, 1))

    def shape(self, name: str) -> Array:
        return np.asarray(1000 * self.model.read(self.targets[name]["POSITION"]))

    def normals(self, points: Array) -> Array:
        """Vertices that are split for the texture's sake get the same normal."""
        a, b, c = points[self.corners].transpose(1, 0, 2)
        _, welded = np.unique(self.points.round(3), axis=0, return_inverse=True)
        welded = welded.ravel()
        sums = np.zeros_like(points)
        np.add.at(sums, welded[self.corners], np.cross(b - a, c - a)[:, None])
        return unit(sums[welded])

    def set_shape(self, name: str, movement: Array) -> None:
        target = self.targets[name]
        movement = movement * (np.abs(movement).max(axis=1, keepdims=True) > 0.02)
        self.model.write(target["POSITION"], movement / 1000)
        self.model.write(target["NORMAL"], self.normals(self.points + movement) - self.normals(self.points))

    def reshape(self, name: str, field: Field) -> None:
        """Replaces a shape, or both sides of one. Those overlap in the middle, and add up to the whole field."""
        x, y, z = self.points.T
        whole = field(np.abs(x), y, z)
        whole[:, 0] *= np.sign(x)
        left = ramp(x, -12, 12)[:, None]
        for side, share in (("", 1), ("Left", left), ("Right", 1 - left)):
            if name + side in self.targets:
                self.set_shape(name + side, whole * share)

    def tint(self, factors: Array) -> None:
        """Multiplies the vertices' red, green, blue and alpha."""
        colours = np.full((len(self.points), 4), 255.0)
        if "COLOR_0" in self.attributes:
            colours = self.model.read(self.attributes["COLOR_0"])
        else:
            self.attributes["COLOR_0"] = self.model.add_accessor(type="VEC4", componentType=BYTE, normalized=True)
        self.model.write(self.attributes["COLOR_0"], np.clip(colours * factors, 0, 255))


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))


def shade(light: Array, colour: tuple[float, float, float]) -> Array:
    return np.column_stack([towards(*colour, light), np.ones_like(light)])


def improve_shapes(model: Model) -> None:
    skin, brows, lashes = (Part(model, name) for name in ("Skin", "Eyebrows", "Eyelashes"))
    skin.reshape("mouthSmile", smile)
    skin.reshape("mouthPress", press)
    for name, field in (("browInnerUp", brow_inner_up), ("browOuterUp", brow_outer_up), ("browDown", brow_down)):
        skin.reshape(name, field)
        brows.reshape(name, field)
    # A lower lid that rises must also come forward, or the eyeball shows through it.
    for name in ("eyeSquintLeft", "eyeSquintRight", "cheekSquintLeft", "cheekSquintRight"):
        skin.set_shape(name, skin.shape(name) + towards(0, 0, 0.3, np.maximum(skin.shape(name)[:, 1], 0)))
    # The upper lid follows the gaze: it takes a share of a blink, or of the opposite.
    for part in (skin, lashes):
        for side in ("Left", "Right"):
            for name, share in (("eyeLookDown", 0.16), ("eyeLookUp", -0.12)):
                part.set_shape(name + side, part.shape(name + side) + share * part.shape("eyeBlink" + side))


def soften_rest(model: Model) -> None:
    """The face at rest gets a trace of some shapes, as it looked stern."""
    traces = {"browInnerUp": 0.08, "browOuterUp": 0.14, "mouthSmile": 0.08}
    for part in (Part(model, "Skin"), Part(model, "Eyebrows")):
        moved = sum(
            share * part.shape(name)
            for name in part.targets
            for start, share in traces.items()
            if name.startswith(start)
        )
        model.write(part.attributes["POSITION"], (part.points + moved) / 1000)


def improve_eyes(model: Model) -> None:
    """The iris is flat. It gets the normals of a cornea, so that a lamp shows in it as a small, wet highlight."""
    eyes = Part(model, "Eyes")
    outward = eyes.points - np.column_stack(
        [np.sign(eyes.points[:, 0]) * EYE[0], np.full((len(eyes.points), 2), EYE[1:])]
    )
    radius = np.hypot(outward[:, 0], outward[:, 1])
    depth = 7.5 + (outward[:, 2] - 7.5) * ramp(radius, IRIS_RADIUS - 1, IRIS_RADIUS + 2)
    model.write(eyes.attributes["NORMAL"], unit(np.column_stack([outward[:, :2], depth])))
    under_lid = 1 - 0.45 * ramp(outward[:, 1], 2, 9)
    iris = 1 - ramp(radius, IRIS_RADIUS - 1, IRIS_RADIUS)
    eyes.tint(shade(under_lid, (1, 0.95, 0.92)) * (1 - iris[:, None] * np.array([0.1, 0.2, 0.1, 0])))
    model.named("materials", "Eyes")["pbrMetallicRoughness"]["roughnessFactor"] = 0.2

    skin = Part(model, "Skin")
    x, y, z = skin.points.T
    lower_lid = bell(np.abs(x) - 30, 17) * bell(y - 259, 5) * ramp(z, 112, 120)
    skin.tint(1 + towards(1.2, 0.9, 0.9, lower_lid) @ np.eye(3, 4))

    lashes = Part(model, "Eyelashes")
    is_lower = np.abs(lashes.shape("eyeBlinkLeft") + lashes.shape("eyeBlinkRight"))[:, 1] < 3
    lashes.tint(np.column_stack([np.ones((len(is_lower), 3)), np.where(is_lower, 0.3, 0.85)]))


def improve_mouth(model: Model) -> None:
    """A smile shows the upper teeth, and hardly the lower ones. The light falls off towards the throat."""
    teeth = Part(model, "Teeth")
    is_lower = np.abs(teeth.shape("jawOpen")).sum(axis=1) > 1
    longer = np.where(is_lower, 0, 0.4 * np.minimum(teeth.points[:, 1] - UPPER_TEETH_Y, 9))
    model.write(teeth.attributes["POSITION"], (teeth.points + [0, -1.2, 2] + towards(0, 1, 0, longer)) / 1000)
    # They are lit as one arch, or each gap would be a black line.
    arch = unit(np.column_stack([teeth.points[:, 0] / 45, np.full((len(teeth.points), 2), (0.1, 1))]))
    model.write(teeth.attributes["NORMAL"], unit(arch + 0.25 * model.read(teeth.attributes["NORMAL"])))
    light = (0.15 + 0.85 * ramp(teeth.points[:, 2], 102, 124)) * np.where(is_lower, 0.75, 1)
    teeth.tint(shade(light, (1, 0.94, 0.83)))
    model.named("materials", "Teeth")["pbrMetallicRoughness"]["roughnessFactor"] = 0.55
    # The cheeks' lining is turned away from the rim light, which casts no shadows.
    skin = Part(model, "Skin")
    normals, colours = (model.read(skin.attributes[name]) for name in ("NORMAL", "COLOR_0"))
    normals[(colours[:, 0] < 90) & (np.abs(skin.points[:, 1] - MOUTH_Y) < 30)] = -0.6, 0, 0.8
    model.write(skin.attributes["NORMAL"], normals)
    tongue = Part(model, "Tongue")
    model.write(tongue.attributes["POSITION"], (tongue.points + np.array([0, -3.5, 0])) / 1000)
    tongue.tint(shade(0.1 + 0.55 * ramp(tongue.points[:, 2], 95, 125), (1, 0.8, 0.8)))


def darken_scalp(model: Model) -> None:
    """It shows through the hair's seam."""
    skin = Part(model, "Skin")
    x, y, _ = skin.points.T
    skin.tint(shade(1 - 0.93 * ramp(y, 344, 352) * (np.abs(x) < 20), (1, 1, 1)))


def add_shoulders(model: Model) -> None:
    """Each takes over the spine's share of the vertices, the more the farther out they are."""
    nodes, skin = model.json["nodes"], model.json["skins"][0]
    binds = model.read(skin["inverseBindMatrices"])
    for name, joint_x in (("LeftShoulder", 0.02), ("RightShoulder", -0.02)):
        model.named("nodes", "Spine")["children"].append(len(nodes))
        skin["joints"].append(len(nodes))
        nodes.append({"name": name, "translation": [joint_x, 0.09, 0]})
        bind = np.eye(4)
        bind[3, :2] = -joint_x, -0.09
        binds = np.vstack([binds, bind.ravel()])
    model.write(skin["inverseBindMatrices"], binds)

    shirt = Part(model, "Shirt")
    joints, weights = (model.read(shirt.attributes[name]) for name in ("JOINTS_0", "WEIGHTS_0"))
    x = shirt.points[:, 0]
    moved = np.floor(weights * (joints == 0) * ramp(np.abs(x), 70, 150)[:, None])
    weights -= moved
    weights[:, 3], joints[:, 3] = moved.sum(axis=1), np.where(x > 0, 3, 4)
    model.write(shirt.attributes["JOINTS_0"], joints * (weights > 0))
    model.write(shirt.attributes["WEIGHTS_0"], weights)


def lighten(model: Model) -> None:
    """Spares a software renderer work that does not show: bending rigid parts, the back teeth, and soft edges behind."""
    nodes, head = model.json["nodes"], model.named("nodes", "Head")
    to_head = model.read(model.json["skins"][0]["inverseBindMatrices"])[nodes.index(head), 12:15]
    for name in ("Eyes", "Teeth", "Tongue", "Eyebrows", "Eyelashes", "Hair"):
        node = model.named("nodes", name)
        del node["skin"]
        node["translation"] = to_head.tolist()
        model.json["scenes"][0]["nodes"].remove(nodes.index(node))
        head.setdefault("children", []).append(nodes.index(node))
        for primitive in model.named("meshes", name)["primitives"]:
            del primitive["attributes"]["JOINTS_0"], primitive["attributes"]["WEIGHTS_0"]

    teeth, hair = Part(model, "Teeth"), Part(model, "Hair")
    model.write(teeth.primitive["indices"], teeth.corners_before(98))
    edges = model.named("meshes", "Hair")["primitives"][1]
    edges["indices"] = model.add_accessor(type="SCALAR", componentType=SHORT)
    model.write(edges["indices"], hair.corners_before(45))
    model.named("materials", "HairEdges")["doubleSided"] = False


def main() -> None:
    model = Model(Path(sys.argv[1]))
    for improve in (improve_shapes, soften_rest, improve_eyes, improve_mouth, darken_scalp, add_shoulders, lighten):
        improve(model)
    model.save(Path(sys.argv[2]))


if __name__ == "__main__":
    main()
