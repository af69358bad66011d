"""A small process that starts one command at a time for tromino, and sees that all of it ends.

A command must be confined between `fork` and `exec`. In tromino's own process that is unsafe,
because it has threads, and slow, because it is large. So this module imports little.

Its standard input is a socket. For each command, tromino sends three file descriptors and a
`Launch`. It gets back the id of the process group, then each `Refusal`, and last the exit status or
an `OSError`. If tromino hangs up, or is killed, the group is killed too.
"""

import ctypes
import fcntl
import os
import pickle
import resource
import select
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NoReturn

from tromino.programs.processes import replies
from tromino.programs.processes.launch import Launch
from tromino.programs.sandbox.confining import Sandbox, Watcher, sandbox

_NOT_STARTED = 127
_MESSAGE_BYTES = 4096
_ADOPT_ORPHANS = 36  # PR_SET_CHILD_SUBREAPER


def main() -> None:
    requests, messages = socket.socket(fileno=os.dup(0)), Connection(0)
    requests.setblocking(True)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # the system would save it outside the sandbox
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_ADOPT_ORPHANS, ctypes.c_long(1))
    child_ended = _pipe_for(signal.SIGCHLD)
    while streams := socket.recv_fds(requests, 1, 3)[1]:
        launch = messages.recv()
        try:
            replies.send(messages, _run(launch, streams, messages, child_ended))
        except OSError as error:
            replies.send(messages, error)


def _pipe_for(number: signal.Signals) -> int:
    """Return a file descriptor that can be read whenever this signal has come."""
    readable, writable = os.pipe()
    os.set_blocking(writable, False)
    signal.set_wakeup_fd(writable)
    signal.signal(number, lambda *_ignored: None)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    return readable


def _run(launch: Launch, streams: list[int], messages: Connection, child_ended: int) -> int:
    """Run a command to its end, and return its exit status."""
    box = sandbox() if launch.access else None
    ours, theirs = socket.socketpair()
    pid = os.fork()
    if pid == 0:
        _become(launch, streams, box, theirs)
    for descriptor in *streams, theirs.detach():
        os.close(descriptor)
    with suppress(OSError):  # the child does the same, and may be first
        os.setpgid(pid, pid)
    with ours, _killed_afterwards(pid), ExitStack() as cleanup:
        replies.send(messages, pid)
        watcher = None
        if box and launch.access and (watcher := box.watcher(launch.access, pid, ours)):
            cleanup.callback(watcher.close)
        status = _supervise(pid, watcher, messages, child_ended)
        if failure := ours.recv(_MESSAGE_BYTES):  # `exec` closes the other end, so it is ours
            raise pickle.loads(failure)
        return status


def _become(
    launch: Launch, streams: list[int], box: Sandbox | None, parent: socket.socket
) -> NoReturn:
    """Turn this new process into the command, or tell the parent why that failed."""
    try:
        os.setpgid(0, 0)
        for number, descriptor in enumerate(streams):
            os.dup2(descriptor, number)
            os.close(descriptor)
        for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.chdir(launch.folder)
        command = launch.command
        if box and launch.access:
            command = box.confine(command, launch.access, parent)
        os.execve(command[0], command, launch.environment)
    except OSError as error:
        parent.send(pickle.dumps(OSError(error.errno, error.strerror)))
    except Exception as error:
        parent.send(pickle.dumps(OSError(str(error)[:200])))
    finally:
        os._exit(_NOT_STARTED)


def _supervise(pid: int, watcher: Watcher | None, messages: Connection, child_ended: int) -> int:
    """Answer the watcher's questions until the first process ends, and return its status."""
    waiting = select.poll()
    for source in filter(None, [messages, child_ended, watcher]):
        waiting.register(source, select.POLLIN)
    while True:
        for descriptor, event in waiting.poll():
            if descriptor == messages.fileno():
                sys.exit()  # tromino sends nothing during a run, so it has hung up
            elif descriptor == child_ended:
                os.read(child_ended, _MESSAGE_BYTES)
                ended, status = os.waitpid(pid, os.WNOHANG)
                if ended:
                    return os.waitstatus_to_exitcode(status)
            elif watcher and event & select.POLLIN:
                watcher.answer(lambda refusal: replies.send(messages, refusal))
            else:
                waiting.unregister(descriptor)


@contextmanager
def _killed_afterwards(group: int) -> Iterator[None]:
    """Kill a process group when the block ends, and on Linux also if this process is killed."""
    ends = os.pipe()
    try:
        if sys.platform == "linux":
            # When one end of this pipe is closed, the kernel signals the owner of the other.
            for end in ends:
                fcntl.fcntl(end, fcntl.F_SETOWN, -group)
                fcntl.fcntl(end, fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(end, fcntl.F_SETFL, os.O_ASYNC)
        yield
    finally:
        with suppress(OSError):  # none of it is left
            os.killpg(group, signal.SIGKILL)
        with suppress(OSError):
            os.waitpid(-group, 0)
        for end in ends:
            os.close(end)
        _end_orphans()


def _end_orphans() -> None:
    """Kill and collect the processes that Linux has handed to this one, as their parents ended.

    With no sandbox, they may have left the group.
    """
    children = Path(f"/proc/self/task/{os.getpid()}/children")
    with suppress(OSError):  # as on macOS, which has no such list
        while pids := children.read_text().split():
            for pid in map(int, pids):
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)


if __name__ == "__main__":
    main()
