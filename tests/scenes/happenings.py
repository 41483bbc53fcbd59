"""The ways in which a table is untidy. Each takes a `ScenePlayer` whose pigs are at rest."""

from dataclasses import replace

import numpy as np

from pigstation.engine import Pose
from tests.scenes.player import AWAY, RATE
from tests.scenes.props import HEIGHT, PIG, SKINS, THINGS, WIDTH, Hand, Piece, Thing

# None of these is a toss.


def hand_crosses(table):
    skin = (*SKINS, None)[table.rng.integers(len(SKINS) + 1)]
    y = table.rng.uniform(200, 450)
    table.reach(150, y, skin=skin).reach(WIDTH - 150, y, 0.6).withdraw().wait()


def hand_hides_the_pigs(table):
    for pig in table.scene.pigs:
        table.reach(pig.x, pig.y).wait(table.rng.uniform(0.2, 2))
    table.withdraw().wait()


def sleeve_fills_the_view(table):
    before, shade = table.scene, table.rng.uniform(0.05, 0.9)
    table.wait(
        table.rng.uniform(0.2, 2.5),
        pigs=(),
        things=(),
        blur=40,
        light=(shade, shade / 2, shade / 2),
    )
    table.scene = before
    table.wait()


def picked_up_one_at_a_time(table):
    for pig in table.scene.pigs:
        table.pick_up(pig, seconds=0.7).wait(0.4).withdraw(0.6).wait()


def _slid(table):
    """Where the pigs would be after a slide towards the middle. Each turns a little by itself."""
    middle = np.mean([(pig.x, pig.y) for pig in table.scene.pigs], axis=0)
    right, down = np.sign((WIDTH / 2, HEIGHT / 2) - middle) * table.rng.uniform((80, 0), (200, 60))
    return [(pig, right, down, table.rng.uniform(-50, 50)) for pig in table.scene.pigs]


def slid_under_a_hand(table):
    moves = _slid(table)
    for pig, right, down, turn in moves:
        slid = replace(pig, x=pig.x + right, y=pig.y + down, turn=pig.turn + turn)
        table.pick_up(pig).reach(slid.x, slid.y).wait(table.rng.choice((0, 0.5)))
        table.frame(pigs=(*table.scene.pigs, slid))
    table.withdraw().wait()


def pushed_by_a_finger(table):
    for move in _slid(table):
        table.push(*move)
    table.wait(table.rng.choice((0, 0.6))).withdraw().wait()


def held_on_a_palm(table):
    table.scoop().wait().reach(600, 380)
    held = (
        Piece(Pose.SIDE_DOT, 555, 385, 40, height=0.2),
        Piece(Pose.RAZORBACK, 655, 400, height=0.2),
    )
    table.wait(1, held=held).wait(0.2, held=()).withdraw().wait()


def light_switched_off_and_on(table):
    light = table.scene.light
    table.wait(table.rng.uniform(0.2, 3), light=(0.03,) * 3).wait(light=light)


def light_changes(table):
    lamps = (1, 1, 1), (0.55, 0.55, 0.55), (0.6, 0.85, 1.1), (1.15, 1.05, 0.95)
    wanted = lamps[table.rng.integers(len(lamps))]
    for light in np.linspace(table.scene.light, wanted, table.rng.choice((2, 40))):
        table.frame(light=tuple(light))
    table.wait()


def light_flickers(table):
    light = table.scene.light
    for number in range(RATE):
        table.frame(light=tuple(np.multiply(light, 1 + 0.12 * np.sin(2.1 * number))))
    table.wait(light=light)


def camera_knocked(table):
    end = table.rng.integers(-70, 70, 2)
    for number in range(8):
        swing = end + np.array([30, 18]) * np.cos(2 * number) * 0.7**number
        table.frame(knock=tuple(swing.astype(int).tolist()), blur=max(0, 7 - 2 * number))
    table.wait(knock=tuple(end.tolist()))


def table_bumped(table):
    """Each pig hops and turns by itself."""
    for _ in range(3):
        hops = table.rng.normal(0, (3, 3, 12), (len(table.scene.pigs), 3))
        pigs = zip(table.scene.pigs, hops, strict=True)
        table.frame(
            pigs=tuple(replace(p, x=p.x + a, y=p.y + b, turn=p.turn + c) for p, (a, b, c) in pigs)
        )
    table.wait()


def clutter_comes_or_goes(table, kind=None):
    kind = kind or THINGS[table.rng.integers(len(THINGS))]
    thing = Thing(kind, table.rng.uniform(300, 1000), HEIGHT - 80)
    table.reach(thing.x, thing.y).frame(things=() if table.scene.things else (thing,))
    table.withdraw().wait()


