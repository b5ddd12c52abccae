"""Linux's guards: Landlock for files, and a seccomp allow-list for everything else.

Both are built once, in the fork server, so that a child only has to switch them on.
"""

import ctypes
import errno
import fcntl
import os
import sys
from collections.abc import Iterable, Iterator

from grader.sandbox.inside.readable import readable_paths

_ALLOWED = (
    *("read", "write", "writev", "pread64", "lseek", "close", "dup", "getdents64", "readlink", "readlinkat", "getcwd"),
    *("stat", "lstat", "fstat", "newfstatat", "statx"),
    *("brk", "mmap", "munmap", "mremap", "mprotect", "madvise"),
    *("rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "restart_syscall", "exit", "exit_group"),
    *("futex", "set_robust_list", "rseq", "sched_yield", "sched_getaffinity"),
    *("clock_gettime", "clock_getres", "clock_nanosleep", "nanosleep", "gettimeofday", "time", "select", "pselect6"),
    *("getpid", "gettid", "getuid", "geteuid", "getgid", "getegid", "getrandom", "getrusage", "times", "uname"),
)
_ALLOWED_FCNTL = (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC)
_CLONE_THREAD = 0x10000
# Landlock before ABI 3 lets a file that may be read be truncated.
_OPENS_TO_CHANGE = os.O_ACCMODE | os.O_TRUNC | os.O_CREAT
_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 22, 2
_BPF_INSTRUCTION_BYTES = 8


class UnavailableError(Exception):
    """This machine lacks one of the guards."""


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Guards:
    def __init__(self) -> None:
        try:
            import landlockpy

            self._ruleset = landlockpy.Ruleset(scoped=landlockpy.Scope.SIGNAL)
            self._read, self._list = landlockpy.AccessFS.READ_FILE, landlockpy.AccessFS.READ_DIR
            # Imports list the standard library's folder, which may hold site-packages: so names only, there.
            self.allow_reading((*readable_paths(), *_shared_libraries()), os.path.dirname(os.__file__))
            self._filter = _compiled_filter()
        except Exception as error:
            raise UnavailableError(f"{type(error).__name__}: {error}") from error
        self._program = _Program(len(self._filter) // _BPF_INSTRUCTION_BYTES, self._filter)
        self._prctl = ctypes.CDLL(None, use_errno=True).prctl

    def allow_reading(self, paths: Iterable[str], listed: str) -> None:
        """`paths` are files and whole folders. Below `listed`, if given, only the names may be read."""
        if listed:
            self._ruleset.allow_path(listed, self._list)
        for path in filter(os.path.exists, paths):
            self._ruleset.allow_path(path, self._read | self._list if os.path.isdir(path) else self._read)

    def enforce(self) -> None:
        self._ruleset.restrict()
        self._ruleset.close()
        if self._prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.byref(self._program), 0, 0):
            raise OSError(ctypes.get_errno(), "seccomp")


def _compiled_filter() -> bytes:
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in _ALLOWED:
        rules.add_rule(seccomp.ALLOW, name)
    for command in _ALLOWED_FCNTL:
        rules.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    rules.add_rule(seccomp.ALLOW, "openat", seccomp.Arg(2, seccomp.MASKED_EQ, _OPENS_TO_CHANGE, 0))
    rules.add_rule(seccomp.ALLOW, "open", seccomp.Arg(1, seccomp.MASKED_EQ, _OPENS_TO_CHANGE, 0))
    rules.add_rule(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))
    # These answers make the C library and Python fall back on calls that are allowed.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    rules.add_rule(seccomp.ERRNO(errno.ENOTTY), "ioctl")
    # OpenMP aborts if it may not pin its thread to a core. It is told that it has, and nothing is done.
    rules.add_rule(seccomp.ERRNO(0), "sched_setaffinity")
    reading, writing = os.pipe()  # The filter is far smaller than a pipe's buffer.
    with open(reading, "rb") as exported:
        with open(writing, "wb") as sink:
            rules.export_bpf(sink)
        return exported.read()


def _shared_libraries() -> Iterator[str]:
    """What the standard library's extension modules load when they are first imported."""
    yield "/etc/ld.so.cache"
    with open("/proc/self/maps") as maps:
        folders = {os.path.dirname(line.split(maxsplit=5)[5]) for line in maps if "/libc." in line or "/libc-" in line}
    for folder in folders | {os.path.join(sys.base_prefix, "lib")}:
        if os.path.basename(folder).endswith("-linux-gnu"):
            yield folder
        elif os.path.isdir(folder):  # Such a folder may hold site-packages, and more.
            yield from (entry.path for entry in os.scandir(folder) if ".so" in entry.name and entry.is_file())
