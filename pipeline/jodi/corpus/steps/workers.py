"""Where shards are worked on: this machine's threads, or a Dask cluster."""

import logging
import os
import re
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, TypeVar

import polars as pl

from jodi_formats.errors import JodiError, needing_extra

SCHEDULER = "JODI_SCHEDULER"  # the environment variable that gives the graph a cluster
_MOST_THREADS = 4  # polars spreads each shard over the cores; these only fill its pauses
_MOST_IN_FLIGHT = 32
_ADDRESS = r"((tcp|tls)://)?[\w.:\[\]-]+:\d{1,5}"  # a host name or an IP address, and a port

_Given = TypeVar("_Given")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Workers:
    """Runs a function on shards in parallel, with only a few of them in memory at a time."""

    executor: Executor
    in_flight: Callable[[], int]  # how many shards may be with the workers now
    setup: str | None = None  # what a worker on another machine must have

    def map(self, work: Callable[[_Given], _Result], shards: Iterable[_Given]) -> Iterator[_Result]:
        """Yield `work(shard)` in order, taking the next shard only when there is room for it."""
        running: deque[Future[_Result]] = deque()
        for shard in shards:
            running.append(self.executor.submit(_work_on, shard, work, self.setup))
            while len(running) > self.in_flight():
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

    def map_heavy(
        self, work: Callable[[_Given], _Result], shards: Iterable[_Given]
    ) -> Iterator[_Result]:
        """Do as `map` does, but one shard at a time on this machine, for work that fills memory."""
        return self.map(work, shards) if self.setup else map(work, shards)


def _setup() -> str:
    """Describe this installation. Rows are matched by polars' hash, which may differ on another."""
    probe = pl.Series(["a sentence of more than a few letters"]).hash().item()
    return f"jodi {version('jodi')}, polars {pl.__version__}, hash {probe:x}"


def _work_on(shard: _Given, work: Callable[[_Given], _Result], setup: str | None) -> _Result:
    if setup and setup != _setup():
        raise JodiError(
            f"A Dask worker has {_setup()}, and this machine {setup}. Install the same."
        )
    return work(shard)


@contextmanager
def open_workers(scheduler: str | None = None) -> Iterator[Workers]:
    """Yield this machine's threads, or the workers of the Dask scheduler at this address."""
    if not scheduler:
        threads = min(_MOST_THREADS, os.cpu_count() or 1)
        with ThreadPoolExecutor(threads) as executor:
            yield Workers(executor, lambda: threads)
        return
    with needing_extra("A cluster", "cluster"):
        from distributed import Client, KilledWorker
    if not re.fullmatch(_ADDRESS, scheduler):
        raise JodiError(f"{scheduler!r} is not a scheduler's address. Write it as tcp://HOST:PORT.")
    try:
        client: Any = Client(scheduler, set_as_default=False)
    except (OSError, ValueError) as error:
        raise JodiError(
            f"No Dask scheduler answers at {scheduler} ({error}). Check its address."
        ) from None
    # A shard travels within its task, so the scheduler can hand it on when a worker dies.
    warnings.filterwarnings("ignore", "Sending large graph")
    with client:
        if not client.nthreads():
            logging.getLogger("jodi").warning(f"Waiting for a worker to join {scheduler}.")
        try:
            yield Workers(
                client.get_executor(pure=False),
                lambda: min(_MOST_IN_FLIGHT, 2 * len(client.nthreads()) + 1),
                _setup(),
            )
        except KilledWorker:
            raise JodiError("One shard killed several workers. Give each 2 GB or more.") from None
