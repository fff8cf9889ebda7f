import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def command(tmp_path):
    """Runs the command that the wheel installed."""

    def run(*words, status=0, **options):
        program = Path(sysconfig.get_path("scripts"), "battleship")
        launcher = [sys.executable, "-m", "battleship"] if sys.platform == "win32" else [program]
        ran = subprocess.run([*launcher, *words], cwd=tmp_path, capture_output=True, encoding="utf-8", check=False, **options)
        assert ran.returncode == status, ran.stderr
        return json.loads(ran.stdout) if "--json" in words else ran.stdout + ran.stderr

    return run
