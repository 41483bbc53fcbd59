"""Lights and photographs placed pigs, as a layer that can be laid on any surface."""

import colorsys
from dataclasses import dataclass

import cv2
import numpy as np

from pigstation.engine import Contact, Pose
from pigstation.models.training.placing import Placed
from pigstation.models.training.raster import cast_light, draw_triangles
from pigstation.models.training.skeleton import Floats
from pigstation.vision.images.geometry import Image

_REACH = 2.0
"""How far shadows are followed from the middle of the pigs, in pig lengths."""
_SHADOW_CELLS = 176
_SKY_LIGHTS = 6


@dataclass(frozen=True)
class PaintAndLight:
    """Paint and light. Colours are linear BGR."""

    skin: Floats
    trim: Floats
    wear: float
    dot_strength: float
    gloss: float
    shininess: float
    glow: float
    """How much light the plastic carries into its own shadows."""
    lamps: list[tuple[Floats, float, float]]
    """Each lamp's direction, share of the light, and softness."""
    bounce: Floats
    """What the table reflects back up."""


@dataclass(frozen=True)
class Layer:
    """Pigs and their shadows, with the truth about them."""

    colour: Image
    """BGR, already multiplied by its coverage."""
    cover: Image
    """How much of each pixel is the first pig, the second pig, and shadow."""
    poses: tuple[Pose | None, ...]
    turns: tuple[Floats, ...]
    """Each pig's axes, as columns in the camera's (right, down, forward)."""
    tilt: float
    """The camera's angle off vertical, in degrees. The picture is upright."""
    contact: Contact = Contact.APART
    gap: float = np.inf


def _linear(hue: float, saturation: float, value: float) -> Floats:
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1]) ** 2.2


def direction(off_vertical: float, heading: float) -> Floats:
    """A unit vector, from two angles in degrees."""
    lean, turn = np.radians([off_vertical, heading])
    return np.array([np.sin(lean) * np.cos(turn), np.sin(lean) * np.sin(turn), np.cos(lean)])


def random_look(rng: np.random.Generator) -> PaintAndLight:
    shares = rng.dirichlet((2.0, 0.6, 2.2))
    return PaintAndLight(
        skin=_linear(
            rng.triangular(-35, 12, 32), rng.triangular(0.1, 0.25, 0.52), rng.uniform(0.72, 0.98)
        ),
        trim=_linear(rng.triangular(265, 335, 362), rng.uniform(0.4, 0.9), rng.uniform(0.5, 0.9)),
        wear=float(rng.beta(0.7, 2.5)),
        dot_strength=rng.uniform(0.35, 1) if rng.random() < 0.12 else 1.0,
        gloss=rng.uniform(0, 0.7) ** 2,
        shininess=rng.uniform(6, 50),
        glow=rng.uniform(0.02, 0.3),
        lamps=[
            (direction(rng.uniform(5, 66), rng.uniform(0, 360)), share, rng.uniform(0.7, 3) ** 2)
            for share in shares[:2]
        ],
        bounce=_linear(rng.uniform(10, 60), rng.uniform(0, 0.4), rng.uniform(0.25, 0.85)),
    )


def _albedo(placed: Placed, look: PaintAndLight, rng: np.random.Generator) -> Floats:
    patchy = np.sin(placed.pig.vertices @ rng.normal(0, 30, (3, 2)).astype(np.float32))
    paint = np.clip(0.5 - placed.pig.paint_depth / 0.008, 0, 1)
    paint[:, 0] *= np.clip((patchy.mean(axis=1) + 1.25 - 1.6 * look.wear) * 4, 0, 1)
    dark = np.maximum(paint[:, 1] * look.dot_strength, paint[:, 2])[:, None]
    skin, trim = look.skin.astype(np.float32), look.trim.astype(np.float32)
    albedo: Floats = (skin + (trim - skin) * paint[:, :1]) * (
        1 - (1 - rng.uniform(0.04, 0.2) ** 2) * dark
    )
    return albedo


