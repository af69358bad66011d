"""The system calls that a confined command may make on Linux, as seccomp filters.

A command gets two filters, and the stricter answer wins. The first hands a few calls to a watcher
(see `watching.py`), or refuses them by itself. The second lists all that is allowed. Any other call
seems not to exist, as on an old kernel, which runtimes are written to cope with.
"""

import ctypes
import errno
import fcntl
import os
import socket
import termios
from collections.abc import Iterator
from contextlib import suppress

import pyseccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, NE, NOTIFY, Arg, SyscallFilter

from tromino.programs.sandbox.access import Action

PathArgument = tuple[int | None, int]
"""The positions of a call's folder descriptor, if it has one, and of its path."""

OPENING: dict[str, PathArgument] = {"open": (None, 0), "openat": (0, 1)}  # their flags come next
ON_PATHS: dict[str, tuple[Action, list[PathArgument]]] = {
    "execve": ("run", [(None, 0)]),
    **dict.fromkeys(["creat", "truncate", "mkdir", "rmdir", "unlink"], ("write", [(None, 0)])),
    **dict.fromkeys(["mkdirat", "unlinkat"], ("write", [(0, 1)])),
    **dict.fromkeys(["rename", "link"], ("write", [(None, 0), (None, 1)])),
    **dict.fromkeys(["renameat", "renameat2", "linkat"], ("write", [(0, 1), (2, 3)])),
}
LINKING = "symlink", "symlinkat"
SIGNALLING = "kill", "tkill", "tgkill"  # the first argument is the target
NETWORKING: dict[str, list[Arg]] = {
    **dict.fromkeys(["connect", "bind", "listen"], []),  # noqa: RUF024 - it is never changed
    "sendto": [Arg(4, NE, 0)],  # with an address
}
WATCHED = *OPENING, *ON_PATHS, *LINKING, *SIGNALLING, *NETWORKING

_ALLOWED = {
    "memory": "brk mmap mmap2 munmap mremap mprotect madvise mincore msync membarrier",
    "open files": "read readv pread64 preadv write writev pwrite64 pwritev lseek _llseek sendfile "
    "copy_file_range close close_range dup dup2 dup3 pipe pipe2 eventfd2 ftruncate ftruncate64 "
    "fsync fdatasync flock fadvise64 getdents getdents64 recvfrom getsockname getsockopt shutdown",
    "facts about files": "stat stat64 lstat lstat64 fstat fstat64 newfstatat fstatat64 statx "
    "statfs fstatfs access faccessat faccessat2 readlink readlinkat getcwd chdir fchdir umask",
    "processes": "fork vfork exit exit_group wait4 waitid futex futex_time64 set_tid_address "
    "set_robust_list rseq arch_prctl set_tls set_thread_area sched_yield",
    "its own signals": "rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigsuspend "
    "rt_sigpending rt_sigtimedwait sigaltstack restart_syscall alarm setitimer getitimer pause "
    "timer_create timer_settime timer_gettime timer_getoverrun timer_delete",
    "waiting": "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait "
    "epoll_pwait nanosleep clock_nanosleep",
    "facts about itself": "getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid "
    "getgroups getpgrp getpgid getsid getpriority getrlimit ugetrlimit setrlimit getrusage times "
    "sched_getaffinity sched_getparam sched_getscheduler getcpu",
    "facts about the machine": "uname sysinfo getrandom time gettimeofday clock_gettime "
    "clock_gettime64 clock_getres",
}
# These report success and do nothing. An ordinary program makes them in passing, as when it copies
# a file, but they could change any file of the user's, or take a process out of its group.
_IGNORED = (
    "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat futimesat "
    "setsid setpgid setpriority sched_setaffinity setsockopt"
)
# These fail as on a disk that has no extended attributes. Copying a file copes only with that.
_ATTRIBUTES = [f"{on}{verb}xattr" for on in ("", "l", "f") for verb in ("list", "get", "set")]
_FILE_COMMANDS = [
    *(fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD),
    *(fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_GETLK, fcntl.F_SETLK, fcntl.F_SETLKW),
]
_DEVICE_COMMANDS = [
    *(termios.TCGETS, termios.TIOCGWINSZ),
    *(termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX),
]
_SET_NAME, _GET_NAME = 15, 16  # of a thread, for `prctl`
_NEW_NAMESPACE_OR_PARENT = 0x7E028000  # among the flags of `clone`
_SOCKET_TYPE = 0xF  # its other bits are flags
_SET_FILTER, _NEW_LISTENER = 1, 8  # for `seccomp`
_INSTRUCTION_BYTES = 8
_AS_A_TREE = 2
_system_call = ctypes.CDLL(None, use_errno=True).syscall


