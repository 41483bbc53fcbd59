"""One edition of the 3D pig: a mesh, its paint, and the attitudes in which it rests."""

from dataclasses import dataclass

import numba
import numpy as np
from scipy import ndimage
from scipy.spatial import ConvexHull
from skimage.measure import marching_cubes

from pigstation.engine import Pose
from pigstation.models.training import skeleton
from pigstation.models.training.skeleton import LEGS, Floats, Skeleton
from pigstation.vision.images.geometry import Image

_CELL = 0.0125
_CORNER = np.array([-0.68, -0.46, -0.06])
_GRID = (108, 74, 68)

ROUGHLY_UP = {
    Pose.SIDE_DOT: (-0.1, -1.0, 0.05),
    Pose.SIDE_PLAIN: (-0.1, 1.0, 0.05),
    Pose.RAZORBACK: (-0.08, 0.05, -1.0),
    Pose.TROTTER: (0.0, 0.0, 1.0),
    Pose.SNOUTER: (-0.65, -0.1, 0.75),
    Pose.LEANING_JOWLER: (-0.65, -0.65, 0.4),
}


@dataclass(frozen=True)
class Pig:
    """The mesh of one toy pig, for rendering."""

    vertices: Floats
    normals: Floats
    faces: Image
    openness: Floats
    """For each vertex: 1 in the open, less in a crease."""
    paint_depth: Floats
    """For each vertex, how far outside the (hoof and snout, dot, eye) paint it is."""
    up: dict[Pose, Floats]
    """Which way is up, in the pig's own axes, as it rests in each pose."""


@numba.njit(cache=True, fastmath=True)
def _distance_field(balls: Floats) -> Floats:
    """Distance to the nearest ball, in cells. Exact near the surface only."""
    field = np.full(_GRID, 8.0, np.float32)
    for x, y, z, radius in balls:
        reach = radius + 7
        for i in range(max(0, int(x - reach)), min(_GRID[0], int(x + reach) + 1)):
            for j in range(max(0, int(y - reach)), min(_GRID[1], int(y + reach) + 1)):
                for k in range(max(0, int(z - reach)), min(_GRID[2], int(z + reach) + 1)):
                    distance = np.sqrt((i - x) ** 2 + (j - y) ** 2 + (k - z) ** 2) - radius
                    field[i, j, k] = min(field[i, j, k], distance)
    return field


def _join(first: Floats, second: Floats, fillet: float) -> Floats:
    blend = np.maximum(fillet - np.abs(first - second), 0)
    joined: Floats = np.minimum(first, second) - blend**2 / (4 * fillet)
    return joined


def _vary(rng: np.random.Generator, amount: float) -> Skeleton:
    """The fitted skeleton, as another mould or a bent toy might have it."""
    balls = skeleton.load()
    girth, limbs = 1 + amount * rng.normal(0, (0.05, 0.07))
    stretch = 1 + amount * rng.normal(0, (0.03, 0.05, 0.03))
    bend = {part: rng.normal(0, 0.014 * amount, 3) for part in (*LEGS, "l_ear", "r_ear", "tail")}
    ear_size = 1 + amount * rng.normal(0.02, 0.08)
    for name, ball in balls.items():
        part = name.rpartition("_")[0]
        ball[:3] = ball[:3] * stretch + rng.normal(0, 0.005 * amount, 3)
        ball[3] *= (limbs if part in bend else girth) * (1 + amount * rng.normal(0, 0.03))
        if part in bend and not name.endswith(("hip", "base")):
            ball[:3] += bend[part] * (1.5 if name.endswith(("foot", "tip")) else 0.8)
        if part.endswith("ear"):
            base = balls[f"{part}_base"][:3]
            ball[:3] = base + (ball[:3] - base) * ear_size
    # The fit rounds off the soles and the snout. The toy's are flat, and so narrower.
    sole = 0.88 + amount * rng.uniform(-0.12, 0.12)
    for leg in LEGS:
        balls[f"{leg}_foot"][2:] = 0.018, balls[f"{leg}_foot"][3] * sole
    balls["snout"][0] += 0.03
    balls["snout"][3] *= sole + 0.08
    return balls


