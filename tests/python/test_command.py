"""The command that pip installs, and `python -m dungeon`."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import dungeon
import pytest

COMMAND = Path(sysconfig.get_path("scripts"), "dungeon.exe" if os.name == "nt" else "dungeon")
MODULE = [sys.executable, "-m", "dungeon"]
WRONG = "def calculateMinimumHP(d):\n    return max(1, 1 - d[0][0])\n"


def run(*words: str | Path, stdin: bytes = b"", path: str | None = None) -> tuple[int, str]:
    variables = os.environ | ({} if path is None else {"PATH": path})
    done = subprocess.run(words, input=stdin, env=variables, capture_output=True, timeout=120)
    return done.returncode, (done.stdout + done.stderr).decode()


@pytest.fixture(autouse=True)
def scratch(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", [[COMMAND], MODULE], ids=["command", "module"])
def test_it_passes_on_words_streams_and_statuses(command: list[str]) -> None:
    assert run(*command, '{"dungeon": [[-2, 5, -9]]}', "--route") == (0, "7\nRR\n")
    assert run(*command, "-q", stdin=b"[[X]]")[0] == 1
    assert run(*command, "--rout")[0] == 2
    assert run(*command, "--version")[1].startswith(f"dungeon {dungeon.__version__} ")


def test_check_finds_the_grid_that_breaks_a_solution() -> None:
    Path("solution.py").write_text(WRONG)
    status, printed = run(COMMAND, "check", "solution.py")
    assert (status, printed.splitlines()[0]) == (1, "wrong on [[0,-1]]: got 1, expected 2")


def test_the_module_lends_its_python_to_check() -> None:
    Path("solution.py").write_text(WRONG)
    assert run(COMMAND, "check", "solution.py", path="nowhere")[0] == 2
    assert run(*MODULE, "check", "solution.py", path="nowhere")[0] == 1


@pytest.mark.skipif(sys.prefix == sys.base_prefix, reason="not in an environment")
def test_an_environments_python_comes_before_that_on_the_path() -> None:
    Path("solution.py").write_text(
        "import sys\ndef calculateMinimumHP(d):\n    return 7 + (sys.prefix != sys.base_prefix)\n"
    )
    assert "got 8" in run(*MODULE, "check", "solution.py")[1]


def test_it_draws_a_png_or_says_that_it_cannot() -> None:
    status, printed = run(COMMAND, "show", "[[1]]", "-o", "grid.png")
    if "without PNG" in run(COMMAND, "--version")[1]:
        assert status == 2 and "built without PNG" in printed and not os.listdir()
    else:
        assert status == 0 and Path("grid.png").read_bytes().startswith(b"\x89PNG")
