"""Time whole processes."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

JODI = [sys.executable, "-m", "jodi"]


def measure(command: Sequence[object], folder: Path) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process. Its output is left in the folder."""
    shutil.rmtree(folder / "out", ignore_errors=True)  # OpusFilter skips a step whose output exists
    with (folder / "stdout").open("wb") as output, (folder / "log").open("wb") as log:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=folder, stdout=output, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    if status:
        sys.exit((folder / "log").read_text())
    return seconds, usage.ru_maxrss / 1024


def race(commands: dict[str, Sequence[object]], folder: Path, runs: int) -> list[float]:
    """Run them in turn, `runs` times over. Prints and returns each one's median seconds."""
    rounds = [[measure(command, folder) for command in commands.values()] for _ in range(runs)]
    medians = []
    for name, own in zip(commands, zip(*rounds, strict=True), strict=True):
        times, peaks = zip(*own, strict=True)
        medians.append(statistics.median(times))
        spread = f"{min(times):.2f} to {max(times):.2f}"
        print(f"{name}: {medians[-1]:.2f} s ({spread}), peak {max(peaks):.0f} MB", flush=True)
    return medians
