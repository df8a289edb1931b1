import random
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from jodi.server.turns import Abandoned, Job, Turns


def test_two_jobs_never_run_at_once_even_when_some_fail(monkeypatch):
    monkeypatch.setattr("jodi.server.turns._TURN_SECONDS", 0.001)
    turns, running, draw = Turns(), [], random.Random(0)

    def work(steps, pause):
        for _ in range(steps):
            running.append(steps)
            time.sleep(0.0005)
            assert running.pop() == steps and not running
            pause()
        return 60 // steps

    def run(steps):
        try:
            return turns.run(Job(), lambda pause: work(steps, pause))
        except ZeroDivisionError:
            return None

    counts = [draw.randrange(6) for _ in range(60)]
    with ThreadPoolExecutor(12) as threads:
        assert list(threads.map(run, counts)) == [60 // n if n else None for n in counts]


def test_a_new_job_overtakes_an_endless_one_which_stops_when_abandoned():
    turns, endless, begun = Turns(), Job(), Event()

    def go_on(pause):
        begun.set()
        while True:
            time.sleep(0.001)
            pause()

    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(turns.run, endless, go_on)
        begun.wait()
        try:
            assert threads.submit(turns.run, Job(), lambda pause: "done").result(2) == "done"
        finally:
            endless.abandoned = True
        with pytest.raises(Abandoned):
            first.result(2)
