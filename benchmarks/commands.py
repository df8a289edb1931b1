"""Time every command, API call and endpoint, as a user waits for it.

python benchmarks/commands.py MIRROR MODEL

MODEL translates en-hi. The small corpus is made of 20,000 pairs, and the large one of --pairs.
A run takes about three minutes on two cores. `jodi papers` is timed only as far as its set-up.
"""

import argparse
import csv
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from inputs import write_input
from timing import JODI, measure, race

GROUPS = ("small", "large", "models", "server", "graph")
EXPORTS = ("text", "tsv", "jsonl", "tmx", "xlsx", "hub")
SMALL = 20_000  # pairs
NEWS_LINES = 500
CHECKED_ROWS = 100_000
NEWS = "object.pouta.csc.fi/OPUS-WMT-News/v2019/moses/en-hi.txt.zip"  # no model trains on it
HINGLISH = Path(__file__).parents[1] / "pipeline/jodi/sample/en-hinglish"
SENTENCE = "Where are you going?"
# The stages of the sample, in one process and with models of one step.
BUILD_THE_SAMPLE = """
import re
from pathlib import Path
from jodi.config.settings import read_section
from jodi.graph.stages import run_stage

params = Path("params.yaml")
params.write_text(re.sub(r"steps: \\d+", "steps: 1, width: 32, beam: 1", params.read_text()))
run_stage("plan")
sections = {"corpus": "pairs", "tokenizer": "tokenizers", "train": "models", "evaluate": "models"}
for stage, section in sections.items():
    for name in read_section(section):
        run_stage(stage, name)
"""
MAKE_A_BARE_GRAPH = """
git init bare; cd bare; dvc init; cp ../sample/.dvc/config .dvc
dvc stage add -n a -o a touch a; dvc repro
"""

Commands = dict[str, list[object]]


def jodi(words: str) -> list[object]:
    return [*JODI, *words.split()]


def python(code: str) -> list[object]:
    return [sys.executable, "-c", f"import jodi; {code}"]


def time_each(commands: Commands, folder: Path) -> None:
    for name, command in commands.items():
        race({name: command}, folder, 1)


def write_lines(path: Path, lines: Iterable[bytes]) -> None:
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.writelines(lines)


def write_news(mirror: Path, folder: Path) -> None:
    """Write real news as two aligned files, and as two documents of one paragraph each."""
    archive = ZipFile(mirror / NEWS)
    for code in ("en", "hi"):
        (name,) = (name for name in archive.namelist() if name.endswith(f".{code}"))
        lines = list(islice(archive.open(name), NEWS_LINES))
        write_lines(folder / f"news.{code}", lines)
        write_lines(folder / f"articles/news.{code}.txt", (line.strip() + b" " for line in lines))


def copy_head(folder: Path, stem: str, count: int) -> None:
    """Copy the first lines of the two input files."""
    for code in ("en", "hi"):
        with (folder / f"in.{code}").open("rb") as lines:
            write_lines(folder / f"{stem}.{code}", islice(lines, count))


