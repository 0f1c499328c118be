"""Builds the extension module, on the stable ABI, and the command. It needs only gcc or clang.

It calls the compiler itself: on Windows setuptools would choose Microsoft's, and on macOS it would
compile the kernels of one CPU for two.
"""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from glob import glob
from pathlib import Path

from setuptools import Command, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"
# Such a Python has no stable ABI, so the module is built for that one version.
FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
BUILD = Path("build/python")
WORK = BUILD / f"objects-{sysconfig.get_platform()}"
KERNELS = {"avx2": "__x86_64__", "avx512": "__x86_64__", "neon": "__aarch64__"}
OTHER_SYSTEM = "posix" if WINDOWS else "windows"

# The files in cli/io/optional/: pkg-config's names for their libraries, and flags to try otherwise.
OPTIONAL = {"gzip": (["zlib"], ["-lz"]), "png": (["libpng", "freetype2"], [])}


def find(pattern: str, path: str) -> str:
    return str(re.findall(pattern, Path(path).read_text(encoding="utf-8"))[0])


def flags(name: str) -> list[str]:
    """As the CMake build has them."""
    return find(rf"set\(DUNGEON_{name.upper()}_FLAGS([^)]*)\)", "cmake/flags.cmake").split()


def posix_flags() -> list[str]:
    return [] if re.search("bsd|dragonfly", sys.platform) else flags("posix")


def setting(name: str) -> list[str]:
    return [word.strip('"') for word in shlex.split(os.getenv(name, ""), posix=not WINDOWS)]


def run(*words: str | Path) -> str:
    try:
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as failure:
        raise CompileError(f"cannot run {words[0]}: {failure}") from None
    if done.returncode:
        raise CompileError(f"{words[0]} failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout.decode(errors="replace")


@cache
def compiler() -> list[str]:
    found = setting("CC") or [name for name in ("cc", "gcc", "clang") if shutil.which(name)][:1]
    if not found:
        remedy = "install one, such as Debian's gcc"
        if MACOS:
            remedy = "`xcode-select --install` brings one"
        if WINDOWS:
            remedy = "put MinGW-w64 on the PATH, such as MSYS2's; Visual C++ cannot build it"
        raise CompileError(f"building dungeon takes gcc or clang: {remedy}")
    # For the CPU that Python runs as, which under Rosetta is not the machine's.
    return found + (["-arch", platform.machine(), "-mmacosx-version-min=11.0"] if MACOS else [])


@cache
def defines(macro: str) -> bool:
    (WORK / "empty.c").write_text("")
    return macro in run(*compiler(), *setting("CFLAGS"), "-dM", "-E", WORK / "empty.c").split()


def system_flags() -> list[str]:
    if not WINDOWS:
        return ["-pthread", "-fPIC"]
    if not (defines("__MINGW64__") and sys.maxsize >> 32):
        raise CompileError("on Windows, dungeon takes a 64-bit Python and MinGW-w64")
    return flags("windows") + ([] if defines("__clang__") else flags("mingw_gcc"))


def compile_each(sources: Sequence[Path], *own_flags: str) -> list[Path]:
    """Each kernel is compiled for its own instruction set, and the rest for any CPU."""
    common = [
        *compiler(),
        *setting("CPPFLAGS"),
        *setting("CFLAGS"),
        *("-std=gnu11", "-O3", "-fvisibility=hidden", "-Iinclude", "-Isrc", "-DDUNGEON_API="),
        *flags("float"),
        *system_flags(),
        *own_flags,
    ]

    def compile_one(source: Path) -> Path:
        target = WORK / f"{'-'.join(source.parts)}.o"
        kernel_flags = flags(source.stem) if source.stem.startswith("avx") else []
        run(*common, *kernel_flags, "-c", source, "-o", target)
        return target

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, sources))


def link(target: Path, objects: Sequence[Path], *own_flags: str) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    system = flags("windows_link") if WINDOWS else ["-pthread"]
    chosen = setting("CFLAGS") + setting("LDFLAGS")
    run(*compiler(), *chosen, *system, *objects, *own_flags, "-lm", "-o", target)


def sources_in(folder: str) -> list[Path]:
    return [
        path
        for path in sorted(Path(folder).rglob("*.c"))
        if path.stem not in (OTHER_SYSTEM, "manuals")
        and path.parent.name not in ("harness", "optional")
        and (path.stem not in KERNELS or defines(KERNELS[path.stem]))
    ]


