"""What a running process has used, as Linux counts it. `getrusage` would include its parent's peak."""

import ctypes
import re
import time
from pathlib import Path


def cpu_seconds(pid: int) -> float:
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise ProcessLookupError(pid)
    return time.clock_gettime(clock.value)


def peak_bytes(pid: int) -> int:
    (kib,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text("utf-8"))
    return int(kib) * 1024