def allowing_filter(*, can_truncate: bool) -> SyscallFilter:
    """List all that is allowed. Landlock has a rule for `truncate` only from Linux 6.2 on."""
    rules = SyscallFilter(ERRNO(errno.ENOSYS))
    with suppress(OSError):  # before libseccomp 2.5. The kernel loads a tree faster than a list
        rules.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, _AS_A_TREE)
    for name in *" ".join(_ALLOWED.values()).split(), *WATCHED:
        # Opening a file could truncate it too, so it is allowed only with conditions, below.
        if name not in OPENING and (can_truncate or name != "truncate"):
            rules.add_rule(ALLOW, name)
    for name in _IGNORED.split():
        rules.add_rule(ERRNO(0), name)
    for name in _ATTRIBUTES:
        rules.add_rule(ERRNO(errno.ENOTSUP), name)
    for name, conditions in _allowed_with_conditions():
        rules.add_rule(ALLOW, name, *conditions)
    return rules


def _allowed_with_conditions() -> Iterator[tuple[str, list[Arg]]]:
    for name, (_folder, path) in OPENING.items():
        # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
        yield name, [Arg(path + 1, MASKED_EQ, os.O_TRUNC, 0)]
        for mode in os.O_WRONLY, os.O_RDWR:
            yield name, [Arg(path + 1, MASKED_EQ, os.O_ACCMODE, mode)]
    for command in _FILE_COMMANDS:  # others can have a signal sent to any process
        yield "fcntl", [Arg(1, EQ, command)]
        yield "fcntl64", [Arg(1, EQ, command)]
    for command in _DEVICE_COMMANDS:
        yield "ioctl", [Arg(1, EQ, command)]
    for command in _SET_NAME, _GET_NAME:
        yield "prctl", [Arg(0, EQ, command)]
    yield "prlimit64", [Arg(0, EQ, 0)]  # its own
    yield "clone", [Arg(0, MASKED_EQ, _NEW_NAMESPACE_OR_PARENT, 0)]
    yield "socketpair", [Arg(1, MASKED_EQ, _SOCKET_TYPE, socket.SOCK_STREAM)]
    # Java makes a socket whenever it starts. Only its use is refused, so that a report is true.
    protocols = {socket.SOCK_STREAM: socket.IPPROTO_TCP, socket.SOCK_DGRAM: socket.IPPROTO_UDP}
    for family in socket.AF_INET, socket.AF_INET6:
        for kind, protocol in protocols.items():
            plain = [Arg(0, EQ, family), Arg(1, MASKED_EQ, _SOCKET_TYPE, kind)]
            yield "socket", [*plain, Arg(2, EQ, 0)]
            yield "socket", [*plain, Arg(2, EQ, protocol)]


def watching_filter() -> SyscallFilter:
    rules = SyscallFilter(ALLOW)
    for name in WATCHED:
        rules.add_rule(NOTIFY, name, *NETWORKING.get(name, []))
    return rules


def unwatched_filter(pid: int) -> SyscallFilter:
    """Refuse what a watcher would. With none to ask, only the first process can be signalled."""
    rules = SyscallFilter(ALLOW)
    for name in SIGNALLING:
        rules.add_rule(ERRNO(errno.EPERM), name, Arg(0, NE, pid))
    for name, conditions in NETWORKING.items():
        rules.add_rule(ERRNO(errno.EPERM), name, *conditions)
    return rules


def number_of(name: str) -> int:
    return int(pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name))


_SECCOMP = number_of("seccomp")


class Compiled(ctypes.Structure):
    """A filter as the kernel takes it. To compile one takes far longer than to load it."""

    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def compiled(rules: SyscallFilter) -> Compiled:
    with os.fdopen(os.memfd_create("filter"), "w+b") as file:
        rules.export_bpf(file)
        file.seek(0)
        code = file.read()
    return Compiled(len(code) // _INSTRUCTION_BYTES, code)


def load(program: Compiled, *, with_listener: bool = False) -> int:
    """Put a filter on this process, and return the listener's file descriptor if it has one."""
    flags = _NEW_LISTENER if with_listener else 0
    words = map(ctypes.c_long, (_SECCOMP, _SET_FILTER, flags))
    result: int = _system_call(*words, ctypes.byref(program))
    if result < 0:
        raise OSError(f"seccomp: {os.strerror(ctypes.get_errno())}")
    return result
