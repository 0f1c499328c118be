"""Runs a command on this program's console, then prints the screen and the console's code page.

The first argument is a file whose appearance is the cue for Ctrl-C, or `-`. What the variable TYPED
holds is typed at the console first.
"""

import ctypes
import json
import msvcrt
import os
import signal
import struct
import subprocess
import sys
import time

kernel = ctypes.windll.kernel32
cue, *words = sys.argv[1:]
kernel.SetConsoleOutputCP(437)
kernel.SetConsoleCtrlHandler(None, False)  # in case Ctrl-C was inherited as ignored
signal.signal(signal.SIGINT, lambda *_: None)

keyboard = os.open("CONIN$", os.O_RDWR)
for (unit,) in struct.iter_unpack("<H", os.getenv("TYPED", "").encode("utf-16-le")):
    key_down = struct.pack("<HxxiHHHHI", 1, 1, 1, 13 * (unit == 13), 0, unit, 0)
    keys = ctypes.c_void_p(msvcrt.get_osfhandle(keyboard))
    kernel.WriteConsoleInputW(keys, key_down, 1, ctypes.byref(ctypes.c_ulong()))

with open(os.open("CONOUT$", os.O_RDWR), "wb", buffering=0) as screen:
    command = subprocess.Popen(words, stdin=keyboard, stdout=screen, stderr=screen)
    if cue != "-":
        while not os.path.exists(cue) and command.poll() is None:
            time.sleep(0.05)
        kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
    status = command.wait(60)
    text, count = ctypes.create_unicode_buffer(2001), ctypes.c_ulong()
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(screen.fileno()))
    kernel.ReadConsoleOutputCharacterW(handle, text, 2000, 0, ctypes.byref(count))
print(json.dumps({"status": status, "screen": text.value, "page": kernel.GetConsoleOutputCP()}))
