"""Helpers that several test files share."""

import importlib
import inspect
import io
import json
import os
import pkgutil
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import unicodedata
import zipfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import xlsxwriter

from jodi.config.settings import read_yaml
from jodi.corpus.build import build_corpus
from jodi.corpus.settings import CorpusSettings
from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts
from jodi.reading.parts import Part
from jodi.text.languages import ENGLISH, OTHER, find_pair
from jodi.text.normalise import normalise, restore_column
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.language import LanguageRow
from jodi_formats.manifests.records import from_json

ROOT = Path(__file__).resolve().parents[1]
SAMPLE = ROOT / "pipeline/jodi/sample"
SHARED = ROOT.parent / "shared"
SPLITS = ("train", "validation", "test")


def assert_carries(translator):
    """Whatever kind of model it is, and however poor, each item comes out whole and once."""
    items = ["-3.5%", "₹500", "(011) 2345 6789", "AB12CD", "youtu.be/aB3x", "{name}", "%1$s"]
    for item, found in zip(
        items, translator.translate([f"Is {x} at home?" for x in items]), strict=True
    ):
        assert found.count(item) == 1, found
    marked = translator.translate('<b>My mother</b> is at <a href="x">home</a> with **4821** cats.')
    assert re.search(r"<b>[^<>]+</b>", marked) and re.search(r'<a href="x">[^<>]+</a>', marked)
    assert marked.count("**4821**") == 1


def classes_in(package, base):
    """The concrete subclasses of `base` in a package's files, imported or not."""
    names = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    modules = [importlib.import_module(module.name) for module in names]
    classes = {
        value for module in modules for _, value in inspect.getmembers(module, inspect.isclass)
    }
    return {value for value in classes if issubclass(value, base) and not inspect.isabstract(value)}


def language(code):
    return find_pair("en-hi").english if code == "en" else find_pair(f"en-{code}").other


def restored(text, code):
    """The text as a corpus's row would store it."""
    return restore_column(pl.Series([text]), language(code)).item()


def language_rows(*codes):
    """The rows that a manifest would carry for these languages."""
    return {code: from_json(LanguageRow, language(code).model_dump(mode="json")) for code in codes}


def part(pairs, origin="a", use="split"):
    rows = pl.DataFrame(pairs, schema={ENGLISH: pl.String, OTHER: pl.String}, orient="row")
    rows = rows.with_row_index("line", offset=1).with_columns(reason=pl.lit(None, pl.String))
    return Part(origin, rows.lazy(), use)


def numbered(count, start=0):
    """Distinct, good English-Hindi pairs."""
    return [(f"This is page {n}.", f"यह पन्ना {n} है।") for n in range(start, start + count)]


def made_up_pairs(count):
    """English-Hindi in form only: random words, translated one for one in reverse order."""
    draw = random.Random(0)
    sizes = [draw.randint(3, 8) for _ in range(300)]
    words = [
        ["".join(draw.choices(letters, k=size)) for letters in ("abdegiklmnoprstu", "कगजतदनपबमरलस")]
        for size in sizes
    ]
    weights = [1 / (rank + 5) for rank in range(len(words))]
    sentences = (draw.choices(words, weights, k=draw.randint(4, 14)) for _ in range(count))
    return [(" ".join(w[0] for w in s), " ".join(w[1] for w in s[::-1])) for s in sentences]


def sample_pairs(pair):
    """The sound rows of the pair's first sample file."""
    first = read_parts(find_files([min((SAMPLE / pair).iterdir())]), find_pair(pair))[0]
    rows = first.rows.filter(pl.col("reason").is_null()).select(ENGLISH, OTHER).collect().rows()
    return [(english, other) for english, other in rows if english and other and english != other]


def shared_pairs(path):
    return [tuple(line.split("\t")) for line in path.read_text().splitlines()]


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", compression) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return content.getvalue()


def read(files, pair="en-hi", columns=None):
    """(line, English, other, reason) of every row in the files."""
    shutil.rmtree("in", ignore_errors=True)
    Path("in").mkdir()
    for name, content in files.items():
        Path("in", name).write_bytes(content.encode() if isinstance(content, str) else content)
    parts = read_parts(find_files([Path("in")]), find_pair(pair), columns=columns)
    frames = (frame for part in parts for frame in part.frames())
    return [row for f in frames for row in f.select("line", ENGLISH, OTHER, "reason").rows()]


