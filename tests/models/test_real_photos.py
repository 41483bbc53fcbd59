"""Floors under the shipped models' results on real photos."""

import pytest

from pigstation.models.training.evaluate import real_results


@pytest.fixture(scope="module")
def results(reader, real_data):
    return list(real_results(reader, real_data / "pigs"))


@pytest.mark.parametrize(
    ("groups", "count", "floor"),
    [(["check/above-b"], 61, 0.85), (["check/wood", "check/foam"], 62, 0.70)],
)
def test_pigs_right_counting_missed_and_extra_as_wrong(results, groups, count, floor):
    pigs = [pig for result in results if result.group in groups for pig in result.pigs]
    assert len(pigs) >= count
    assert sum(pig.right for pig in pigs) / len(pigs) >= floor


def test_pigs_in_contact_are_never_a_sure_score(results):
    assert [result.sure for result in results if result.group == "in contact"] == [False] * 3
