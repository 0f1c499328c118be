"""The command on Windows, as it is on the PATH. Windows' own Python runs these."""

import _winapi
import ctypes
import gzip
import json
import msvcrt
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

HERE = Path(__file__).parent
CASES = HERE.parent / "cases"
ROWS = [line.split("\t") for line in (CASES / "expected.tsv").read_text("utf-8").splitlines()[1:]]
ODD_NAME = "żółw & 竜 %PATH% 🐉"

# It starts a process that would outlive it, notes both their ids, and never answers.
SPAWNER = """import os, subprocess, sys, time
def calculateMinimumHP(d):
    sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(200)"],
                               creationflags=subprocess.DETACHED_PROCESS)
    with open("draft", "w") as file:
        print(os.getpid(), sleeper.pid, file=file)
    os.replace("draft", "ids")
    time.sleep(200)
"""


def run(*words: str | Path, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["dungeon", *words], input=stdin, capture_output=True, timeout=300)


def check(name: str, code: str, *options: str) -> Any:
    Path(name).write_text(code, "utf-8")
    return json.loads(run("check", "--json", "--timeout", "60", name, *options).stdout)


def on_console(*words: str, interrupt_at: str = "-") -> Any:
    helper = [sys.executable, HERE / "console.py", interrupt_at, "dungeon", *words]
    flags = subprocess.CREATE_NO_WINDOW
    return json.loads(subprocess.check_output(helper, creationflags=flags, timeout=120))