def pairs_of(files, pair="en-hi", columns=None):
    return [row[1:3] for row in read(files, pair, columns)]


def lines(pairs, template="{}\t{}\n"):
    return "".join(template.format(*pair) for pair in pairs)


@dataclass
class Built:
    manifest: CorpusManifest
    tables: dict

    @classmethod
    def read(cls, folder):
        tables = {
            name: pl.read_parquet(folder / f"{name}.parquet") for name in (*SPLITS, "rejected")
        }
        return cls(CorpusManifest.read(folder), tables)

    def pairs(self, *names):
        return [row[:2] for name in names or SPLITS for row in self.tables[name].iter_rows()]

    def reasons(self, origin):
        rejected = self.tables["rejected"].filter(origin=origin)
        return dict(rejected.select("line", "reason").iter_rows())


def build(*parts, pair="en-hi", **settings):
    """Build from `parts`, beside one training row so that no corpus is refused as empty."""
    filler = {"en-hi": "भराव", "en-te": "పూరకం"}.get(pair, "bharaav")
    parts = [*parts, part([("Filler", filler)], "filler", "training-only")]
    with tempfile.TemporaryDirectory() as folder:
        build_corpus(parts, find_pair(pair), CorpusSettings(**settings), Path(folder))
        built = Built.read(Path(folder))
    built.tables["train"] = built.tables["train"].filter(pl.col("origin") != "filler")
    return built


def loose(text):
    return "".join(c for c in text.lower() if unicodedata.category(c)[0] in "LMN")


def sides(pairs):
    return {(index, loose(text)) for pair in pairs for index, text in enumerate(pair)}


def assert_promises_kept(built):
    """Those of a corpus's promises that one version of it can show."""
    counts = built.manifest
    assert counts.rows_read == sum(counts.kept.values()) + sum(counts.rejected.values())
    assert built.tables["rejected"].drop_nulls("reason").height == sum(counts.rejected.values())
    keys = [(loose(en), loose(hi), "?" in en) for en, hi in built.pairs()]
    assert len(keys) == len(set(keys))
    assert not sides(built.pairs("train")) & sides(built.pairs("validation", "test"))
    for code, texts in zip(counts.languages, zip(*built.pairs(), strict=True), strict=False):
        assert normalise(texts, language(code)) == list(texts)
        assert all(0 < len(text.split()) <= 30 for text in texts)


def environment(**variables):
    """That of a user of this Python, cut off from their own DVC set-up."""
    private = os.path.join(tempfile.gettempdir(), f"jodi-tests-{os.getuid()}")
    values = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "DVC_GLOBAL_CONFIG_DIR": f"{private}/config",
        "DVC_SITE_CACHE_DIR": f"{private}/cache",
        "DVC_NO_ANALYTICS": "1",
        **{f"GIT_{who}_NAME": "Test" for who in ("AUTHOR", "COMMITTER")},
        **{f"GIT_{who}_EMAIL": "test@example.org" for who in ("AUTHOR", "COMMITTER")},
        **{name: str(value) for name, value in variables.items()},
    }
    values.pop("PYTHONDONTWRITEBYTECODE", None)  # it would hide a missing .dvcignore line
    return values


@contextmanager
def started(*command, cwd=None, **streams):
    """A process in a group of its own, which does not outlive the block."""
    words = list(map(str, command))
    with subprocess.Popen(words, cwd=cwd, env=environment(), process_group=0, **streams) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def trim_sample(workspace, pair="en-kha", **model):
    """Leave a sample workspace with one pair and one very small model."""
    params = read_yaml(Path(workspace, "params.yaml"))
    model = {"corpus": pair, "width": 32, "feed_forward": 32, "steps": 4, "beam": 1, **model}
    params |= {"pairs": {pair: params["pairs"][pair]}, "tokenizers": {pair: {}}}
    params["models"] = {pair: {"validations": 1, **model}}
    Path(workspace, "params.yaml").write_text(json.dumps(params))


def run(*command, cwd=None, stdin=b"", check=True, **variables):
    words, values = list(map(str, command)), environment(**variables)
    done = subprocess.run(words, cwd=cwd, env=values, input=stdin, capture_output=True)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert not check or done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done
