"""`python -m dungeon` runs the command: the C program that was installed with this package."""

import os
import signal
import subprocess
import sys
from importlib import metadata
from pathlib import Path

NAME = "dungeon.exe" if sys.platform == "win32" else "dungeon"


def find_command() -> Path:
    places = [
        Path(str(file.locate()))
        for distribution in metadata.distributions(name="dungeon")
        for file in distribution.files or ()
        if file.name == NAME
    ]
    # `pip install --target` moves it, and leaves the record as it was.
    for place in [Path(__file__).parents[1] / "bin" / NAME, *places]:
        if place.is_file():
            return place
    print("dungeon: the command is not there; install the package again with pip", file=sys.stderr)
    sys.exit(2)


def main() -> None:
    words = [str(find_command()), *sys.argv[1:]]
    # So that `check` finds a Python: this one first if it has an environment's own packages.
    folders = list(os.get_exec_path())
    place = 0 if sys.prefix != sys.base_prefix else len(folders)
    folders.insert(place, os.path.dirname(sys.executable))
    os.environ["PATH"] = os.pathsep.join(folders)
    if sys.platform == "win32":  # whose exec would not wait
        for number in signal.SIGINT, signal.SIGBREAK:
            signal.signal(number, lambda *_: None)  # the command gets it too, and cleans up
        status = subprocess.call(words)
        sys.exit(status - (status >> 31 << 32))  # as a signed number
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)  # Python ignores them, and that would be inherited
    os.execv(words[0], words)


if __name__ == "__main__":
    main()
