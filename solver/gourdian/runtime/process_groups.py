"""Starting a process so that it ends when we say or when we die, with every process that it has started."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any

from gourdian.runtime.threads import start_thread

_SECONDS_TO_FLUSH = 1.0

# Both scripts read a pipe that only we write to, so they see it close even if we are killed outright.
# The first leads the new process group, and kills that group when the pipe closes.
_KILL_GROUP_AT_THE_END = "trap '' HUP TSTP; read line; kill -s KILL 0"
# The second stays in our group, which the terminal signals, and passes Ctrl-Z and `fg` on to group $1.
_PASS_ON_SUSPENSION = """
trap '' INT TERM
trap 'kill -s TSTP -- "-$1"; signalled=yes' TSTP
trap 'kill -s CONT -- "-$1"; signalled=yes' CONT
while signalled=; read line; [ "$signalled" ]; do :; done
"""

if sys.platform == "win32":

    def start_in_group(command: Sequence[str], stack: ExitStack, **options: Any) -> subprocess.Popen[bytes]:
        """In a job object, whose processes Windows ends when `stack` or our own exit closes its handle."""
        import psutil
        import win32api
        import win32con
        import win32job

        job = win32job.CreateJobObject(None, "")
        stack.callback(job.Close)
        limits = win32job.QueryInformationJobObject(job, win32job.JobObjectExtendedLimitInformation)
        limits["BasicLimitInformation"]["LimitFlags"] |= win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        win32job.SetInformationJobObject(job, win32job.JobObjectExtendedLimitInformation, limits)
        # It starts suspended, because a child that it made before joining the job would stay outside it.
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | win32con.CREATE_SUSPENDED
        process = subprocess.Popen(command, creationflags=flags, **options)
        stack.callback(process.kill)
        rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
        win32job.AssignProcessToJobObject(job, win32api.OpenProcess(rights, False, process.pid))
        psutil.Process(process.pid).resume()
        return process

else:

    def start_in_group(command: Sequence[str], stack: ExitStack, **options: Any) -> subprocess.Popen[bytes]:
        """In a new process group, which is killed when `stack` closes. Ctrl-Z reaches it, and Ctrl-C not."""
        errors = _pipe_to_terminal(stack) if os.isatty(2) else None
        try:
            group = stack.enter_context(_shell(_KILL_GROUP_AT_THE_END, process_group=0)).pid
            stack.callback(_kill_group, group)
            # Ctrl-Z does not stop the group of a session's leader, since no shell could resume it.
            if os.getpgrp() != os.getsid(0):
                stack.callback(stack.enter_context(_shell(_PASS_ON_SUSPENSION, str(group))).kill)
            process = subprocess.Popen(command, stderr=errors, process_group=group, **options)
        finally:
            if errors is not None:
                os.close(errors)
        stack.callback(process.wait)
        stack.callback(process.kill)
        return process

    def _shell(script: str, *arguments: str, process_group: int | None = None) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            ["/bin/sh", "-c", script, "sh", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=process_group,
        )

    def _kill_group(group: int) -> None:
        with suppress(OSError):  # its processes have all gone
            os.killpg(group, signal.SIGKILL)

    def _pipe_to_terminal(stack: ExitStack) -> int:
        """A descriptor whose text we copy to standard error. Under `stty tostop`, a terminal would stop a
        process of another group for writing to it directly."""
        reading, writing = os.pipe()

        def copy() -> None:
            with os.fdopen(reading, "rb", 0) as pipe, suppress(OSError):
                shutil.copyfileobj(pipe, os.fdopen(2, "wb", 0, closefd=False))

        stack.callback(start_thread(copy, "gourdian-stderr").join, _SECONDS_TO_FLUSH)
        return writing