def _solid(balls: Skeleton, rng: np.random.Generator) -> Floats:
    in_cells = (np.array(list(balls.values())) - (*_CORNER, 0)) / _CELL
    parts = {
        part: _distance_field(blend @ in_cells)
        for part, blend in skeleton.blends(list(balls), 12).items()
    }
    smooth = rng.uniform(0.6, 2.4)
    field = ndimage.gaussian_filter(parts.pop("torso"), 1.5)
    for part, fillet in (("head", 2.0), ("jaw", 1.0), *((leg, 1.0) for leg in LEGS)):
        field = _join(field, parts.pop(part), fillet * smooth)
    if rng.random() < 0.2:
        del parts["teats"]
    for rest in parts.values():
        field = _join(field, rest, 0.8)
    x, _, z = np.indices(_GRID, sparse=True)
    sole, nose = -_CORNER[2] / _CELL, (balls["snout"][0] + 0.028 - _CORNER[0]) / _CELL
    field = np.maximum(np.maximum(field, sole - z), x - nose)
    wrinkles = ndimage.gaussian_filter(rng.normal(size=_GRID), (1.0, 3.0, 3.0))
    solid: Floats = ndimage.gaussian_filter(field, 0.6) + wrinkles * rng.uniform(0, 4)
    return solid


def _paint_depth(vertices: Floats, balls: Skeleton, rng: np.random.Generator) -> Floats:
    def spot(name: str, squash: tuple[float, float, float] = (1, 1, 1)) -> Floats:
        centre = vertices[np.linalg.norm(vertices - balls[name][:3], axis=1).argmin()]
        distance: Floats = np.linalg.norm((vertices - centre) * squash, axis=1)
        return distance

    muzzle = np.where(vertices[:, 2] < 0.44, vertices[:, 0].max() - vertices[:, 0], 1.0)
    lip = np.linalg.norm(vertices - balls["jaw"][:3] - (0.025, 0, 0), axis=1)
    trim = np.minimum.reduce(
        [
            vertices[:, 2] - rng.uniform(0.015, 0.08),
            muzzle - rng.uniform(0.015, 0.06),
            lip - rng.uniform(0.0, 0.055),
        ]
    )
    eyes = np.minimum(*(spot(f"{side}_eye", (1, 1, 0.7)) for side in "lr"))
    depths = [trim, spot("dot") - rng.uniform(0.036, 0.058), eyes - rng.uniform(0.012, 0.027)]
    return np.stack(depths, axis=1)


def _resting(vertices: Floats) -> dict[Pose, Floats]:
    """Each pose lies on the large face of the convex hull that is nearest to its rough attitude."""
    hull = ConvexHull(vertices)
    corners = vertices[hull.simplices]
    sides = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    areas, ups = np.linalg.norm(sides, axis=1), -hull.equations[:, :3]
    resting = {}
    for pose, rough in ROUGHLY_UP.items():
        off = np.arccos(np.clip(ups @ rough / np.linalg.norm(rough), -1, 1))
        resting[pose] = ups[np.argmax(areas * np.exp(-((off / np.radians(16)) ** 2)))]
    return resting


def make_pig(seed: int, *, variation: float = 1.0) -> Pig:
    """A pig of its own edition. With `variation` 0 it has the fitted shape."""
    rng = np.random.default_rng(seed)
    balls = _vary(rng, variation)
    solid = _solid(balls, rng)
    cells, faces, inward, _ = marching_cubes(solid, 0.0)
    clearance = [
        ndimage.map_coordinates(solid, (cells - inward * step).T, order=1, mode="nearest") / step
        for step in (1.5, 3, 6)
    ]
    vertices = cells * _CELL + _CORNER
    return Pig(
        vertices=(vertices - (0, 0, 0.35)).astype(np.float32),
        normals=-inward.astype(np.float32),
        faces=np.ascontiguousarray(faces, np.int32),
        openness=np.clip(np.mean(clearance, axis=0) * 1.1, 0, 1).astype(np.float32),
        paint_depth=_paint_depth(vertices, balls, rng).astype(np.float32),
        up=_resting(vertices),
    )
