"""A command on Windows, in a Job Object. Windows ends a job when its last handle is closed."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

import psutil
import win32api
import win32con
import win32job

from tromino.programs.processes.launch import Launch
from tromino.programs.sandbox.access import Refusal

assert sys.platform == "win32"

_END_SECONDS = 5


class Job:
    def __init__(self, launch: Launch, streams: Sequence[int]) -> None:
        assert launch.access is None  # the probe finds no sandbox here
        self.status: int | None = None
        self._job = win32job.CreateJobObject(None, "")
        kind = win32job.JobObjectExtendedLimitInformation
        limits = win32job.QueryInformationJobObject(self._job, kind)
        limits["BasicLimitInformation"]["LimitFlags"] = (
            win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            # Or a crash may wait in a dialog, and be taken for an endless loop.
            | win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        )
        win32job.SetInformationJobObject(self._job, kind, limits)
        stdin, stdout, stderr = streams
        # It is suspended until it is in the job, and has its own group so that Ctrl-C spares it.
        self._process = subprocess.Popen(
            launch.command,
            cwd=launch.folder,
            env=launch.environment,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            creationflags=win32con.CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP,
        )
        try:
            handle = win32api.OpenProcess(win32con.PROCESS_ALL_ACCESS, False, self._process.pid)
            win32job.AssignProcessToJobObject(self._job, handle)
            psutil.Process(self._process.pid).resume()
        except BaseException:
            self._process.kill()
            raise

    def wait(self, seconds: float) -> list[Refusal]:
        with suppress(subprocess.TimeoutExpired):
            self.status = self._process.wait(seconds)
        return []

    def pids(self) -> list[int]:
        kind = win32job.JobObjectBasicProcessIdList
        return list(win32job.QueryInformationJobObject(self._job, kind))

    def end(self) -> None:
        members = []
        for pid in self.pids():
            with suppress(psutil.Error):
                members.append(psutil.Process(pid))
        win32job.TerminateJobObject(self._job, 1)
        self._process.wait()
        psutil.wait_procs(members, _END_SECONDS)  # until then, its folder cannot be removed
