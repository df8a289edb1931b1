"""Train Eole for a fixed time on a fixed split, and score it as quality.py scores Jodi.

    python benchmarks/eole_quality.py SPLIT --direction en-hi --minutes 10 --eole ENV/bin/eole

A short untimed run estimates its speed, so that its cosine schedule ends with the time. That run
is slower than a long one, so if time is left over, run again with the --steps that are printed.
Its checkpoint and its search are chosen on the validation file, also off the clock.
"""

import argparse
import json
import re
import subprocess
import tempfile
from datetime import datetime
from pathlib import Path

import torch
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from jodi_trainer.device import matmul_dtype
from peer_eole import tied, transformer_config
from splits import chrf, read_split, scores

CHECKPOINTS = 3
SEARCHES = ({"beam_size": 1}, {"beam_size": 4, "alpha": 1.0}, {"beam_size": 4, "alpha": 1.5})


def model_config(options: argparse.Namespace) -> dict[str, object]:
    if options.model == "gru":
        layers = {"rnn_type": "GRU", "layers": 1, "hidden_size": options.width}
        encoder = {"encoder_type": "brnn", **layers}
        decoder = {"decoder_type": "rnn", "global_attention": "general", **layers}
        return {
            "architecture": "rnn",
            "encoder": encoder,
            "decoder": decoder,
            **tied(options.width),
        }
    return transformer_config(2, 2, options.width, 512, 4)


def config(options: argparse.Namespace, steps: int) -> dict[str, object]:
    half = matmul_dtype(torch.device("cpu")) == torch.bfloat16
    sampling = {"model": "bpe.model", "alpha": options.bpe_dropout}
    sampling["nbest"] = -1 if options.bpe_dropout else 1
    pieces = {f"{s}_subword_{key}": v for s in ("src", "tgt") for key, v in sampling.items()}
    return {
        "data": {"corpus": {"path_src": "src.txt", "path_tgt": "tgt.txt"}},
        "transforms": ["sentencepiece"],
        "transforms_configs": {"sentencepiece": pieces},
        "src_vocab": "vocab.txt",
        "share_vocab": True,
        "seed": 1,
        "report_every": 10,
        "model": model_config(options),
        "training": {
            "model_path": "out",
            "train_steps": steps,
            "save_checkpoint_steps": -(-steps // CHECKPOINTS),
            "batch_type": "tokens",
            "batch_size": options.batch_tokens,
            "normalization": "tokens",
            "bucket_size": 8000,
            "num_workers": 0,
            "optim": "adamw",
            "adam_beta2": 0.98,
            "weight_decay": 0.1,
            "learning_rate": options.rate,
            "decay_method": "cosine",
            "warmup_steps": steps // 10,
            "param_init_method": "uniform" if options.model == "gru" else "normal",
            "param_init": 0.1 if options.model == "gru" else 0.02,
            "label_smoothing": 0.1,
            "max_grad_norm": 1,
            "dropout": [options.dropout],
            "attention_dropout": [0],
            "compute_dtype": "bf16" if half else "fp32",
            "use_amp": False,
            "log_attention_entropy": False,
        },
    }


def write_data(options: argparse.Namespace, folder: Path) -> None:
    sources, targets = read_split(options.split, "train", options.direction)
    for name, lines in (("src", sources), ("tgt", targets)):
        (folder / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    SentencePieceTrainer.train(
        sentence_iterator=iter(sources + targets),
        model_prefix=folder / "bpe",
        model_type="bpe",
        vocab_size=options.vocab_size,
        character_coverage=1.0,
        normalization_rule_name="identity",
        minloglevel=2,
    )
    pieces = SentencePieceProcessor(str(folder / "bpe.model"))
    listed = "".join(f"{pieces.id_to_piece(n)}\t1\n" for n in range(3, len(pieces)))
    (folder / "vocab.txt").write_text(listed, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path)
    parser.add_argument("--direction", required=True)
    parser.add_argument("--eole", type=Path, required=True)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--steps", type=int, help="in place of the estimate")
    parser.add_argument("--tune", action="store_true", help="score only the validation file")
    parser.add_argument("--model", choices=["transformer", "gru"], default="transformer")
    parser.add_argument("--width", type=int, default=192)
    parser.add_argument("--vocab-size", type=int, default=2000)
    parser.add_argument("--batch-tokens", type=int, default=1024)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--dropout", type=float, default=0.1)
    parser.add_argument("--bpe-dropout", type=float, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_data(options, folder)

        def eole(command: str, settings: dict[str, object]) -> str:
            (folder / "eole.yaml").write_text(json.dumps(settings))
            words = [options.eole.absolute(), command, "-config", "eole.yaml"]
            done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
            assert not done.returncode, done.stderr
            return done.stderr

        def train(steps: int, out: str) -> float:
            """Seconds a step, from the tenth on."""
            settings = config(options, steps)
            settings["training"]["model_path"] = out
            reports = re.findall(r"\[(\S+ \S+) INFO\] Step +(\d+)/", eole("train", settings))
            (start, first), (end, last) = reports[0], reports[-1]
            taken = datetime.fromisoformat(end) - datetime.fromisoformat(start)
            return taken.total_seconds() / (int(last) - int(first))

        def translate(name: str, checkpoint: Path, search: dict) -> tuple[list[str], list[str]]:
            sources, references = read_split(options.split, name, options.direction)
            (folder / "in.txt").write_text("\n".join(sources) + "\n", encoding="utf-8")
            files = {"model_path": str(checkpoint), "src": "in.txt", "output": "out.txt"}
            eole("predict", {**files, **search, "max_length": 80, "batch_size": 64})
            return (folder / "out.txt").read_text(encoding="utf-8").split("\n")[:-1], references

        steps = options.steps or round(60 * options.minutes / train(110, "probe"))
        pace = train(steps, "out")
        print(
            f"{steps} steps took {steps * pace:.0f} s; {60 * options.minutes / pace:.0f} would fit"
        )
        saved = [folder / "out"] if options.tune else sorted(folder.glob("out/step_*"))
        tried = {(path, 0): chrf(*translate("validation", path, SEARCHES[0])) for path in saved}
        path, _ = max(tried, key=tried.get)
        for n in () if options.tune else range(1, len(SEARCHES)):
            tried[path, n] = chrf(*translate("validation", path, SEARCHES[n]))
        for (checkpoint, n), score in tried.items():
            print(f"validation, {checkpoint.name}, {SEARCHES[n]}: chrF++ {score:.1f}")
        if not options.tune:
            path, n = max(tried, key=tried.get)
            print(f"test: {scores(*translate('test', path, SEARCHES[n]))}")


if __name__ == "__main__":
    main()
