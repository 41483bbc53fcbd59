"""Checks the printable parts on paper. Nothing here shows that a real rod or button fits."""

import io
import subprocess
import zipfile
from itertools import combinations

import cv2
import numpy as np
import pytest
import trimesh

from deploy.make_parts import PRINTABLE, SOURCES, build
from tests.support.programs import needed
from tests.support.stand import FENCE, draw_fence, in_picture, part, sizes, stand, turned_over

BED_MM = 180
PARTS = sorted(path.stem for path in SOURCES.glob("*.scad"))
GUIDE = (SOURCES.parents[1] / "docs/build.md").read_text("utf-8")
PLA_GRAMS = 1.24 / 1000


@pytest.mark.slow
@pytest.mark.parametrize("name", PARTS)
def test_a_file_matches_its_source(name, tmp_path):
    needed("openscad")
    build(SOURCES / f"{name}.scad", tmp_path / "part.stl")
    built, kept = trimesh.load_mesh(tmp_path / "part.stl"), part(name)
    corners = [np.unique(mesh.vertices.round(2), axis=0) for mesh in (built, kept)]
    assert np.array_equal(*corners), "Run: python deploy/make_parts.py"
    assert built.volume == pytest.approx(kept.volume, rel=1e-4)


@pytest.mark.parametrize("name", PARTS)
def test_a_part_is_one_watertight_piece_that_sits_on_the_bed(name):
    mesh = part(name)
    assert mesh.is_watertight
    assert mesh.volume > 0
    assert mesh.body_count == 1
    assert max(mesh.extents) <= BED_MM
    assert mesh.bounds[0][2] == pytest.approx(0)


def test_anyone_gets_the_files_that_the_guide_links_to(rig):
    download = zipfile.ZipFile(io.BytesIO(rig.client("192.168.1.9").get("/parts.zip").data))
    assert len(PARTS) == 12
    assert download.namelist() == [f"{name}.stl" for name in PARTS]
    for name in download.namelist():
        assert download.read(name) == (PRINTABLE / name).read_bytes()
        assert f"(../pigstation/web/printable/{name})" in GUIDE


def tipping_load(base_density):
    """The grams on the camera that would tip the stand, with no fence or cable to hold it."""
    parts, reach = stand(), sizes().reach
    densities = {"base": base_density, "pi_cover": 0.9, "camera_head": 1}
    masses = [(x.volume * PLA_GRAMS * densities[n], x.center_mass[:2]) for n, x in parts.items()]
    masses += [(45, (-40, 0)), (4, (reach, 0)), (20, (0, 0))]  # The Pi, the camera and a dowel.
    on_the_table = parts["base"].vertices[parts["base"].vertices[:, 2] < 0.01, :2]
    outline, loads = cv2.convexHull(on_the_table.astype(np.float32))[:, 0], []
    for start, end in zip(outline, np.roll(outline, -1, axis=0), strict=True):
        outwards = np.array([end[1] - start[1], start[0] - end[0]])
        holding = sum(grams * (start - place) @ outwards for grams, place in masses)
        assert holding > 0
        if (lever := ((reach, 0) - start) @ outwards) > 0:
            loads.append(holding / lever)
    return min(loads)


@pytest.mark.parametrize("base_density", [1, 0.45], ids=["solid", "with sparse infill"])
def test_the_stand_bears_200_grams_on_the_camera(base_density):
    assert (load := tipping_load(base_density)) > 200
    assert f"{load // 10 * 10:.0f} g" in GUIDE


@pytest.mark.slow
@pytest.mark.parametrize("assembly", ["stand", "console"])
def test_no_two_parts_take_the_same_room(assembly, tmp_path):
    parts = stand() | {name: part(name) for name in FENCE}
    parts["pi_cover"].apply_translation((0, 0, 0.02))
    if assembly == "console":
        shell = turned_over("console", (0, 0, sizes().console_size[2] + 3.02), about=(0, 1, 0))
        parts = {"console": shell, "console_floor": part("console_floor")}
    for first, second in combinations(parts.values(), 2):
        if (first.bounds[0] < second.bounds[1]).all() and (
            second.bounds[0] < first.bounds[1]
        ).all():
            assert shared_volume(first, second, tmp_path) < 1


def shared_volume(first, second, folder):
    """OpenSCAD will not export nothing, so a cube of a known size goes with it."""
    first.export(folder / "a.stl"), second.export(folder / "b.stl")
    source = 'intersection() { import("a.stl"); import("b.stl"); } translate([0, 0, -9]) cube(1);'
    (folder / "both.scad").write_text(source)
    command = [needed("openscad"), "-o", folder / "both.stl", folder / "both.scad"]
    assert "ERROR" not in subprocess.run(command, check=True, capture_output=True, text=True).stderr
    return trimesh.load_mesh(folder / "both.stl").volume - 1


def silhouette(meshes, axes):
    """Seen along the third axis, at four pixels a millimetre, with the origin at (1000, 1000)."""
    picture = np.zeros((2400, 2400), np.uint8)
    for mesh in meshes:
        for corners in mesh.triangles[..., axes]:
            cv2.fillConvexPoly(picture, (4 * corners + 1000).round().astype(np.int32), (1,))
    return picture


def holes_in(picture):
    """The area and the narrower side of each, in millimetres."""
    _, _, stats, _ = cv2.connectedComponentsWithStats(1 - picture, connectivity=4)
    return [(area / 16, min(width, height) / 4) for *_, width, height, area in stats[2:]]


def test_the_fence_closes_round_the_mat_and_no_piece_pulls_out_sideways():
    ring = [silhouette([part(name)], [0, 1]) for name in ("base", *FENCE)]
    area, width = max(holes_in(np.max(ring, axis=0)))
    assert (area, width) == pytest.approx((np.prod(sizes().mat), sizes().mat[0]), rel=0.01)
    for piece in ring:
        others = np.max([each for each in ring if each is not piece], axis=0)
        for shift in ((8, 0), (-8, 0), (0, 8), (0, -8)):
            assert (np.roll(piece, shift, (0, 1)) & others).sum() > (piece & others).sum() + 30


def test_the_camera_sees_the_whole_of_a_pig_anywhere_inside_the_fence():
    at, width = sizes(), 2304
    corners = [
        (at.reach + x * at.mat[0] / 2, y * at.mat[1] / 2, z)
        for x in (-1, 1)
        for y in (-1, 1)
        for z in (0, at.pig_height)
    ]
    seen = in_picture(corners, width)
    assert (seen > 20).all()
    assert (seen < (width - 20, width * 9 / 16 - 20)).all()
    (left, top), (right, bottom) = seen[[0, 6]].round().astype(int)
    fence = draw_fence(np.zeros((width * 9 // 16, width, 3), np.uint8)).any(axis=2)
    assert not fence[top + 1 : bottom - 1, left + 1 : right - 1].any()
    assert 0.01 < fence.mean() < 0.15
    for name in ("pi_cover", "base"):  # Nothing tall leans into the picture.
        tall = (mesh := stand()[name]).vertices[mesh.vertices[:, 2] > at.pig_height]
        assert (in_picture(tall, width)[:, 1] < 0).all()
    assert f"{at.mat[1] / 10} \N{MULTIPLICATION SIGN} {at.mat[0] / 10} cm" in GUIDE


def test_the_cover_lets_in_air_but_no_drink_or_finger():
    cover = stand()["pi_cover"]
    assert holes_in(silhouette([cover], [0, 1])) == []
    slots = holes_in(silhouette([cover], [0, 2]))
    assert sum(area for area, _ in slots) > 2000
    assert max(width for _, width in slots) < 4