def fingertip_rests_on_the_mat(table):
    table.reach(table.rng.uniform(200, 1100), HEIGHT - 90, finger=True).wait(1).withdraw().wait()


def station_restarts(table):
    table.rig.restart()
    table.wait()


NOT_TOSSES = (
    hand_crosses,
    hand_hides_the_pigs,
    sleeve_fills_the_view,
    picked_up_one_at_a_time,
    slid_under_a_hand,
    pushed_by_a_finger,
    held_on_a_palm,
    light_switched_off_and_on,
    light_changes,
    light_flickers,
    camera_knocked,
    table_bumped,
    clutter_comes_or_goes,
    fingertip_rests_on_the_mat,
    station_restarts,
)

# Each of these is one toss that should be scored, or asked about.


def plain(table, throw):
    table.toss(throw)


def scooped_and_tossed_at_once(table, throw):
    pigs = table.landing(throw)
    table.pick_up(seconds=0.13).withdraw(0.13).fly(pigs).wait()


def lands_as_the_last_did(table, throw):
    """In the same poses, and nearly the same places. `throw` is only used on a bare mat."""
    again = tuple(
        replace(pig, x=pig.x + table.rng.uniform(8, 14), turn=pig.turn + table.rng.uniform(-90, 90))
        for pig in table.scene.pigs
    )
    pigs = again or table.landing(throw)
    table.scoop().wait(table.rng.choice((0, 0.4))).fly(pigs).wait()


def rocks(table, throw):
    table.toss(throw, rock=table.rng.uniform(0.3, 2))


def stands_and_then_falls(table, throw):
    first, second = table.landing(throw)
    standing = replace(first, pose=Pose.SNOUTER, x=first.x - 12)
    table.scoop().wait(0.4).fly((standing, second)).wait(table.rng.choice((0.1, 0.8)))
    table.frame(pigs=(replace(standing, turn=first.turn + 20, x=first.x - 6), second))
    table.came_to_rest, table.shown_at = table.rig.now + 1 / RATE, None
    table.wait(pigs=(first, second))


def hand_fidgets_in_view(table, throw):
    def fidget():
        return {"hand": Hand(WIDTH - 60 + 25 * np.sin(9 * table.rig.now), HEIGHT + 130, table.skin)}

    table.scoop().wait(0.4).fly(table.landing(throw), meanwhile=fidget)
    for _ in range(RATE):
        table.frame(**fidget())
    table.withdraw().wait()


def hand_stays_in_view(table, throw):
    table.scoop().reach(WIDTH - 60, HEIGHT + 130).fly(table.landing(throw)).wait()
    table.withdraw().wait()


def hand_stays_over_a_pig(table, throw):
    pigs = table.landing(throw)
    over = max(pigs, key=lambda pig: pig.y)
    table.scoop().wait(0.4).reach(over.x, over.y + table.rng.uniform(0, 60))
    table.fly(pigs).wait(table.rng.uniform(0.6, 2)).withdraw()
    table.came_to_rest = None  # The wait is the player's, not the station's.
    table.wait()


def snatched(table, throw):
    table.scoop().wait(0.4).fly(pigs := table.landing(throw)).wait(0.07)
    table.pick_up(*pigs, seconds=0.07).withdraw(0.15).wait()
    table.came_to_rest = None


TOSSES = (
    plain,
    scooped_and_tossed_at_once,
    lands_as_the_last_did,
    rocks,
    stands_and_then_falls,
    hand_fidgets_in_view,
    hand_stays_in_view,
    hand_stays_over_a_pig,
    snatched,
)

# Each of these is a toss that cannot be scored. It should get a message, and no score.


def one_pig_strays(table, throw):
    kept, stray = table.landing(throw)
    table.scoop().wait(0.4).fly((kept, replace(stray, y=AWAY))).wait()
    table.scene = replace(table.scene, pigs=(kept,))
    table.put_down(stray).wait()


def a_third_pig_lies_there(table, throw):
    spare = Piece(Pose.RAZORBACK, WIDTH / 2, 1.3 * PIG)
    pigs = tuple(replace(pig, y=pig.y + 70) for pig in table.landing(throw))
    table.scoop().wait(0.4).put_down(spare).wait().fly(pigs).wait()
    table.reach(spare.x, spare.y).frame(pigs=pigs)
    table.withdraw().wait()


SPOILT = one_pig_strays, a_third_pig_lies_there
