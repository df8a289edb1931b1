"""Run by misalignment.py in eflomal's environment: write its scores for two tokenised files."""

import sys
import time
from pathlib import Path

import eflomal

folder = Path(sys.argv[1])
aligner = eflomal.Aligner(source_prefix_len=4, target_prefix_len=4)
started = time.perf_counter()
with (folder / "english").open() as english, (folder / "other").open() as other:
    aligner.align(
        english,
        other,
        scores_filename_fwd=str(folder / "forward"),
        scores_filename_rev=str(folder / "reverse"),
    )
print(time.perf_counter() - started)
