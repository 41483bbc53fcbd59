"""The printed parts, put together, and what the camera sees of them. Lengths are in millimetres."""

import json
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import trimesh

from deploy.make_parts import PRINTABLE, SOURCES
from tests.support.programs import needed

MODULE_3_DEGREES = 66, 41
FENCE = sorted(path.stem for path in SOURCES.glob("fence_*.scad"))
_SIZES = "mat lens_height head_top reach pig_height cover_at cover_size foot console_size"


@cache
def sizes():
    with tempfile.TemporaryDirectory() as folder:
        source, answer = Path(folder, "ask.scad"), Path(folder, "answer.echo")
        source.write_text(f"include <{SOURCES}/shared.scadh>\necho([{_SIZES.replace(' ', ',')}]);")
        subprocess.run([needed("openscad"), "-o", answer, source], check=True, capture_output=True)
        values = json.loads(answer.read_text().removeprefix("ECHO:"))
    return SimpleNamespace(**dict(zip(_SIZES.split(), values, strict=True)))


def part(name):
    return trimesh.load_mesh(PRINTABLE / f"{name}.stl")


def turned_over(name, place, about=(1, 0, 0)):
    turn = trimesh.transformations.rotation_matrix(np.pi, about)
    return part(name).apply_transform(turn).apply_translation(place)


def stand():
    """The rod is at the origin, and the mat is towards +x."""
    at = sizes()
    return {
        "base": part("base"),
        "pi_cover": turned_over("pi_cover", (at.cover_at, 0, at.foot[2] + at.cover_size[2])),
        "camera_head": turned_over("camera_head", (0, 0, at.head_top)),
    }


def in_picture(points, width):
    """Where a Camera Module 3 shows them, in a picture of that width with the stand at its top."""
    at, half = sizes(), np.radians(MODULE_3_DEGREES) / 2
    x, y, z = np.moveaxis(np.asarray(points, float), -1, 0)
    slopes = np.stack([y, x - at.reach], axis=-1) / (at.lens_height - z)[..., None]
    return (slopes / np.tan(half) + 1) / 2 * (width, width * 9 / 16)


def draw_fence(picture):
    """Draws the fence and the base over a picture of the mat, from the lowest face upwards."""
    parts = trimesh.util.concatenate([part(name) for name in ("base", *FENCE)])
    lens = np.array([sizes().reach, 0, sizes().lens_height])
    faces_the_lens = ((lens - parts.triangles_center) * parts.face_normals).sum(axis=1) > 0
    for face in sorted(np.flatnonzero(faces_the_lens), key=lambda n: parts.triangles_center[n, 2]):
        corners = in_picture(parts.triangles[face], picture.shape[1]).round().astype(np.int32)
        light = 0.75 + 0.25 * parts.face_normals[face] @ (0.4, 0.3, 1)
        cv2.fillConvexPoly(picture, corners, (light * np.array([168, 143, 124])).tolist())
    return picture


def camera_view(felt):
    """`felt` is a picture of the cloth. Outside the fence is a wooden table."""
    at, picture = sizes(), np.full_like(felt, (95, 135, 175))
    corners = [(at.reach + side * at.mat[0] / 2, side * at.mat[1] / 2, 0) for side in (-1, 1)]
    (left, top), (right, bottom) = in_picture(corners, felt.shape[1]).round().astype(int)
    picture[top:bottom, left:right] = felt[top:bottom, left:right]
    return draw_fence(picture)
