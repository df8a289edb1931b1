"""Share the models among requests, so that a long one does not keep a short one waiting."""

from collections.abc import Callable
from threading import Event, Lock
from time import monotonic
from typing import TypeVar

_TURN_SECONDS = 0.1
_CHARACTERS_A_SECOND = 20_000  # how far behind a long text starts
# A paused job holds its search in memory. With this many under way, only short ones may begin.
_MOST_UNDER_WAY = 16
_SHORT_CHARACTERS = 500

# A job calls this between its steps. It returns when the job has the turn again.
Pause = Callable[[], None]
_Result = TypeVar("_Result")


class Abandoned(Exception):
    """Nobody waits for this job's result any more."""


class Job:
    """One request's work. Set `abandoned`, from any thread, to stop it at its next pause."""

    def __init__(self, characters: int) -> None:
        self.is_short = characters <= _SHORT_CHARACTERS
        # Long texts start behind, so that a crowd of them still lets a sentence through.
        self.seconds_charged = characters / _CHARACTERS_A_SECOND
        self.under_way = False
        self.abandoned = False
        self.has_turn = Event()


class Turns:
    """Runs one job at a time, and gives each turn to the job that has had the least time.

    Two jobs never share a batch or use a model at once, so none can change another's result.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._jobs: list[Job] = []
        self._turn_began = 0.0

    def run(self, job: Job, work: Callable[[Pause], _Result]) -> _Result:
        """Call `work(pause)` in this thread. Others get their turns whenever it calls `pause`."""
        with self._lock:
            self._jobs.append(job)
            if len(self._jobs) == 1:
                self._give_next_turn()
        try:
            self._wait(job)
            return work(lambda: self._pause(job))
        finally:
            with self._lock:
                self._jobs.remove(job)
                if self._jobs:
                    self._give_next_turn()

    def _pause(self, job: Job) -> None:
        seconds = monotonic() - self._turn_began
        if seconds >= _TURN_SECONDS:
            with self._lock:
                job.seconds_charged += seconds
                job.has_turn.clear()
                self._give_next_turn()
        self._wait(job)

    def _wait(self, job: Job) -> None:
        job.has_turn.wait()
        if job.abandoned:
            raise Abandoned

    def _give_next_turn(self) -> None:
        """Wake the job that is next. The caller holds the lock."""
        ready = self._jobs
        if sum(job.under_way for job in ready) >= _MOST_UNDER_WAY:
            ready = [job for job in ready if job.under_way or job.is_short or job.abandoned]
        # An abandoned job goes first: it only has to give its thread and its memory back.
        following = min(ready, key=lambda job: (not job.abandoned, job.seconds_charged))
        following.under_way = True
        self._turn_began = monotonic()
        following.has_turn.set()
