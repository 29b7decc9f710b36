"""Long work that is done between taps, for only as long as something on the screen asks for it."""

from typing import Protocol


class Job(Protocol):
    """Work that can be done a slice at a time."""

    def work(self) -> bool:
        """Do one slice. Gives whether the page should be drawn again, as it must once the job is done."""

    def stop(self) -> None:
        """Let go of what only the work needed. It may be asked for again."""


_asked: list[Job] = []
_running: list[Job] = []


def ask_for(job: Job) -> None:
    """Call it each time that a job's unfinished result is drawn. The job stops at the first paint without."""
    if job not in _asked:
        _asked.append(job)


def after_paint() -> bool:
    """Stop the jobs that this paint did not ask for. Gives whether any are left."""
    for job in _running:
        if job not in _asked:
            job.stop()
    _running[:] = _asked
    _asked.clear()
    return bool(_running)


def work() -> bool:
    """Give the next job a slice. Gives whether the page should be drawn again."""
    if not _running:
        return True
    _running.append(_running.pop(0))
    return _running[-1].work()
