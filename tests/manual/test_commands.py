"""Run the `sh` and `python` blocks of the README and the manual, page by page."""

import json
import re
import shutil
import sys
from contextlib import ExitStack
from subprocess import PIPE

import pytest

from jodi.config.settings import read_yaml
from support import ROOT, lines, numbered, run, sample_pairs, started, workbook

PAGES = {
    path.name: path.read_text() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
BLOCK = re.compile(r"(?ms)^```(sh|python)\n(.*?)^```")
NOT_RUN = {
    r"^(make |source |python -m venv )|pip install": ".ci/run and test_install.py install Jodi",
    r"--base |--labse": "they fetch a model; other tests run both on tiny ones",
    r"phinc|corpora/en-hi --out more": "the steps of a published figure, on outside data",
}
QUICK = {
    r"--(minutes|epochs|steps) \d+": "--steps 2",
    r"^(jodi train(?!.*--steps).*)": r"\1 --steps 2",
    r"^jodi papers(?!.*--set-up)": "jodi papers --set-up",  # test_papers.py runs that graph
    r"/mnt/shared/jodi|/data/mirror": "../elsewhere",
    r"^curl": "curl --fail --noproxy '*'",
    "--standalone": "--rdzv-backend=c10d --rdzv-endpoint=127.0.0.1:0 --local-addr=127.0.0.1",
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    """The sample with tiny models and two commits, and the files that the pages speak of."""
    root = tmp_path_factory.mktemp("manual") / "workspace"
    run("jodi", "init", root, "--sample")
    params = read_yaml(root / "params.yaml")
    tiny = {"corpus": "en-hi", "width": 32, "feed_forward": 32, "steps": 60, "validations": 1}
    params |= {"tokenizers": {"en-hi": {}}, "models": {"en-hi": tiny, "hi-en": tiny}}
    (root / "params.yaml").write_text(json.dumps(params))
    run("dvc", "repro", cwd=root)
    run("bash", "-c", "git add -A; git commit -m A; git commit --allow-empty -m B", cwd=root)
    files = {"letter.txt": "Dear Ravi,\n\nI am well. See you soon.\n", "hindi.txt": "वह घर गया।\n"}
    tables = ["sentences", "more/a", "train", "dev", "corpora/contributions/to-review/x"]
    for at, name in enumerate([*tables, "news", "test"]):
        pairs = numbered(20, 20 * at)
        aligned = {f"{name}.en": lines(pairs, "{0}\n"), f"{name}.hi": lines(pairs, "{1}\n")}
        files |= {f"{name}.tsv": lines(pairs)} if name in tables else aligned
    for name, text in files.items():
        path = root / name.replace("x.tsv", "corrections-en-hi.csv")
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    for name, pair in (("my-pairs", "en-kha"), ("my-sentences", "en-hinglish")):
        (root / f"{name}.xlsx").write_bytes(workbook(pairs=sample_pairs(pair)))
    for name in ("old-corpus", "new-corpus"):
        shutil.copytree(root / "corpora/en-hi", root / name)
    shutil.copytree(root / "models/en-hi", root / "my-model")
    return root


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


# test_install.py follows languages.md.
@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(PAGES[p]) and p != "languages.md"]
)
def test_a_pages_commands_run(page, workspace):
    shutil.copytree(workspace, "own", symlinks=True)
    address, offline = "the server has not started", {"HF_HUB_OFFLINE": 1, "HF_HOME": "../hub"}
    with ExitStack() as stack:
        for kind, block in BLOCK.findall(PAGES[page]):
            if kind == "python":
                run(sys.executable, "-c", block, cwd="own", **offline)
                continue
            for command in commands(block):
                if command.startswith("python benchmarks/"):
                    check_benchmark(command)
                elif command == "jodi serve":
                    serving = started(
                        "jodi", "serve", "--port=0", cwd="own", stdout=PIPE, text=True
                    )
                    said = stack.enter_context(serving).stdout
                    address = re.search(r"127\.0\.0\.1:\d+", said.readline() + said.readline())[0]
                else:
                    command = command.replace("127.0.0.1:5000", address)
                    done = run("bash", "-o", "pipefail", "-c", command, cwd="own", check=False)
                    # The sample has faults on purpose.
                    assert done.returncode == ("--strict" in command), done.stdout + done.stderr


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", text)):
            folder = ROOT if page == "README.md" else ROOT / "docs"
            target = folder / (name or page)
            assert target.exists(), (page, name)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                anchors = [re.sub(r"[^\w -]", "", own).replace(" ", "-") for own in headings]
                assert anchor in anchors, (page, name, anchor)
