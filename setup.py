"""Has CMake build the extension module and the command, and hands them to setuptools."""

import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from functools import cache
from pathlib import Path

from setuptools import Command, Extension, setup
from setuptools.command.build_ext import build_ext

WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"
# Such a Python has no stable ABI, so the module is built for that one version.
FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
BUILD = Path("build/python")


def missing_tools() -> list[str]:
    """Pip fetches these for the build, unless it is told --no-build-isolation."""
    cmake = shutil.which("cmake")
    said = subprocess.run([cmake, "--version"], capture_output=True).stdout if cmake else b""
    is_recent = [int(number) for number in re.findall(rb"\d+", said)[:2]] >= [3, 18]
    has_builder = shutil.which("ninja") or (not WINDOWS and shutil.which("make"))
    return ["cmake"] * (not is_recent) + ["ninja"] * (not has_builder)


@cache
def build() -> Path:
    """Returns the folder that holds the module and the command."""
    if missing := " ".join(missing_tools()):
        sys.exit(f"building dungeon takes more tools: pip install {missing}")
    settings = {"DUNGEON_INSTALL": "OFF", "DUNGEON_PYTHON_HEADERS": sysconfig.get_path("include")}
    settings["DUNGEON_FREE_THREADED"] = str(FREE_THREADED)
    if WINDOWS:
        name = f"python3{sys.version_info.minor}t" if FREE_THREADED else "python3"
        settings["DUNGEON_PYTHON_LIBRARY"] = Path(sys.base_prefix, f"libs/{name}.lib").as_posix()
    if MACOS:  # for the CPU that Python runs as, which under Rosetta is not the machine's
        settings["CMAKE_OSX_ARCHITECTURES"] = platform.machine()
        settings["CMAKE_OSX_DEPLOYMENT_TARGET"] = "11.0"
    folder = BUILD / f"cmake-{sysconfig.get_platform()}"
    (folder / "CMakeCache.txt").unlink(missing_ok=True)  # the tools and libraries may have changed
    generator = "Ninja" if shutil.which("ninja") else "Unix Makefiles"
    configure = [
        "-S.",
        f"-B{folder}",
        f"-G{generator}",
        *(f"-D{n}={v}" for n, v in settings.items()),
    ]
    for words in configure, ["--build", str(folder), "--parallel", str(os.cpu_count() or 1)]:
        if subprocess.run(["cmake", *words]).returncode:
            sys.exit("building dungeon takes gcc or clang (on Windows, MinGW-w64's); see above")
    return folder


def hand_over(name: str, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(build() / name, target)


class BuildModule(build_ext):
    def run(self) -> None:
        hand_over("core.module", Path(self.get_ext_fullpath("dungeon._core")))


class BuildCommand(Command):
    """In place of build_scripts: an installer puts what is in this folder on the PATH."""

    def initialize_options(self) -> None:
        self.executable = self.force = None  # which setuptools sets, for scripts in Python
        self.build_dir: str | None = None

    def finalize_options(self) -> None:
        self.set_undefined_options("build", ("build_scripts", "build_dir"))

    def get_source_files(self) -> list[str]:
        return []  # MANIFEST.in has them

    def run(self) -> None:
        name = "dungeon.exe" if WINDOWS else "dungeon"
        hand_over(name, Path(str(self.build_dir), name))


BUILD.mkdir(parents=True, exist_ok=True)
wheel = {} if FREE_THREADED else {"py_limited_api": "cp311"}
if MACOS:  # even if Python is universal, the wheel is for one CPU
    wheel["plat_name"] = f"macosx-11.0-{platform.machine()}"
header = Path("include/dungeon.h").read_text(encoding="utf-8")
setup(
    version=re.findall(r'#define DUNGEON_VERSION "(.*)"', header)[0],
    setup_requires=missing_tools(),
    cmdclass={"build_ext": BuildModule, "build_scripts": BuildCommand},
    options={
        "bdist_wheel": wheel,
        "build": {"build_base": str(BUILD)},
        "egg_info": {"egg_base": str(BUILD)},
    },
    ext_modules=[Extension("dungeon._core", [], py_limited_api=not FREE_THREADED)],
    scripts=["cli/main.c"],
)
