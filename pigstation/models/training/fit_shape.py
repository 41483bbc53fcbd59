"""Fits the pig's skeleton to the outlines and landmarks of cut-out close-ups.

Starts from `pig_sketch.json`, a guess by eye. `landmarks.jsonl` is model-labelled.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch.nn import functional

from pigstation.models.training import skeleton
from pigstation.models.training.photos import labelled_photos
from pigstation.models.training.skeleton import LEGS, Floats
from pigstation.vision.images.geometry import Box, Image

_SIDE = 200
_OUTLINE_POINTS = 160
_MARKS = (*LEGS, "snout", "jaw", "l_ear", "r_ear", "tail", "dot", "l_eye", "r_eye")
_ON_MIDLINE = ("rump", "loin", "withers", "belly_rear", "belly_front")


@dataclass(frozen=True)
class _CloseUp:
    """One photo, in coordinates that run from -1 to 1."""

    picture: Image
    outline: Floats
    outside: Floats
    """Each pixel's distance from the pig."""
    marks: Floats
    """NaN for a landmark that is hidden."""


def _close_up(path: Path, box: Box, marks: dict[str, list[int]]) -> _CloseUp:
    window = Box.square(*box.centre, box.size * 1.2)
    scale = _SIDE / window.size
    move = np.array([[scale, 0, -window.x0 * scale], [0, scale, -window.y0 * scale]])
    picture = cv2.warpAffine(cv2.imread(str(path)), move, (_SIDE, _SIDE), borderValue=(255,) * 3)
    pig = (picture.min(axis=2) < 232).astype(np.uint8)
    outlines, _ = cv2.findContours(pig, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    outline = max(outlines, key=cv2.contourArea)[:, 0]
    picked = np.linspace(0, len(outline) - 1, _OUTLINE_POINTS).astype(int)
    points = np.array([marks.get(name, (np.nan, np.nan)) for name in _MARKS])
    return _CloseUp(
        picture,
        outline[picked] * 2.0 / _SIDE - 1,
        cv2.distanceTransform(1 - pig, cv2.DIST_L2, 5) * 2.0 / _SIDE,
        (points - window[:2]) * 2 / window.size - 1,
    )


def _landmarks(ball: dict[str, torch.Tensor]) -> torch.Tensor:
    def surface(name: str, before: str) -> torch.Tensor:
        outward = functional.normalize(ball[name][:3] - ball[before][:3], dim=0)
        return ball[name][:3] + outward * ball[name][3] * 0.8

    return torch.stack(
        [
            *(surface(f"{leg}_foot", f"{leg}_knee") for leg in LEGS),
            surface("snout", "muzzle"),
            surface("jaw", "jowl"),
            *(surface(f"{side}_ear_tip", f"{side}_ear_mid") for side in "lr"),
            surface("tail_5", "tail_4"),
            *(ball[name][:3] for name in ("dot", "l_eye", "r_eye")),
        ]
    )


def _off_belly(ball: dict[str, torch.Tensor], end: str) -> torch.Tensor:
    """How far the teats at one end of their rows float off the belly."""
    belly = ball[f"belly_{end}"]
    teats = torch.stack([ball[f"{side}_teat_{end}"][:3] for side in "lr"])
    return (teats - belly[:3]).norm(dim=1) - belly[3] - 0.005


def _project(points: torch.Tensor, cameras: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Where each camera sees each point, and how much it magnifies there."""
    right = functional.normalize(cameras[:, 0:3], dim=1)
    forward = functional.normalize(torch.linalg.cross(right, cameras[:, 3:6]), dim=1)
    turn = torch.stack([right, torch.linalg.cross(forward, right), forward], dim=2)
    seen = (points - torch.tensor([0, 0, 0.35])) @ turn
    zoom = cameras[:, 8:9] / (1 + seen[..., 2] * cameras[:, 9:10].clamp(0.03, 0.35))
    return seen[..., :2] * zoom[..., None] + cameras[:, None, 6:8], zoom


def _mark_error(points: torch.Tensor, cameras: torch.Tensor, marks: torch.Tensor) -> torch.Tensor:
    miss = (_project(points, cameras)[0] - marks.nan_to_num()) * ~marks.isnan()
    return (miss.square().sum(2) + 4e-4).sqrt().mean(1)


def _first_cameras(points: torch.Tensor, marks: torch.Tensor, tries: int = 24) -> torch.Tensor:
    """The best of several random starts for each photo, by its landmarks alone."""
    cameras = torch.randn(len(marks) * tries, 10)
    cameras[:, 6:] = torch.tensor([0, 0, 1.6, 0.15])
    optimiser = torch.optim.Adam([cameras.requires_grad_()], 0.05)
    for _ in range(250):
        error = _mark_error(points, cameras, marks.repeat_interleave(tries, 0))
        optimiser.zero_grad()
        (error + (cameras[:, 8] - 1.6).square() * 0.02).sum().backward()
        optimiser.step()
    best = error.view(-1, tries).argmin(1)
    return cameras.detach().view(-1, tries, 10)[torch.arange(len(marks)), best]


def _fit(photos: list[_CloseUp], steps: int) -> tuple[skeleton.Skeleton, list[Image]]:
    sketch = skeleton.load(Path(__file__).with_name("pig_sketch.json"))
    names = list(sketch)
    start = torch.tensor(np.array(list(sketch.values()))).float()
    blend = torch.tensor(np.concatenate(list(skeleton.blends(names, 7).values()))).float()
    outline, outside, marks = (
        torch.tensor(np.array([getattr(photo, field) for photo in photos])).float()
        for field in ("outline", "outside", "marks")
    )
    balls = start.clone().requires_grad_()
    cameras = _first_cameras(_landmarks(dict(zip(names, start, strict=True))), marks)
    optimiser = torch.optim.Adam(
        [{"params": [balls], "lr": 0.002}, {"params": [cameras.requires_grad_()], "lr": 0.02}]
    )
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    rim = torch.polar(torch.ones(8), torch.arange(8) * torch.pi / 4)
    for _ in range(steps):
        ball = dict(zip(names, balls, strict=True))
        swept = blend @ balls
        centres, zoom = _project(swept[:, :3], cameras)
        radii = swept[:, 3] * zoom
        gap = (torch.cdist(outline, centres) - radii[:, None]).amin(2)
        edge = centres[:, :, None] + radii[..., None, None] * torch.view_as_real(rim)
        spill = functional.grid_sample(outside[:, None], edge, align_corners=False)
        loss = (
            (gap.square() + 1e-4).sqrt().mean()
            + 2 * spill.mean()
            + 0.7 * _mark_error(_landmarks(ball), cameras, marks).mean()
            + ((balls - start).square() * torch.tensor([0.02, 0.02, 0.02, 0.3])).sum()
            + 5 * sum(_off_belly(ball, end).square().sum() for end in ("front", "rear"))
            + sum(ball[name][1].square() for name in _ON_MIDLINE)
            + 5 * sum((ball[f"{leg}_foot"][2] - ball[f"{leg}_foot"][3]).square() for leg in LEGS)
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    click.echo(f"Mean outline error: {(gap.abs() / cameras[:, 8:9]).mean():.4f} pig lengths")
    drawn = [
        _overlay(photo.picture, at.detach().numpy(), size.detach().numpy())
        for photo, at, size in zip(photos, centres, radii, strict=True)
    ]
    return dict(zip(names, balls.detach().numpy(), strict=True)), drawn


def _overlay(picture: Image, centres: Floats, radii: Floats) -> Image:
    shape = np.zeros(picture.shape[:2], np.uint8)
    for (x, y), radius in zip((centres + 1) * _SIDE / 2, radii * _SIDE / 2, strict=True):
        cv2.circle(shape, (round(x), round(y)), round(radius), (1,), -1)
    outlines, _ = cv2.findContours(shape, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return cv2.drawContours(picture.copy(), outlines, -1, (0, 120, 0))


@click.command(help=__doc__)
@click.argument("photos", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--overlays", type=click.Path(path_type=Path), help="Folder for fit-on-photo images.")
@click.option("--steps", default=700)
@click.option("--seed", default=0)
def main(photos: Path, overlays: Path | None, steps: int, seed: int) -> None:
    torch.manual_seed(seed)
    boxes = {photo.name: photo.pigs[0].box for photo in labelled_photos(photos, "shape/")}
    lines = Path(__file__).with_name("landmarks.jsonl").read_text().splitlines()
    rows = [json.loads(line) for line in lines]
    fitted, drawn = _fit(
        [_close_up(photos / row["file"], boxes[row["file"]], row["marks"]) for row in rows], steps
    )
    skeleton.save(fitted, skeleton.FITTED)
    if overlays:
        overlays.mkdir(parents=True, exist_ok=True)
        for number, picture in enumerate(drawn):
            cv2.imwrite(str(overlays / f"{number:02}.png"), picture)


if __name__ == "__main__":
    main()