def write_wide_table(folder: Path) -> None:
    """Write the input as a CSV file that has 50 more columns, as a form or an export may."""
    sides = [(folder / f"in.{code}").read_text().split("\n")[:-1] for code in ("en", "hi")]
    with (folder / "wide.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow([*(f"Field {number}" for number in range(50)), "English", "Hindi"])
        for line, pair in enumerate(zip(*sides, strict=True)):
            table.writerow([*(f"note {line % number}, seen" for number in range(1, 51)), *pair])


def on_a_corpus(mirror: Path, pairs: int, folder: Path) -> Commands:
    """Write the inputs. The corpus `older` lacks a half of the rows, and holds out the news."""
    build = " ".join(write_input(mirror, "hi", pairs, folder))
    copy_head(folder, "half", pairs // 2)
    copy_head(folder, "some", CHECKED_ROWS)
    measure(jodi("build half.en half.hi --pair=en-hi --test=news.en --out=older"), folder)
    return {
        "build": jodi(f"{build} --out=corpus"),
        f"check, {NEWS_LINES} rows against the corpus": jodi(
            "check news.en news.hi --pair=en-hi --corpus=corpus"
        ),
        f"check, {min(pairs, CHECKED_ROWS):,} rows": jodi("check some.en some.hi --pair=en-hi"),
        "diff": jodi("diff older corpus"),
        "mix": jodi("mix corpus older --out=out"),
        **{f"export {f}": jodi(f"export corpus --format={f} --out={f}") for f in EXPORTS},
        "jodi.load": python("jodi.load('corpus')"),
        "train, one step": jodi("train corpus --direction=en-hi --steps=1 --out=out"),
    }


def time_the_small_corpus(mirror: Path, folder: Path) -> None:
    commands = on_a_corpus(mirror, SMALL, folder)
    write_wide_table(folder)
    # Its files get other names, since the sample joins no real corpus.
    for path in HINGLISH.iterdir():
        write_lines(folder / f"typed/{path.name.rpartition('-')[2]}", [path.read_bytes()])
    measure(jodi("build typed --pair=en-hinglish --out=hinglish"), folder)
    lists = "(open(f'news.{code}').read().splitlines() for code in ('en', 'hi'))"
    commands |= {
        "check, 52 columns": jodi("check wide.csv --pair=en-hi"),
        **{
            f"check, the training split as {f}": jodi(f"check {f}/train.{f} --pair=en-hi")
            for f in ("jsonl", "tmx", "xlsx")
        },
        "romanise": jodi("romanise hinglish corpus --out=out"),
        f"align, {NEWS_LINES} sentences": jodi("align articles --pair=en-hi --out=aligned.tsv"),
        "jodi.align_sentences, the same": python(f"jodi.align_sentences(*{lists})"),
    }
    time_each(commands, folder)


def time_the_models(mirror: Path, folder: Path) -> None:
    write_input(mirror, "hi", 2000, folder)
    measure(jodi("build in.en in.hi --pair=en-hi --test=news.en --out=corpus"), folder)
    write_lines(folder / "one.txt", [SENTENCE.encode()])
    with (folder / "news.en").open("rb") as lines:
        write_lines(folder / "some.txt", islice(lines, 100))
    news = f"{NEWS_LINES} lines of news"
    commands = {
        "export a model": jodi("export model --out=exported"),
        "translate, one line": jodi("translate model one.txt"),
        "translate, one line, exported": jodi("translate exported one.txt"),
        f"translate, {news}, exported": jodi("translate exported news.en"),
        "jodi.Translator, one line": python(f"jodi.Translator('model').translate({SENTENCE!r})"),
        "attention": [*jodi("attention model"), SENTENCE],
        f"evaluate, {news}": jodi("evaluate model corpus"),
        f"evaluate, {news}, exported": jodi("evaluate exported corpus"),
        f"compare, {news}, two exported": jodi("compare exported exported corpus"),
        "back-translate, 100 lines": jodi("back-translate corpus some.txt --model=model --out=out"),
    }
    time_each(commands, folder)


def time_the_server(folder: Path) -> None:
    """Time the start of a server on this machine, and then the median of some requests."""
    news = (folder / "news.en").read_text().splitlines()
    text = {"q": SENTENCE, "source": "en", "target": "hi"}
    requests = {
        "the page": ("/", None),
        "/languages": ("/languages", None),
        "/translate, a sentence": ("/translate", text),
        "/translate, with attention": ("/translate", text | {"attention": True}),
        "/translate, with 3 alternatives": ("/translate", text | {"alternatives": 3}),
        "/translate, 10 lines of news": ("/translate", text | {"q": news[:10]}),
        "/corrections": ("/corrections", text | {"correction": "किधर चल दिए?"}),
    }
    started = time.perf_counter()
    command = jodi("serve model --port=0")
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            said = server.stdout.readline() + server.stdout.readline()
            connection = HTTPConnection(re.search(r"127\.0\.0\.1:\d+", said)[0])
            time_a_request(connection, "/languages", None)
            print(f"serve, until it answers: {time.perf_counter() - started:.2f} s")
            for name, request in requests.items():
                seconds = statistics.median(time_a_request(connection, *request) for _ in range(3))
                print(f"serve, {name}: {1000 * seconds:.0f} ms", flush=True)
        finally:
            server.terminate()


def time_a_request(connection: HTTPConnection, path: str, body: dict[str, object] | None) -> float:
    started = time.perf_counter()
    if body:
        connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
    else:
        connection.request("GET", path)
    response = connection.getresponse()
    answer = response.read()
    if response.status != 200:
        sys.exit(f"{path}: {answer.decode()}")
    return time.perf_counter() - started


def time_a_workspace(folder: Path) -> None:
    """DVC's own overhead is that of a graph with one stage that does nothing."""
    time_each({"--help": jodi("--help"), "init": jodi("init sample --sample")}, folder)
    measure([sys.executable, "-c", BUILD_THE_SAMPLE], folder / "sample")
    measure(["sh", "-ec", MAKE_A_BARE_GRAPH], folder)
    measure(["dvc", "commit", "--force"], folder / "sample")
    idle = {name: ["dvc", "--cd", name, "repro"] for name in ("bare", "sample")}
    race({f"dvc repro, nothing to do, {name}": words for name, words in idle.items()}, folder, 2)
    time_each({"show": jodi("show"), "papers --set-up": jodi("papers --set-up")}, folder / "sample")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--pairs", type=int, default=500_000)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument("--graph", dest="only", action="store_const", const=["graph"])
    options = parser.parse_args()
    os.environ["DVC_NO_ANALYTICS"] = "1"
    timers = {
        "small": lambda folder: time_the_small_corpus(options.mirror, folder),
        "large": lambda folder: time_each(
            on_a_corpus(options.mirror, options.pairs, folder), folder
        ),
        "models": lambda folder: time_the_models(options.mirror, folder),
        "server": time_the_server,
        "graph": time_a_workspace,
    }
    for group in options.only:
        with tempfile.TemporaryDirectory() as scratch:
            print(f"\n{group.title()}", flush=True)
            write_news(options.mirror, Path(scratch))
            Path(scratch, "model").symlink_to(options.model.absolute())
            timers[group](Path(scratch))


if __name__ == "__main__":
    main()