@cache
def library() -> list[Path]:
    WORK.mkdir(parents=True, exist_ok=True)
    return compile_each(sources_in("src"), *posix_flags())


def embed_harnesses() -> Path:
    """As cmake/embed.cmake does."""
    lines = ['#include "run/build_dir.h"', "const char *harness_file(const char *name) {"]
    for path in sorted(Path("cli/run/harness").iterdir()):
        if path.is_file() and path.suffix != ".md":
            text = "".join(f"\\x{byte:02x}" for byte in path.read_bytes())
            lines.append(f'if (!strcmp(name, "{path.name}")) return "{text}";')
    (WORK / "harness_files.c").write_text("\n".join([*lines, 'return ""; }', ""]))
    return WORK / "harness_files.c"


def library_flags(part: str) -> tuple[list[str], list[str]]:
    """For compiling, and for linking."""
    packages, guess = OPTIONAL[part]
    ask = ["pkg-config", *["--static"] * WINDOWS, *packages]
    try:
        return shlex.split(run(*ask, "--cflags")), shlex.split(run(*ask, "--libs"))
    except CompileError:
        return [], guess


def build_command(target: Path) -> None:
    """Links it without the optional parts, and then again with each one that can be had."""
    cli_flags = ["-Icli", *posix_flags()]
    objects = library() + compile_each([*sources_in("cli"), embed_harnesses()], *cli_flags)
    if WINDOWS:
        objects.append(WORK / "manifest.o")
        run("windres", "-Icli/io/os", "cli/io/os/windows.rc", objects[-1])

    def compile_part(name: str, *own_flags: str) -> Path:
        return compile_each([Path(f"cli/io/optional/{name}.c")], *cli_flags, *own_flags)[0]

    parts = {part: compile_part(f"no_{part}") for part in OPTIONAL}
    libraries: list[str] = []
    trial = WORK / target.name
    link(target, [*objects, *parts.values()])
    for part in OPTIONAL:
        to_compile, to_link = library_flags(part)
        try:
            with_part = parts | {part: compile_part(part, *to_compile)}
            link(trial, [*objects, *with_part.values()], *libraries, *to_link)
            run(trial, "--version")  # the loader too must find the libraries
        except CompileError as failure:
            print(f"warning: the command is built without {part}: {failure}", file=sys.stderr)
            continue
        parts, libraries = with_part, libraries + to_link
        shutil.copy(trial, target)


class BuildModule(build_ext):
    def run(self) -> None:
        shared = library()
        own = compile_each(
            sources_in("python/core"),
            "-Ipython/core",
            f"-I{sysconfig.get_path('include')}",
            "-DPy_GIL_DISABLED=1" if FREE_THREADED else "-DPy_LIMITED_API=0x030b0000",
            *["-DMS_WIN64"] * WINDOWS,
        )
        kind = ["-bundle", "-undefined", "dynamic_lookup"] if MACOS else ["-shared"]
        name = f"python3{sys.version_info.minor}t" if FREE_THREADED else "python3"
        python = [f"-L{Path(sys.base_prefix, 'libs')}", f"-l{name}"] if WINDOWS else []
        link(Path(self.get_ext_fullpath("dungeon._core")), own + shared, *kind, *python)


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
        build_command(Path(str(self.build_dir), "dungeon.exe" if WINDOWS else "dungeon"))


BUILD.mkdir(parents=True, exist_ok=True)
wheel = {} if FREE_THREADED else {"py_limited_api": "cp311"}
if MACOS:  # even if Python is universal, the wheel is for one CPU
    wheel["plat_name"] = f"macosx-11.0-{platform.machine()}"
setup(
    version=find(r'#define DUNGEON_VERSION "(.*)"', "include/dungeon.h"),
    cmdclass={"build_ext": BuildModule, "build_scripts": BuildCommand},
    options={
        "bdist_wheel": wheel,
        "build": {"build_base": str(BUILD)},
        "egg_info": {"egg_base": str(BUILD)},
    },
    ext_modules=[
        Extension(
            "dungeon._core",
            sorted(glob("python/core/**/*.c", recursive=True)),
            py_limited_api=not FREE_THREADED,
        )
    ],
    scripts=["cli/main.c"],
)
