"""The renderer's inner loops."""

import numba
import numpy as np

from pigstation.models.training.skeleton import Floats
from pigstation.vision.images.geometry import Image


@numba.njit(cache=True, fastmath=True)
def draw_triangles(points: Floats, faces: Image, values: Floats, height: int, width: int) -> Floats:
    """Interpolates each vertex's `values` over its triangles. `points` are (x, y, depth)."""
    picture = np.zeros((height, width, values.shape[1]), np.float32)
    nearest = np.full((height, width), 1e9, np.float32)
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        ax, ay, bx, by = points[a, 0], points[a, 1], points[b, 0], points[b, 1]
        cx, cy = points[c, 0], points[c, 1]
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if abs(area) < 1e-9:
            continue
        left, right = max(0, int(min(ax, bx, cx)) + 1), min(width, int(max(ax, bx, cx)) + 1)
        for y in range(max(0, int(min(ay, by, cy)) + 1), min(height, int(max(ay, by, cy)) + 1)):
            for x in range(left, right):
                u = ((bx - x) * (cy - y) - (by - y) * (cx - x)) / area
                v = ((cx - x) * (ay - y) - (cy - y) * (ax - x)) / area
                w = 1 - u - v
                if min(u, v, w) < -1e-3:
                    continue
                depth = u * points[a, 2] + v * points[b, 2] + w * points[c, 2]
                if depth < nearest[y, x]:
                    nearest[y, x] = depth
                    for k in range(values.shape[1]):
                        picture[y, x, k] = u * values[a, k] + v * values[b, k] + w * values[c, k]
    return picture


@numba.njit(cache=True, fastmath=True)
def cast_light(
    vertices: Floats, normals: Floats, light: Floats, reach: float, cells: int
) -> tuple[Floats, Floats]:
    """Shines one distant light on points that stand on a table.

    Returns how much of it each point receives, and a map of the table out to `reach`
    holding the height of whatever shades each cell, or 0.
    """
    heights = np.zeros((cells, cells), np.float32)
    scale = cells / (2 * reach)
    slope_x, slope_y = light[0] / light[2], light[1] / light[2]
    for n in range(len(vertices)):
        z = vertices[n, 2]
        i = int((vertices[n, 1] - slope_y * z + reach) * scale)
        j = int((vertices[n, 0] - slope_x * z + reach) * scale)
        if 0 <= i < cells and 0 <= j < cells:
            heights[i, j] = max(heights[i, j], z + 1e-3)
    received = np.zeros(len(vertices), np.float32)
    lift = 1.3 / scale  # Off the surface by a cell or so, or it would shade itself.
    for n in range(len(vertices)):
        facing = normals[n, 0] * light[0] + normals[n, 1] * light[1] + normals[n, 2] * light[2]
        if facing <= 0:
            continue
        z = vertices[n, 2] + normals[n, 2] * lift
        i = int((vertices[n, 1] + normals[n, 1] * lift - slope_y * z + reach) * scale)
        j = int((vertices[n, 0] + normals[n, 0] * lift - slope_x * z + reach) * scale)
        if not (0 <= i < cells and 0 <= j < cells and heights[i, j] > z + 0.02):
            received[n] = facing
    return received, heights
