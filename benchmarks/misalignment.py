"""How well the learned score finds swapped pairs, beside eflomal.

    python benchmarks/misalignment.py corpora/en-* --eflomal ENV/bin/python

A tenth of each corpus's rows trade translations with a row whose translation has the same length.
Both tools learn from the spoilt corpus, without labels. Times are of learning and scoring alone.
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

SWAPPED = 0.1


def spoil(corpus: Path, seed: int) -> pl.DataFrame:
    codes = list(json.loads((corpus / "manifest.json").read_bytes())["languages"])
    rows = pl.read_parquet([corpus / f"{name}.parquet" for name in ("train", "validation", "test")])
    rows = rows.select(english=codes[0], other=codes[1])
    chosen = np.random.default_rng(seed).permutation(rows.height)[: int(SWAPPED * rows.height)]
    chosen = chosen[np.argsort(rows["other"].str.len_chars().to_numpy()[chosen], kind="stable")]
    chosen = chosen[: len(chosen) // 2 * 2]
    partners = chosen.reshape(-1, 2)[:, ::-1].ravel()
    other = rows["other"].clone().scatter(chosen, rows["other"].gather(partners))
    return rows.with_columns(other, swapped=other != rows["other"])


def roc_auc(badness: np.ndarray, swapped: np.ndarray) -> float:
    ranks, bad = pl.Series(badness).rank().to_numpy(), swapped.sum()
    return (ranks[swapped].sum() - bad * (bad + 1) / 2) / (bad * (~swapped).sum())


def run_eflomal(python: Path, rows: pl.DataFrame) -> tuple[float, float]:
    """Its AUC and seconds. It gets tokenised text, and its best way to join the two directions."""
    with tempfile.TemporaryDirectory() as scratch:
        for side in ("english", "other"):
            tokens = rows[side].str.to_lowercase().str.extract_all(r"\w+|[^\w\s]").list.join(" ")
            Path(scratch, side).write_text("\n".join(tokens) + "\n", encoding="utf-8")
        script = Path(__file__).with_name("eflomal_scores.py")
        seconds = float(subprocess.check_output([python, script, scratch]))
        both = np.array([np.loadtxt(Path(scratch, name)) for name in ("forward", "reverse")])
    joined = (both.mean(0), both.max(0), both.min(0))
    return max(roc_auc(scores, rows["swapped"].to_numpy()) for scores in joined), seconds


def main() -> None:
    from jodi.alignment.score import score_pairs

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--eflomal", type=Path, required=True, help="A Python that has it")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for corpus in options.corpora:
        rows = spoil(corpus, options.seed)
        swapped = rows["swapped"].to_numpy()
        started = time.perf_counter()
        doubt = score_pairs(rows["english"], rows["other"])
        seconds = time.perf_counter() - started
        peer_auc, peer_seconds = run_eflomal(options.eflomal, rows)
        print(
            f"{corpus.name}, {rows.height:,} pairs: "
            f"Jodi {roc_auc(doubt, swapped):.3f} in {seconds:.1f} s, "
            f"eflomal {peer_auc:.3f} in {peer_seconds:.1f} s ({peer_seconds / seconds:.1f}x)"
        )


if __name__ == "__main__":
    main()
