import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest

from jodi.serve.turns import Abandoned, Job, Turns


def test_two_jobs_never_run_at_once_even_when_some_fail(monkeypatch):
    monkeypatch.setattr("jodi.serve.turns._TURN_SECONDS", 0.001)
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
            return turns.run(Job(200 * steps), lambda pause: work(steps, pause))
        except ZeroDivisionError:
            return None

    counts = [draw.randrange(6) for _ in range(60)]
    with ThreadPoolExecutor(12) as threads:
        assert list(threads.map(run, counts)) == [60 // n if n else None for n in counts]


@contextmanager
def endless_job(turns):
    job, begun = Job(10), Event()

    def go_on(pause):
        begun.set()
        while True:
            time.sleep(0.001)
            pause()

    with ThreadPoolExecutor(3) as threads:
        result = threads.submit(turns.run, job, go_on)
        begun.wait()
        try:
            yield threads, job, result
        finally:
            job.abandoned = True


def test_a_new_job_overtakes_an_endless_one_which_stops_when_abandoned():
    with endless_job(turns := Turns()) as (threads, _, result):
        assert threads.submit(turns.run, Job(1000), lambda pause: "done").result(2) == "done"
    with pytest.raises(Abandoned):
        result.result(2)


def test_only_a_short_job_begins_while_too_many_are_under_way(monkeypatch):
    monkeypatch.setattr("jodi.serve.turns._MOST_UNDER_WAY", 1)
    with endless_job(turns := Turns()) as (threads, endless, _):
        long = threads.submit(turns.run, Job(1000), lambda pause: "long")
        assert threads.submit(turns.run, Job(10), lambda pause: "short").result(2) == "short"
        time.sleep(0.15)
        assert not long.done()
        endless.abandoned = True
        assert long.result(2) == "long"
