"""Training examples for the detector: a patch of table in play, and the same patch earlier."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from pigstation.models.training import hands, scenes
from pigstation.models.training.clutter import add_clutter
from pigstation.models.training.materials import Example, Materials
from pigstation.models.training.mining import Decoy
from pigstation.models.training.render import Layer
from pigstation.models.training.scenes import photograph, pig_box, placement_of, plausible_roll
from pigstation.models.training.skeleton import Floats
from pigstation.models.training.surfaces import any_colour, noise
from pigstation.vision.images.compositing import Point, cast_shadow, paste, place, placement, warp
from pigstation.vision.images.geometry import Box, Image
from pigstation.vision.recognition.detector import STRIDE, TYPICAL_PIG, with_change

SIDE = 128
_PIG_PIXELS = 48
_ARMS, _DRAWN_HANDS = 2500, 150
_STILL_SHARE = 0.35


@dataclass(frozen=True)
class _Light:
    direction: Floats
    """Where a shadow falls, for each pixel of height."""
    softness: float
    darkness: Floats


@dataclass(frozen=True)
class _Arm:
    cut_out: Image
    at: Floats
    turn: float
    scale: float
    height: float
    smear: Point

    def placed(self, offset: Floats | float = 0) -> Image:
        return placement(hands.PALM, tuple(self.at + offset), self.turn, self.scale)


def _pig_cut_out(layer: Layer) -> Image:
    """A square with the pig in its middle, `_PIG_PIXELS` long."""
    box = pig_box(layer.cover, 0, np.eye(2, 3))
    matrix = placement(box.centre, (32, 32), 0, _PIG_PIXELS / box.size)
    whole = cv2.GaussianBlur(np.dstack([layer.colour, layer.cover[..., 0]]), (0, 0), 0.5)
    return cv2.warpAffine(whole, matrix, (64, 64))


def _relit(arm: Image, rng: np.random.Generator) -> Image:
    """The same arm with another skin tone, lit from one side."""
    greying = rng.uniform(-0.3, 0.6)
    tint = np.exp(rng.normal((0.06, -0.02, 0), (0.12, 0.05, 0.04)))
    mix = (np.eye(3) * (1 - greying) + greying * np.array([0.15, 0.35, 0.5])) * tint[:, None]
    opacity = arm[..., 3]
    dome = cv2.blur(cv2.blur(opacity.astype(np.float32) / 255, (15, 15)), (15, 15))
    down, across = np.gradient(dome)
    lamp = rng.normal(0, 11, 2) * rng.random()
    patches = cv2.resize(noise(rng, 5, 18, 64), opacity.shape[::-1]) * rng.uniform(0, 0.33)
    light = np.exp(lamp[0] * across + lamp[1] * down + patches) * rng.triangular(0.45, 1, 1.35)
    # Shadows on skin are red where light passes through it, and take on the table's colour below.
    powers = np.exp(rng.normal((0.1, 0.15, -0.1), 0.13))
    colours = cv2.transform(arm[..., :3], mix) * light[..., None] ** powers
    return np.dstack([np.minimum(cv2.convertScaleAbs(colours), opacity[..., None]), opacity])


def _flat(hand: Image) -> Image:
    """The hand in one colour, as in a glove or in very poor light."""
    colour = cv2.mean(hand, (hand[..., 3] > 250).astype(np.uint8))
    return cv2.convertScaleAbs(hand[..., 3:] / 255 * colour)


def _smear(rng: np.random.Generator, most: float) -> Point:
    heading, length = rng.uniform(0, 2 * np.pi), most * rng.random() ** 2
    return length * np.cos(heading), length * np.sin(heading)


class DetectorExamples:
    """Makes the pictures and masks that the detector trains on."""

    def __init__(self, materials: Materials, decoys: list[Decoy]) -> None:
        rng = np.random.default_rng(0)
        self._materials, self._surfaces, self._decoys = materials, materials.surfaces, decoys
        layers = (materials.pick_pigs(rng)[0] for _ in range(6000))
        self._pigs = [_pig_cut_out(layer) for layer in layers if len(layer.poses) == 1]
        kinds = [hands.photographed_hands(folder) for folder in materials.hand_folders] * 2
        kinds.append([hands.any_drawn_hand(rng) for _ in range(_DRAWN_HANDS)])
        self._arms = [self._new_arm(kinds[n % len(kinds)], rng) for n in range(_ARMS)]

    def _new_arm(self, choices: list[Image], rng: np.random.Generator) -> Image:
        hand = choices[rng.integers(len(choices))]
        cloth = self._surfaces.pick(rng, 64, 192, 0.5) * rng.triangular(0.05, 1, 1.1)
        arm = hands.with_arm(hand, rng, cloth if rng.random() < 0.45 else None)
        arm = _flat(arm) if rng.random() < 0.05 else _relit(arm, rng)
        return np.ascontiguousarray(arm[:, ::-1] if rng.random() < 0.5 else arm)

    def _table(self, rng: np.random.Generator, size: float) -> Image:
        """A little larger than an example, so that the camera can move."""
        side = SIDE + 32
        if self._decoys and rng.random() < 0.25:
            return self._decoys[rng.integers(len(self._decoys))].as_table(side, rng)
        table = self._surfaces.pick(rng, side, side, np.exp(rng.uniform(-1.4, 0.5)))
        if rng.random() < 0.15:  # Dyed cloth is more vivid than most surfaces.
            table = cv2.transform(table, 2.5 * np.eye(3) - 0.5)
        if rng.random() < 0.25:  # A mat, and the table beside it.
            corners = cv2.boxPoints(
                (rng.uniform(0, side, 2).tolist(), (300, 120), rng.uniform(0, 180))
            )
            mat = cv2.fillConvexPoly(np.zeros((side, side), np.uint8), corners.astype(int), (1,))
            cv2.copyTo(self._surfaces.pick(rng, side, side, 0.6), mat, table)
        for _ in range(rng.choice((0, 0, 0, 1, 2, 4))):
            add_clutter(table, rng.uniform(0, side, 2), size, rng, hands=False)
        return table

    def _any_arm(self, rng: np.random.Generator, size: float) -> _Arm:
        scale = min(size, 26) * rng.triangular(2.3, 3.6, 7) / hands.PALM_WIDTH
        turn = rng.uniform(0, 360)
        forwards = -np.array([np.sin(np.radians(turn)), np.cos(np.radians(turn))])
        at = rng.uniform(0, SIDE, 2) + forwards * scale * rng.triangular(-70, 0, 140)
        cut_out = self._arms[rng.integers(len(self._arms))]
        if rng.random() < 0.3:
            cut_out = cv2.transform(cut_out, np.diag([*np.exp(rng.normal(-0.25, 0.15, 3)), 1]))
        return _Arm(cut_out, at, turn, scale, size * rng.uniform(0.4, 2.5) ** 2, _smear(rng, 22))

    def _add_pig(
        self, picture: Image, at: Floats, size: float, light: _Light, rng: np.random.Generator
    ) -> Box:
        cut_out, flying = self._pigs[rng.integers(len(self._pigs))], rng.random() < 0.4
        matrix = placement((32, 32), tuple(at), rng.uniform(0, 360), size / _PIG_PIXELS)
        height = size * (rng.uniform(0.3, 2) if flying else 0.2)
        shifted = matrix + np.outer(light.direction * height, (0, 0, 1))
        softness, darkness = light.softness * height + 0.5, light.darkness * rng.uniform(0.3, 1)
        cast_shadow(picture, cut_out, shifted, softness=softness, darkness=darkness)
        smear = _smear(rng, 1.6 * size) if flying else (0, 0)
        paste(picture, place(cut_out, matrix, picture, smear=smear))
        return Box.square(at[0], at[1], size)

    def _add_resting_pigs(
        self, table: Image, size: float, count: int, rng: np.random.Generator
    ) -> list[Box]:
        """Alone or in close pairs, from any angle, with the shadows that they really cast."""
        boxes: list[Box] = []
        for number in range(count):
            layer, backdrop = self._materials.pick_pigs(rng)
            centre, pixels = rng.uniform(2, len(table) - 2, 2), size * rng.uniform(0.85, 1.15)
            move = placement_of(layer, 0, plausible_roll(layer.tilt, rng), pixels, centre)
            new = [pig_box(layer.cover, pig, move) for pig in range(len(layer.poses))]
            if any(a.within(b).area > 0.15 * b.area for a in new for b in boxes):
                continue
            if number == 0 and backdrop is not None and size > 20:
                table[:] = warp(backdrop, move, table.shape[1::-1], cv2.BORDER_REPLICATE)
            else:
                if number == 0 and rng.random() < 0.12:
                    table[:] = scenes.camouflage(table, layer, rng)
                scenes.paste(table, layer, move)
            boxes += [box for box in new if box.area]
        return boxes

    def _play(
        self,
        table: Image,
        resting: list[Box],
        arms: list[_Arm],
        size: float,
        light: _Light,
        rng: np.random.Generator,
    ) -> tuple[Image, Image, list[Box]]:
        """Draws arms and pigs. Returns the picture, where the arms are, and the pigs that show."""
        picture, covered, pigs = table.copy(), np.zeros((SIDE, SIDE), np.uint8), list(resting)
        for _ in range(rng.choice((0, 1, 3), p=(0.65, 0.25, 0.1))):  # A die in flight, say.
            before = picture.copy()
            add_clutter(picture, rng.uniform(0, SIDE, 2), size * 0.9, rng, hands=False)
            picture = cv2.addWeighted(picture, solid := rng.uniform(0.6, 1), before, 1 - solid, 0)
        at = rng.uniform(0, SIDE, 2)
        for _ in range(rng.integers(5) if size < 32 else rng.integers(2)):
            near = at + size * rng.uniform(0.6, 1.3) * np.array(_smear(rng, 1e3)).clip(-1, 1)
            at = near if rng.random() < 0.3 else rng.uniform(0, SIDE, 2)
            if all(np.hypot(*(at - pig.centre)) > 0.55 * size for pig in pigs):
                pigs.append(self._add_pig(picture, at, size * rng.uniform(0.85, 1.2), light, rng))
        unseen = [self._any_arm(rng, size)] if rng.random() < 0.45 else []
        for arm in arms + unseen:
            matrix, softness = arm.placed(light.direction * arm.height), light.softness * arm.height
            cast_shadow(picture, arm.cut_out, matrix, softness=softness, darkness=light.darkness)
        for arm in arms:
            paste(picture, patch := place(arm.cut_out, arm.placed(), picture, smear=arm.smear))
            if patch:
                covered[patch.window] = np.maximum(covered[patch.window], patch.pixels[..., 3])
        pigs = [pig for pig in pigs if _mean_within(covered, pig) < 150]
        for arm in arms:
            for _ in range(rng.choice((0, 0, 1, 2))):  # In the palm, or at the fingertips.
                at = arm.placed() @ (*rng.normal((64, 60), (12, 22)), 1)
                if all(np.hypot(*(at - pig.centre)) > 0.55 * size for pig in pigs):
                    pigs.append(self._add_pig(picture, at, size * 1.1, light, rng))
        return picture, covered, pigs

    def __call__(self, rng: np.random.Generator) -> Example:
        is_still = rng.random() < _STILL_SHARE
        is_large = rng.random() < (0.45 if is_still else 0.12)
        size = float(np.exp(rng.uniform(*np.log((30, 72) if is_large else (9.5, 30)))))
        # A shadow is lit by the sky, or by light off the hand, so it has a colour of its own.
        darkness = 1 - rng.triangular(0.12, 0.45, 0.9) ** np.exp(rng.normal(0, 0.13, 3))
        light = _Light(rng.normal(0, 0.6, 2), rng.uniform(0.12, 0.5) ** 2, darkness)
        frames, covered, pigs = (self._still if is_still else self._live)(size, light, rng)
        return {
            "picture": _filmed(frames, rng),
            "hand": cv2.resize(covered, (SIDE // STRIDE,) * 2, interpolation=cv2.INTER_AREA),
            **_centre_targets(pigs),
        }

    def _still(
        self, size: float, light: _Light, rng: np.random.Generator
    ) -> tuple[list[Image], Image, list[Box]]:
        """A photo has no earlier frame, so a hand in it is part of the table, and is no pig."""
        table = self._table(rng, size)[16:-16, 16:-16].copy()
        if rng.random() < 0.08:  # A smaller copy of the photo finds this pig. Its legs are no pigs.
            self._add_resting_pigs(table, rng.uniform(115, 260), 1, rng)
            return [table], np.zeros((SIDE, SIDE), np.uint8), []
        pigs = self._add_resting_pigs(table, size, int(rng.integers(9 if size < 30 else 5)), rng)
        if rng.random() < 0.25:
            arm = self._any_arm(rng, size * rng.uniform(0.3, 1))
            table, _, pigs = self._play(table, pigs, [arm], size, light, rng)
        return [table], np.zeros((SIDE, SIDE), np.uint8), pigs

    def _live(
        self, size: float, light: _Light, rng: np.random.Generator
    ) -> tuple[list[Image], Image, list[Box]]:
        """A frame, and an earlier one that is usually of the table alone, but not always."""
        table = self._table(rng, size)
        lying = self._add_resting_pigs(table, size, rng.choice((0, 0, 1, 2, 3)), rng)
        resting = [Box(*np.subtract(box, 16)) for box in lying]
        arms = [self._any_arm(rng, size) for _ in range(rng.choice((0, 1, 1, 1, 1, 1, 2)))]
        picture, covered, pigs = self._play(table[16:-16, 16:-16], resting, arms, size, light, rng)
        kind, knocked = rng.random(), rng.random() < 0.25
        x, y = np.clip(rng.normal(16.5, knocked * rng.uniform(0, 2.6) ** 2, 2), 0, 32).astype(int)
        earlier = self._table(rng, size) if kind < 0.04 else table
        before = [_moved(arm, size, rng) for arm in arms] if kind > 0.9 else []
        before += [self._any_arm(rng, size)] if 0.78 < kind <= 0.9 else []
        reference = self._play(earlier[y:, x:][:SIDE, :SIDE], [], before, size, light, rng)[0]
        return [picture, reference], covered, pigs


def _centre_targets(boxes: list[Box]) -> Example:
    """A peak at each pig's centre, and around it the way to that centre and the pig's size."""
    cells = SIDE // STRIDE
    down, across = np.indices((cells, cells)) + 0.5
    heat, shape = np.zeros((cells, cells)), np.zeros((3, cells, cells))
    for box in boxes:
        x, y = np.array(box.centre) / STRIDE
        spread = max(0.6, np.sqrt(box.size / STRIDE) / 3)
        peak = np.exp(0.2 - ((across - x) ** 2 + (down - y) ** 2) / (2 * spread**2)).clip(max=1)
        if 0 <= x < cells and 0 <= y < cells:
            peak[int(y), int(x)] = 1
        size = np.full_like(heat, np.log(box.size / TYPICAL_PIG))
        shape = np.where(peak > heat, np.stack([x - across, y - down, size]), shape)
        heat = np.maximum(heat, peak)
    return {"heat": heat, "shape": shape}


def _moved(arm: _Arm, size: float, rng: np.random.Generator) -> _Arm:
    heading, distance = rng.uniform(0, 2 * np.pi), size * rng.uniform(0.45, 1.5) ** 2
    at = arm.at + distance * np.array([np.cos(heading), np.sin(heading)])
    return replace(arm, at=at, turn=arm.turn + rng.normal(0, 8))


def _mean_within(mask: Image, box: Box) -> float:
    x0, y0, x1, y1 = (int(np.clip(edge, 0, SIDE - 1)) for edge in box)
    return float(mask[y0 : y1 + 1, x0 : x1 + 1].mean())


def _filmed(frames: list[Image], rng: np.random.Generator) -> Image:
    """One frame or two through one camera, as the model's input. The light may differ in them."""
    sun = scenes.sunlight(rng, SIDE) if rng.random() < 0.15 else None
    seed, is_grey = int(rng.integers(2**32)), rng.random() < 0.05
    grain, filmed = rng.uniform(0, 2.2) ** 2 * (len(frames) - 0.7), []
    for frame in frames:
        if sun is not None:
            frame = cv2.multiply(frame, sun, scale=1 / 128)
        if rng.random() < 0.35:
            change = rng.normal(0.05, 0.22) + rng.normal(0, 0.05, 3)
            change += (any_colour(rng) / 255 - 0.5) * 0.7 * (rng.random() < 0.2)
            frame = cv2.transform(frame, np.diag(np.exp(change)))
        if rng.random() < 0.08:  # A flickering lamp makes bands under a rolling shutter.
            wave = np.sin(np.arange(SIDE) * rng.uniform(0.03, 0.2) + rng.uniform(0, 7))
            frame = cv2.convertScaleAbs(frame * (1 + rng.uniform(0, 0.3) * wave[:, None, None]))
        if rng.random() < 0.08:  # The focus hunts.
            frame = cv2.GaussianBlur(frame, (0, 0), rng.uniform(0.5, 1.6))
        frame = photograph(frame, np.random.default_rng(seed), blur=0.7)
        speckle = cv2.resize(rng.standard_normal((72, 72, 3), np.float32), (SIDE, SIDE))
        frame = cv2.add(frame, speckle * grain * 0.77, dtype=cv2.CV_8U)
        filmed.append(cv2.transform(frame, np.full((3, 3), 1 / 3)) if is_grey else frame)
    return with_change(filmed[0], filmed[-1])