def _light(
    pigs: list[Placed], vertices: Floats, eye: Floats, look: PaintAndLight, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Each vertex's colour, and a map of the share of light that the table loses."""
    normals = np.concatenate([placed.pig.normals @ placed.turn.T for placed in pigs])
    openness = np.concatenate([placed.pig.openness for placed in pigs])
    sky = 1 - sum(share for _, share, _ in look.lamps)
    spin = rng.uniform(0, 360)
    skylights = [
        (direction(25 + 30 * (n % 2), spin + n * 360 / _SKY_LIGHTS), sky / _SKY_LIGHTS, 7.0)
        for n in range(_SKY_LIGHTS)
    ]
    diffuse, shine = np.zeros((2, len(vertices)), np.float32)
    shadow = np.zeros((_SHADOW_CELLS, _SHADOW_CELLS), np.float32)
    for number, (towards, share, softness) in enumerate(look.lamps + skylights):
        received, heights = cast_light(vertices, normals, towards, _REACH, _SHADOW_CELLS)
        diffuse += received * np.float32(share / max(towards[2], 0.65))
        shaded = cv2.morphologyEx((heights > 0).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3)))
        # A shadow is crisp where its maker touches the table, and spreads with height.
        low = shaded * np.clip(1 - heights / 0.3, 0, 1) * (heights > 0)
        for part, spread in ((low, 0.3), (shaded - low, 1.0)):
            width = 2 * round(softness * spread) + 1
            shadow += share * cv2.blur(cv2.blur(part, (width, width)), (width, width))
        if number < len(look.lamps):
            half = towards + eye / np.linalg.norm(eye)
            aligned = np.maximum(normals @ (half / np.linalg.norm(half)).astype(np.float32), 0.3)
            shine += (received > 0) * np.float32(share * look.gloss) * aligned**look.shininess
    from_below = (1 - normals[:, 2]) / 2 * openness * np.clip(0.35 + vertices[:, 2] * 1.5, 0, 1)
    glow = look.glow * (look.skin / look.skin.max()) ** 0.8
    light = (
        (diffuse * (0.55 + 0.45 * openness) * (1 - look.glow))[:, None]
        + from_below[:, None] * look.bounce.astype(np.float32)
        + (0.35 + 0.65 * openness)[:, None] * glow.astype(np.float32)
    )
    albedo = np.concatenate([_albedo(placed, look, rng) for placed in pigs])
    return albedo * light + shine[:, None], shadow


def render(
    pigs: list[Placed],
    look: PaintAndLight,
    rng: np.random.Generator,
    *,
    tilt: float,
    distance: float,
    pig_pixels: float,
) -> Layer:
    """Photographs `pigs` from `distance` pig lengths away and `tilt` degrees off vertical."""
    vertices = np.concatenate([placed.vertices for placed in pigs])
    vertices[:, :2] -= np.mean([placed.vertices[::50, :2].mean(axis=0) for placed in pigs], axis=0)
    forward = -direction(tilt, -90)
    camera = np.array([(1, 0, 0), np.cross(forward, (1, 0, 0)), forward])
    eye = np.array([0, 0, 0.25]) - forward * distance
    colours, shadow = _light(pigs, vertices, eye, look, rng)

    # Drawn at twice the size, then halved, for smooth edges.
    lens = np.diag([2 * pig_pixels * distance] * 2 + [1]) @ camera
    points = (vertices - eye.astype(np.float32)) @ lens.T.astype(np.float32)
    points[:, :2] /= points[:, 2:]
    margin = 1.1 * pig_pixels
    corner = np.array([points[:, axis].min() for axis in (0, 1)]) - margin
    points[:, :2] -= corner
    width, height = (int((points[:, axis].max() + margin) / 2) for axis in (0, 1))
    counts = [len(placed.vertices) for placed in pigs]
    faces = np.concatenate([each.pig.faces + sum(counts[:n]) for n, each in enumerate(pigs)])
    values = np.empty((len(vertices), 5), np.float32)
    values[:, :3] = np.clip(colours, 1e-4, 1) ** np.float32(1 / 2.2)
    values[:, 3:] = np.repeat(np.eye(2)[: len(pigs)], counts, axis=0)
    drawn = cv2.resize(
        draw_triangles(points, faces, values, 2 * height, 2 * width), (width, height)
    )

    cell = 2 * _REACH / _SHADOW_CELLS
    table = np.array([[cell, 0, cell / 2 - _REACH], [0, cell, cell / 2 - _REACH], [0, 0, 0]])
    table[:, 2] -= eye
    to_picture = np.array([[0.5, 0, -corner[0] / 2], [0, 0.5, -corner[1] / 2], [0, 0, 1]])
    lost = cv2.warpPerspective(shadow, to_picture @ lens @ table, (width, height))
    darkness = 1 - np.clip(1 - 0.93 * lost, 0, 1) ** (1 / 2.2)
    fades = [np.minimum(np.arange(n), np.arange(n)[::-1]) / (margin / 4) for n in (height, width)]
    darkness *= np.outer(*(np.clip(fade, 0, 1) for fade in fades))
    return Layer(
        colour=cv2.convertScaleAbs(drawn[..., :3], alpha=255),
        cover=cv2.convertScaleAbs(np.dstack([drawn[..., 3:], darkness]), alpha=255),
        poses=tuple(placed.pose for placed in pigs),
        turns=tuple(camera @ placed.turn for placed in pigs),
        tilt=tilt,
    )