def wait_until(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def spawned_are_running() -> list[bool]:
    kernel, synchronize = ctypes.windll.kernel32, 0x100000
    ids = [int(word) for word in Path("ids").read_text().split()]
    handles = [kernel.OpenProcess(synchronize, False, number) for number in ids]
    return [bool(handle and kernel.WaitForSingleObject(handle, 0)) for handle in handles]


@pytest.fixture(autouse=True)
def temporary(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Each test runs in an empty folder, with temporary files in another. Both have odd names."""
    work, temporary = tmp_path / ODD_NAME, tmp_path / f"temp {ODD_NAME}"
    work.mkdir()
    temporary.mkdir()
    monkeypatch.chdir(work)
    monkeypatch.setenv("TMP", str(temporary))
    return temporary


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_each_case_holds_named_and_through_a_pipe(row: list[str]) -> None:
    file, options, status, healths, shapes, words = row
    named = run("--json", *options.split(), CASES / file)
    piped = run("--json", *options.split(), stdin=(CASES / file).read_bytes())
    for done in named, piped:
        answers = [json.loads(line) for line in done.stdout.splitlines()]
        assert done.returncode == int(status)
        assert [str(a["health"]).replace("None", "impossible") for a in answers] == healths.split()
        assert [f"{a['rows']}x{a['cols']}" for a in answers] == shapes.split()
        assert all(part in done.stderr.decode() for part in words.split("|"))


def test_streams_carry_line_ends_and_ctrl_z_as_they_are() -> None:
    run("gen", "40x40", "--min", "-26", "--max", "26", "-o", "grid.npy")
    cells = Path("grid.npy").read_bytes()
    assert b"\x1a\0" in cells and b"\r\0" in cells and b"\n\0" in cells
    assert run("table", stdin=cells).stdout == run("table", "grid.npy").stdout
    assert run("table", "[[-1],[-2]]").stdout == b"4\n3\n"


def test_an_empty_write_does_not_end_a_pipe() -> None:
    with subprocess.Popen(["dungeon"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader:
        assert reader.stdin
        for piece in b"-1,-2\n", b"", b"-3,-4\n":
            _winapi.WriteFile(msvcrt.get_osfhandle(reader.stdin.fileno()), piece)
            time.sleep(0.3)
        assert reader.communicate(timeout=60)[0] == b"8\n"


def test_a_large_grid_gives_one_answer_by_every_way(
    temporary: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    for name in "grid.csv", "grid.npy":
        run("gen", "2600x2600", "--min", "-9", "--max", "1", "-o", name)
    text = Path("grid.csv").read_bytes()
    expected = run("grid.npy", "--method", "row").stdout
    assert int(expected) > 100
    assert run("grid.csv", "--threads", "2").stdout == expected
    assert run("grid.npy", "--threads", "2", "--route").stdout.startswith(expected)
    assert run(stdin=gzip.compress(text, 1)).stdout == expected
    assert not os.listdir(temporary)
    monkeypatch.setenv("TMPDIR", "nowhere")
    assert b"temporary file: No such file" in run(stdin=text).stderr


def test_paths_and_arguments_are_unicode() -> None:
    assert run("gen", "1x1", "--min", "-4", "--max", "-4", "-o", f"{ODD_NAME}.csv").returncode == 0
    assert os.listdir() == [f"{ODD_NAME}.csv"]
    assert run(f"{ODD_NAME}.csv").stdout == run("[[\N{MINUS SIGN}4]]").stdout == b"5\n"
    run("show", Path(f"{ODD_NAME}.csv").absolute(), "-o", "grid.svg")
    assert f">{ODD_NAME}.csv".replace("&", "&#38;") in Path("grid.svg").read_text("utf-8")
    assert run("竜.csv").stderr.decode() == "竜.csv: cannot open: No such file or directory\n"
    assert b"Is a directory" in run(".").stderr


def test_a_console_shows_unicode_and_is_left_as_it_was() -> None:
    shown = on_console("żółw.csv")
    assert "żółw.csv: cannot open" in shown["screen"]
    assert (shown["status"], shown["page"]) == (2, 437)
    assert "\N{RIGHTWARDS ARROW}" in on_console("show", "[[1,2]]")["screen"]


def test_what_is_typed_at_a_console_may_be_unicode(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("TYPED", "SżG\r\N{BLACK HEART SUIT}##\r\x1a\r")
    shown = on_console("-", "--directions", "4", "--legend", "ż=-800 \N{BLACK HEART SUIT}=23")
    assert shown["status"] == 0
    assert "778" in shown["screen"]


def test_an_output_is_replaced_whole_or_not_at_all() -> None:
    Path("out.csv").write_text("old")
    assert run("gen", "3x3", "--need", "9000..9999", "-o", "out.csv").returncode == 2
    with open("out.csv"):  # Windows cannot replace a file that is open
        assert b"out.csv: cannot write" in run("table", "[[-1]]", "-o", "out.csv").stderr
    with subprocess.Popen(["dungeon", "gen", "99999x99999", "-o", "out.csv"]) as endless:
        wait_until(lambda: len(os.listdir()) == 2)
        time.sleep(0.2)
        endless.kill()
    wait_until(lambda: os.listdir() == ["out.csv"])
    assert Path("out.csv").read_text() == "old"
    assert run("table", "[[-1]]", "-o", "out.csv").returncode == 0
    assert (os.listdir(), Path("out.csv").read_bytes()) == (["out.csv"], b"2\n")
    assert run("table", "[[-1]]", "-o", "NUL").returncode == 0


def test_tests_makes_its_folders_and_overwrites_nothing() -> None:
    Path("a/b/sample").mkdir(parents=True)
    for folder in Path("a/b"), Path("c/d").absolute():
        assert run("tests", folder).returncode == 0
        assert sorted(os.listdir(folder)) == ["sample", "secret"]
    assert b"already holds files" in run("tests", "a\\b").stderr


@pytest.mark.parametrize("name", ["row.py", "in_place.c", "module.mjs"])
def test_a_right_solution_passes(name: str, temporary: Path) -> None:
    solutions = (HERE.parent / "check" / "solutions.txt").read_text("utf-8")
    code = solutions.partition(f"\n=== {name} ")[2].partition("\n")[2].partition("\n=== ")[0]
    report = check(f"{ODD_NAME} {name}", code)
    assert (report["verdict"], report["file"]) == ("passed", f"{ODD_NAME} {name}")
    assert report["tried"] > 9000 and not os.listdir(temporary)


def test_a_crash_is_named_with_its_line_and_prints() -> None:
    report = check("a.py", "def calculateMinimumHP(d):\n    print('竜')\n    raise MemoryError\n")
    assert (report["cause"], report["line"], report["prints"]) == ("MemoryError", 3, ["竜"])
    code = "int calculateMinimumHP(int **d, int m, int *n) { return *(volatile int *)8; }"
    report = check("a.c", code, "--grid", "[[0]]")
    assert report["cause"] == "it was ended by exception 0xc0000005 (access violation)"


def test_runaway_memory_is_stopped() -> None:
    code = "def calculateMinimumHP(d):\n    x = b'x' * (2200 << 20)\n    time.sleep(100)\n"
    assert "more than 2048 MiB" in check("a.py", code, "--grid", "[[0]]")["cause"]


def test_a_command_gets_its_grids_and_its_words_unchanged() -> None:
    run("gen", "200x200", "--count", "3", "-o", "large.json")
    assert run("check", "--grid", "large.json", "--", "dungeon").stdout.startswith(b"passed")
    words = ["", "a b", 'say "x"', "\\", "end \\", '\\"', "a\\\\b", "*", "&echo", ODD_NAME, "\n"]
    code = "import json, sys; json.dump(sys.argv[1:], open('words', 'w')); print(1)"
    assert run("check", "--grid", "[[0]]", "--", "python", "-c", code, *words).returncode == 0
    assert json.loads(Path("words").read_text()) == words


@pytest.mark.parametrize("word", [".\\a.bat", ".\\a", "./a.BAT. ", "a.bat"])
def test_a_batch_file_is_never_run(word: str) -> None:
    Path("a.bat").write_text("@echo 1\n@echo > ran\n")
    done = run("check", "--grid", "[[0]]", "--", word, "&echo>ran")
    assert done.returncode == 2 and b"cannot run" in done.stderr and not Path("ran").exists()


def test_a_folder_is_checked_in_order(temporary: Path) -> None:
    Path("class/竜").mkdir(parents=True)
    Path("class/python.exe").write_text("not the one to run")
    for name, answer in ("a.py", "1"), ("b.py", "2"), ("竜/c.py", "1 // 0"), ("竜/d.py", "1"):
        Path("class", name).write_text(f"def calculateMinimumHP(d): return {answer}")
    os.chdir("class")
    done = run("check", "..\\class\\", "--grid", "[[0]]", "--json")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [row["verdict"] for row in rows] == ["passed", "wrong", "crashed", "passed"]
    assert rows[2]["file"] == "..\\class\\竜/c.py" and not os.listdir(temporary)


def test_a_timeout_stops_all_that_a_solution_started(temporary: Path) -> None:
    Path("a.py").write_text(SPAWNER)
    assert run("check", "a.py", "--grid", "[[0]]", "--timeout", "5").stdout.startswith(b"slow")
    wait_until(lambda: spawned_are_running() == [False, False])
    assert not os.listdir(temporary)


@pytest.mark.parametrize("operand", ["a.py", "."])
def test_ctrl_c_stops_it_all_and_cleans_up(operand: str, temporary: Path) -> None:
    Path("a.py").write_text(SPAWNER)
    shown = on_console("check", operand, "--timeout", "200", interrupt_at="ids")
    assert (shown["status"], shown["page"]) == (0xC000013A, 437)
    wait_until(lambda: spawned_are_running() == [False, False])
    assert not os.listdir(temporary)


def test_killing_the_checker_stops_all_that_it_started() -> None:
    Path("a.py").write_text(SPAWNER)
    with subprocess.Popen(["dungeon", "check", "a.py", "--timeout", "200"]) as checker:
        wait_until(Path("ids").exists)
        were_running = spawned_are_running()
        checker.kill()
    assert were_running == [True, True]
    wait_until(lambda: spawned_are_running() == [False, False])
