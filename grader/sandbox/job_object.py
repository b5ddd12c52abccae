"""A Windows job object: it caps a process's memory, forbids it children, and ends it when the grader ends."""

import ctypes
import sys
from ctypes import wintypes

assert sys.platform == "win32"

_EXTENDED_LIMIT_INFORMATION = 9
_LIMIT_ACTIVE_PROCESS, _LIMIT_PROCESS_MEMORY, _DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 8, 0x100, 0x400, 0x2000
_PROCESS_SET_QUOTA_AND_TERMINATE = 0x101

_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel32.CreateJobObjectW.restype = _kernel32.OpenProcess.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("active_processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_and_peak_memory", ctypes.c_size_t * 3),
    )


def _succeeded(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


class JobObject:
    def __init__(self, pid: int) -> None:
        self._handle = wintypes.HANDLE(_succeeded(_kernel32.CreateJobObjectW(None, None)))
        flags = _LIMIT_ACTIVE_PROCESS | _DIE_ON_UNHANDLED_EXCEPTION | _KILL_ON_JOB_CLOSE
        self._limits = _Limits(flags=flags, active_processes=1)
        self._apply()
        process = wintypes.HANDLE(_succeeded(_kernel32.OpenProcess(_PROCESS_SET_QUOTA_AND_TERMINATE, False, pid)))
        try:
            _succeeded(_kernel32.AssignProcessToJobObject(self._handle, process))
        finally:
            _kernel32.CloseHandle(process)

    def limit_memory(self, memory_bytes: int) -> None:
        self._limits.flags |= _LIMIT_PROCESS_MEMORY
        self._limits.process_memory = memory_bytes
        self._apply()

    def close(self) -> None:
        _kernel32.CloseHandle(self._handle)

    def _apply(self) -> None:
        limits, size = ctypes.byref(self._limits), ctypes.sizeof(self._limits)
        _succeeded(_kernel32.SetInformationJobObject(self._handle, _EXTENDED_LIMIT_INFORMATION, limits, size))
