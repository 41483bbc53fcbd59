"""Stages what happens at a table, frame by frame, in front of a whole station."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from pigstation.engine import Pose
from pigstation.vision.images.frame import THUMBNAIL_PIXELS, Frame
from pigstation.vision.images.geometry import shrink
from tests.scenes import props
from tests.scenes.props import HEIGHT, MARGIN, PIG, WIDTH, Hand, Piece

RATE = 30
AWAY = HEIGHT + 330
"""A hand this far down is out of view."""


@dataclass(frozen=True)
class Scene:
    surface: str = "felt"
    pigs: tuple = ()
    things: tuple = ()
    hand: Hand | None = None
    held: tuple = ()
    """Pigs on top of the hand."""
    light: tuple = (1, 1, 1)
    knock: tuple = (0, 0)
    """How far the camera has been moved, in pixels."""
    blur: float = 0


class ScenePlayer:
    def __init__(self, rig, *, seed=0, pigs=None, **scene):
        self.rig, self.rng = rig, np.random.default_rng(seed)
        self.scene, self.skin = Scene(**scene), props.SKINS[0]
        self.came_to_rest = self.shown_at = None
        """When the last toss stopped moving, and when the page then first changed."""
        self._pictures, self._drawn = pigs or props.rendered_pigs(), (None, None, None)
        self._grain = self.rng.normal(0, 3, (HEIGHT + 8, WIDTH, 3)).astype(np.int8)

    # Frames

    def _draw(self, scene):
        right, down = scene.knock
        picture = props.surface(scene.surface)[MARGIN - down :, MARGIN - right :]
        picture = picture[:HEIGHT, :WIDTH].copy()

        def knocked(item):
            return replace(item, x=item.x + right, y=item.y + down)

        for thing in scene.things:
            props.draw_thing(picture, knocked(thing))
        for pig in scene.pigs:
            props.draw_pig(picture, self._pictures, knocked(pig))
        if scene.hand:
            props.draw_hand(picture, knocked(scene.hand))
        for pig in scene.held:
            props.draw_pig(picture, self._pictures, knocked(pig))
        if scene.blur:
            picture = cv2.blur(picture, (int(3.5 * scene.blur),) * 2)
        return picture, shrink(picture, THUMBNAIL_PIXELS)

    def frame(self, **changes):
        self.scene = scene = replace(self.scene, **changes)
        if (unlit := replace(scene, light=None)) != self._drawn[0]:
            self._drawn = unlit, *self._draw(scene)
        (_, full, small), lamp = self._drawn, np.diag(scene.light).astype(float)
        grain = self._grain[self.rng.integers(8) :][:HEIGHT]
        grey = cv2.cvtColor(cv2.transform(small, lamp), cv2.COLOR_BGR2GRAY)
        thumbnail = cv2.add(grey, grain[: len(grey), : grey.shape[1], 0] // 2, dtype=cv2.CV_8U)

        def picture():
            return cv2.add(cv2.transform(full, lamp), grain, dtype=cv2.CV_8U)

        rig, before = self.rig, self.rig.station.board.latest
        rig.now += 1 / RATE
        rig.station.lookout.see(rig.camera, Frame(rig.now, thumbnail, picture))
        rig.station.step()
        if self.shown_at is None and rig.station.board.latest is not before:
            self.shown_at = rig.now

    def wait(self, seconds=0.6, **changes):
        for _ in range(round(seconds * RATE)):
            self.frame(**changes)
        return self

    def lay(self, pigs):
        return self.wait(0.1, pigs=pigs)

    # Hands

    def reach(self, x, y, seconds=0.3, **kind):
        """Moves the hand, which comes into view if it was not."""
        hand = self.scene.hand or Hand(x, AWAY, **{"skin": self.skin, **kind})
        for at in np.linspace((hand.x, hand.y), (x, y), round(seconds * RATE) + 1)[1:]:
            self.frame(hand=replace(hand, x=at[0], y=at[1]))
        return self

    def withdraw(self, seconds=0.25):
        if self.scene.hand:
            self.reach(self.scene.hand.x, AWAY, seconds).frame(hand=None, held=())
        return self

    def pick_up(self, *pigs, seconds=0.2):
        """These pigs, or all. The hand stays where it took the last."""
        for pig in pigs or self.scene.pigs:
            self.reach(pig.x, pig.y, seconds)
            self.frame(pigs=tuple(each for each in self.scene.pigs if each != pig))
        return self

    def scoop(self):
        return self.pick_up().withdraw()

    def put_down(self, pig):
        self.reach(pig.x, pig.y).frame(pigs=(*self.scene.pigs, pig))
        return self.withdraw()

    def push(self, pig, right, down, turn=0, seconds=0.4):
        """Slides one pig along with a fingertip."""
        others = tuple(each for each in self.scene.pigs if each != pig)
        self.reach(pig.x, pig.y + 0.6 * PIG, finger=True)
        for part in np.linspace(0, 1, round(seconds * RATE)):
            x, y = pig.x + right * part, pig.y + down * part
            moved = replace(pig, x=x, y=y, turn=pig.turn + turn * part)
            self.frame(pigs=(*others, moved), hand=replace(self.scene.hand, x=x, y=y + 0.6 * PIG))
        return self

    # Pigs

    def landing(self, throw):
        """Where a throw might land: apart, and clear of the clutter."""
        while True:
            first = self.rng.uniform((230, 170), (WIDTH - 200, HEIGHT - 190))
            spots = first, first + self.rng.normal(0, 2.5 * PIG, 2)
            taken = [
                (thing.x + along, thing.y)
                for thing in self.scene.things
                for along in (-150, 0, 150)
            ]
            if (
                all(
                    200 < x < WIDTH - 170
                    and 150 < y < HEIGHT - 150
                    and all(np.hypot(x - a, y - b) > 1.9 * PIG for a, b in taken)
                    for x, y in spots
                )
                and np.hypot(*(spots[0] - spots[1])) > 1.5 * PIG
            ):
                return tuple(
                    Piece(pose, x, y, self.rng.uniform(-180, 180), int(self.rng.integers(99)))
                    for pose, (x, y) in zip(throw.pigs, spots, strict=True)
                )

    def fly(self, pigs, *, rock=0.0, meanwhile=dict):
        """They tumble in from the near edge, and rock for `rock` seconds."""
        lying, spins = self.scene.pigs, self.rng.uniform(300, 700, len(pigs))
        for left in np.linspace(1, 0, 12)[:-1]:
            flying = [
                replace(
                    pig,
                    pose=list(Pose)[self.rng.integers(4)] if left > 0.2 else pig.pose,
                    x=pig.x + (WIDTH / 2 - pig.x) * 0.6 * left**2,
                    y=pig.y + (HEIGHT + PIG - pig.y) * left**1.5,
                    turn=pig.turn + spin * left,
                    height=0.4 * left * abs(np.cos(7 * left)),
                )
                for pig, spin in zip(pigs, spins, strict=True)
            ]
            self.frame(pigs=(*lying, *flying), **meanwhile())
        for number in range(round(rock * RATE)):
            sway = np.cos(number * 0.9)
            rocking = replace(pigs[0], x=pigs[0].x + 6 * sway, turn=pigs[0].turn + 14 * sway)
            self.frame(pigs=(*lying, rocking, *pigs[1:]), **meanwhile())
        self.came_to_rest, self.shown_at = self.rig.now + 1 / RATE, None
        self.frame(pigs=(*lying, *pigs), **meanwhile())
        return self

    def toss(self, throw, **how):
        """The whole of an ordinary throw."""
        if self.scene.pigs:
            self.scoop().wait(0.4)
        return self.fly(self.landing(throw), **how).wait()
