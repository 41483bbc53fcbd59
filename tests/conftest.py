import os
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from pigstation.vision.recognition.reader import Reader
from tests.support.rig import Rig
from tests.support.running import running_station

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


QUICK = ("pigstation/", "tests/engine/", "tests/languages/", "tests/station/", "tests/web/")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(QUICK) and not item.get_closest_marker("slow"):
            item.add_marker("quick")


@pytest.fixture(scope="session")
def real_data():
    """A folder with `pigs/` (labelled photos) and `throws/kern.txt`, which are not ours to ship."""
    if not (folder := os.environ.get("PIGSTATION_TEST_DATA")):
        pytest.skip("needs the real photos and throws: set PIGSTATION_TEST_DATA to their folder")
    return Path(folder)


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    yield rig
    rig.close()


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Makes stand-ins for programs, on a path that has no others. Each logs its arguments."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def program(name, script=""):
        (path := folder / name).write_text(f'#!/bin/sh\necho "$*" >>"$0.log"\n{script}\n')
        path.chmod(0o755)
        return folder / f"{name}.log"

    return program


@pytest.fixture
def launch(tmp_path):
    with ExitStack() as stack:
        yield lambda *cameras, **options: stack.enter_context(
            running_station(tmp_path, *cameras, **options)
        )
