"""An option, a line of a level file and a keyword give one result, for good values and bad.

tests/web/settings.test.js gives the same table to the page.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

import dungeon
import pytest

TABLE = (Path(__file__).parents[1] / "cases" / "settings.tsv").read_text()
ROWS = [line.split("\t") for line in TABLE.splitlines()[1:]]
SWITCHES = "header", "index", "join"


def from_command(text, *options):
    words = [sys.executable, "-m", "dungeon", "verify", "--json", "-q", *options]
    done = subprocess.run(words, input=text, capture_output=True, text=True, check=False)
    return json.loads(done.stdout) if done.stdout else {"message": done.stderr}


def from_python(text, name, value):
    try:
        return dungeon.verify(text, **{{"from": "start", "to": "goal"}.get(name, name): value})[0]
    except ValueError as error:
        return {"message": str(error)}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: " ".join(row[:2]))
def test_every_face_takes_a_setting_alike(row):
    name, value, grid, expected = row
    text = grid.replace("\\n", "\n") + "\n"
    results = [from_command(f"dungeon level 2\n{name} {value}\nmap\n{text}")]
    results.append(from_python(text, name, value))
    if name not in SWITCHES:
        results.append(from_command(text, f"--{name}={value}"))
    elif value == "yes":  # a switch has no other value to give
        results.append(from_command(text, f"--{name}"))
    if expected.isdigit() or expected == "impossible":
        keys = "verdict", "health", "margin", "name"
        assert len({tuple(result[key] for key in keys) for result in results}) == 1
        assert results[0]["health"] == (int(expected) if expected.isdigit() else None)
    else:
        assert all(expected in result["message"] for result in results), results


def test_the_table_has_every_setting():
    refusal = from_command("dungeon level 2\nsomething 1\nmap\n0")["message"]
    assert set(re.split(", ", refusal.split("one of: ")[1])) == {row[0] for row in ROWS}
