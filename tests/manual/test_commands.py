"""Run the `sh` and `python` blocks of the README and the manual, page by page."""

import json
import os
import re
import shlex
import shutil
import sys
import tomllib
from contextlib import ExitStack, chdir
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryFile
from unittest import mock

import pytest

from jodi.cli import app
from jodi.config.settings import read_yaml
from support import (
    ROOT,
    SAMPLE,
    environment,
    lines,
    numbered,
    read,
    run,
    sample_pairs,
    started,
    workbook,
)

PAGES = {
    path.name: path.read_text() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")
NOT_RUN = {
    r"^(make |source |python -m venv )|pip install": ".ci/run and test_install.py install Jodi",
    r"--base |--labse": "they fetch a model; other tests run both on tiny ones",
    r"--queue|--run-all": "DVC's queue takes a minute to stop",
    r"phinc|corpora/en-hi --out more|my-hinglish": "the steps of a figure, on outside data",
}
QUICK = {
    r"--(minutes|epochs|steps) [\d.]+": "--steps 2",
    r"^(jodi train(?!.*--steps).*)": r"\1 --steps 2",
    r"^jodi papers(?!.*--set-up)": "jodi papers --set-up",  # test_papers.py runs that graph
    r"/mnt/shared/jodi|/data/mirror": "../elsewhere",
    r"^curl": "curl --fail --noproxy '*'",
    "--standalone": "--rdzv-backend=c10d --rdzv-endpoint=127.0.0.1:0 --local-addr=127.0.0.1",
}
# A `jodi` command that needs no shell, but perhaps for `echo "..." |` before it or `> FILE` after.
PLAIN_JODI = re.compile(r'(?:echo "(?P<stdin>[^"]*)" \| )?jodi (?P<words>[^|&;>*$]+)(?:> \S+)?')
TINY_MODEL = {"width": 32, "feed_forward": 32, "validations": 1}


def jodi(arguments, stdin="", exit_code=0):
    """Run a command in this process, which saves importing polars and torch for each one."""
    with (
        TemporaryFile("w+") as typed,  # real files, since `jodi translate` wants a descriptor
        TemporaryFile("w+") as printed,
        mock.patch.multiple(sys, stdin=typed, stdout=printed),
        mock.patch.dict(os.environ, environment()),
    ):
        typed.write(stdin)
        typed.seek(0)
        assert (app(shlex.split(arguments), standalone_mode=False) or 0) == exit_code
        printed.seek(0)
        return printed.read()


class Terminal(ExitStack):
    """Runs a page's blocks in order. A server that it starts is stopped when it is closed."""

    address = "the server has not started"

    def run_block(self, kind, block):
        """Return what the block's `jodi` commands print."""
        if kind == "sh":
            return "".join(self.run_command(command) or "" for command in commands(block))
        if kind == "python" and "load_dataset" in block:  # it reads these as it is imported
            run(sys.executable, "-c", block, HF_HUB_OFFLINE=1, HF_HOME="../hub")
        elif kind == "python":
            exec(block, {})
        return ""

    def run_command(self, command):
        exit_code = 1 if "--strict" in command else 0  # the sample has faults on purpose
        if command.startswith("python benchmarks/"):
            check_benchmark(command)
        elif command.startswith("cd "):
            os.chdir(command.removeprefix("cd "))
        elif command in ("jodi serve", "jodi review"):
            server = started(*command.split(), "--port=0", stdout=PIPE, text=True)
            said = self.enter_context(server).stdout
            self.address = re.search(r"127\.0\.0\.1:\d+", said.readline() + said.readline())[0]
        elif plain := PLAIN_JODI.fullmatch(command):
            printed = jodi(plain["words"], f"{plain['stdin'] or ''}\n", exit_code)
            assert printed or not plain["stdin"], command
            return printed
        else:
            command = command.replace("127.0.0.1:5000", self.address)
            done = run("bash", "-o", "pipefail", "-c", command, check=False)
            assert done.returncode == exit_code, done.stdout + done.stderr
        return None


def commands(block):
    for line in block.replace("\\\n", "").splitlines():
        command = line.partition("  #")[0].strip()
        if not any(re.search(pattern, command) for pattern in NOT_RUN):
            for pattern, quick in () if "benchmarks/" in command else QUICK.items():
                command = re.sub(pattern, quick, command)
            yield command


def check_benchmark(command):
    """They take minutes, and need peers. The script and its options must exist."""
    script = (ROOT / command.split()[1]).read_text()
    assert all(f'"{option}"' in script for option in re.findall(r"--[a-z-]+", command)), command


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    """The sample with tiny models and two commits, and the files that the pages speak of."""
    root = tmp_path_factory.mktemp("manual") / "workspace"
    jodi(f"init {shlex.quote(str(root))} --sample")
    with chdir(root):
        build_sample()
        write_inputs()
    return root


def build_sample():
    """Run the stages in this process, and have DVC record them. The tutorial runs them by DVC."""
    params = read_yaml(Path("params.yaml"))
    model = {"corpus": "en-hi", "steps": 60, **TINY_MODEL}
    models = {"en-hi": model, "hi-en": model}
    params |= {"tokenizers": {"en-hi": {}}, "models": models}
    Path("params.yaml").write_text(json.dumps(params))
    jodi("stage plan")
    stages = {
        "corpus": params["pairs"],
        "tokenizer": ["en-hi"],
        "train": models,
        "evaluate": models,
    }
    for stage, names in stages.items():
        for name in names:
            jodi(f"stage {stage} {name}")
    run("dvc", "commit", "--force")
    run("bash", "-c", "git add -A; git commit -m A; git commit --allow-empty -m B")


def write_inputs():
    files = {"letter.txt": "Dear Ravi,\n\nI am well. See you soon.\n", "hindi.txt": "वह घर गया।\n"}
    files["terms.tsv"] = "well\tकुशल\n"
    corrections = "corpora/contributions/to-review/corrections-en-hi.csv"
    tables = ["sentences.tsv", "more/a.tsv", "train.tsv", "dev.tsv", corrections]
    for index, name in enumerate([*tables, "news", "test"]):
        pairs = numbered(20, 20 * index)
        if name in tables:
            files[name] = lines(pairs)
        else:
            files |= {f"{name}.en": lines(pairs, "{0}\n"), f"{name}.hi": lines(pairs, "{1}\n")}
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    Path("my-sentences.xlsx").write_bytes(workbook(pairs=sample_pairs("en-hinglish")))
    for name in ("old-corpus", "new-corpus"):
        shutil.copytree("corpora/en-hi", name)
    shutil.copytree(ROOT / "docs/example", "docs/example")
    shutil.copytree("models/en-hi", "my-model")


def has_commands(page):
    """test_install.py follows languages.md, and the tutorial has its own test below."""
    kinds = {kind for kind, _ in BLOCK.findall(PAGES[page])}
    return kinds & {"sh", "python"} and page not in ("languages.md", "tutorial.md")


@pytest.mark.parametrize("page", list(filter(has_commands, PAGES)))
def test_a_pages_commands_run(page, workspace):
    with chdir(shutil.copytree(workspace, "workspace")), Terminal() as terminal:
        for kind, block in BLOCK.findall(PAGES[page]):
            terminal.run_block(kind, block)


def tutorial_spreadsheet():
    """Every row of the Hinglish sample that has two cells, faults and all."""
    pairs = [("English", "Hinglish")]
    for path in sorted((SAMPLE / "en-hinglish").iterdir()):
        rows = read({path.name: path.read_bytes()}, "en-hinglish")
        pairs += [(english, hinglish) for _, english, hinglish, reason in rows if not reason]
    return workbook(pairs=pairs)


def test_the_tutorial_runs_and_prints_what_it_shows():
    spreadsheet = tutorial_spreadsheet()
    Path("clone").mkdir()
    printed, compared = {}, []
    with chdir("clone"), Terminal() as terminal:
        for kind, block in BLOCK.findall(PAGES["tutorial.md"]):
            if block.startswith("jodi check"):
                Path("my-sentences.xlsx").write_bytes(spreadsheet)
            if kind == "yaml":
                tiny = json.dumps({"steps": 2, "beam": 1, **TINY_MODEL})[1:-1]
                Path("params.yaml").write_text(block.replace("steps: 1000", tiny))
            elif kind != "text":
                printed = {"command": block, "text": terminal.run_block(kind, block)}
            # What a model prints depends on its steps and on the CPU.
            elif printed["command"].startswith(("jodi check", "jodi build")):
                shown = set(block.splitlines()) - {"..."}
                advice = f"Renew docs/tutorial.md and README.md. It now prints:\n{printed['text']}"
                assert shown <= {line.rstrip() for line in printed["text"].splitlines()}, advice
                compared.append(block)
        # The later blocks show a longer run, but on the same pairs.
        kept = json.loads(Path("corpora/en-hinglish/manifest.json").read_text())["pairs"]
        scores = json.loads(Path("scores/hinglish-en/metrics.json").read_text())
        assert scores["pairs"] == kept["test"]
        for size in (f"on {kept['train']:,} pairs", f"on {kept['test']:,} test pairs"):
            assert size in PAGES["tutorial.md"], f"docs/tutorial.md should now say: {size}"
    assert len(compared) == 2


def test_the_readmes_example_is_the_tutorials():
    example = dict(BLOCK.findall(PAGES["README.md"]))["console"]
    for line in example.splitlines():
        assert line.removeprefix("$ ") in PAGES["tutorial.md"].splitlines()


def test_the_diagram_of_the_code_follows_the_import_rules():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    diagram = BLOCK.findall(PAGES["design.md"])[1][1]
    indents = {"jodi": 4, "jodi_trainer": 32}
    for package, indent in indents.items():
        (contract,) = (c for c in contracts["contracts"] if c.get("containers") == [package])
        layers = [layer.split(" | ")[0] for layer in contract["layers"]]
        assert re.findall(rf"(?m)^.{{{indent - 1}}} ([a-z_]+)(?![\w/])", diagram) == layers
    for marker in [*ROOT.glob("pipeline/*/*/__init__.py"), *ROOT.glob("trainer/*/*/__init__.py")]:
        assert f"| `{marker.parent.name}/` |" in PAGES["design.md"]


def test_every_link_leads_somewhere():
    for page, content in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", content)):
            folder = ROOT if page == "README.md" else ROOT / "docs"
            target = folder / (name or page)
            assert target.exists(), (page, name)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                anchors = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
                assert anchor in anchors, (page, name, anchor)
