import subprocess
import sys
from pathlib import Path

import pytest

DEPLOY = Path(__file__).parents[2] / "deploy"


@pytest.fixture
def bash(tmp_path):
    """Runs a snippet with deploy/lib loaded, and every place that it names moved under tmp_path."""
    if sys.platform != "linux":
        pytest.skip("the deployment scripts are for Linux")

    def bash(snippet, *arguments):
        script = f"""set -euo pipefail
            for file in "$DEPLOY"/lib/{{common,data,system,wifi}}.sh; do source "$file"; done
            unset RELEASES CURRENT UNITS POLKIT_RULE COMMAND HOTSPOT_PROFILE
            DATA=$PWD/data BACKUPS=$PWD/backups
            sync() {{ :; }}
            {snippet}"""
        environ = {"DEPLOY": str(DEPLOY), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
        command = ["bash", "-c", script, "bash", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environ, capture_output=True, text=True, timeout=60
        )

    return bash
