"""Runs a command on this program's console, then prints the screen and the console's code page.

The first argument is a file whose appearance is the cue for Ctrl-C, or `-`.
"""

import ctypes
import json
import msvcrt
import os
import signal
import subprocess
import sys
import time

kernel = ctypes.windll.kernel32
cue, *words = sys.argv[1:]
kernel.SetConsoleOutputCP(437)
kernel.SetConsoleCtrlHandler(None, False)  # in case Ctrl-C was inherited as ignored
signal.signal(signal.SIGINT, lambda *_: None)

with open(os.open("CONOUT$", os.O_RDWR), "wb", buffering=0) as screen:
    command = subprocess.Popen(words, stdout=screen, stderr=screen)
    if cue != "-":
        while not os.path.exists(cue) and command.poll() is None:
            time.sleep(0.05)
        kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
    status = command.wait(60)
    text, count = ctypes.create_unicode_buffer(2001), ctypes.c_ulong()
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(screen.fileno()))
    kernel.ReadConsoleOutputCharacterW(handle, text, 2000, 0, ctypes.byref(count))
print(json.dumps({"status": status, "screen": text.value, "page": kernel.GetConsoleOutputCP()}))
