"""A maintainer's whole story, with real git, DVC, a browser and `datasets`."""

import json
import re
import sys
from contextlib import chdir
from pathlib import Path

import fastexcel
import pytest
from playwright.sync_api import expect
from ruamel.yaml import YAML

from curating import jodi, review_server
from graph.driver import Workspace, contents
from jodi import JodiError, Translator
from support import lines, read, run, sample_pairs, workbook, zipped

PAIRS = list(dict(sample_pairs("en-hi")).items())
GIVEN = {"First Group": PAIRS[:60], "Second Group": PAIRS[60:120], "Third Group": PAIRS[120:160]}
PHONE = ("Call me on 98765 43210.", "मुझे 98765 43210 पर फ़ोन करो।")
MARKUP = ("Press <b>Save</b> now.", "अब <b>सहेजें</b> दबाएँ।")
MODEL = {"corpus": "en-hi", "continue": True, "width": 16, "steps": 2, "validations": 1, "beam": 1}
LOAD = """
import datasets, json, sys
splits = datasets.load_dataset(sys.argv[1]).values()
print(json.dumps([[pair["en"], pair["hi"]] for split in splits for pair in split["translation"]]))
"""


def loaded(folder):
    done = run(
        sys.executable, "-c", LOAD, folder, HF_HUB_OFFLINE=1, HF_HOME=folder.with_name("hub")
    )
    return set(map(tuple, json.loads(done.stdout)))


def test_three_contributors_two_releases_and_a_withdrawal(browser, tmp_path):
    jodi("init", root := tmp_path / "workspace")
    params = {
        "pairs": {"en-hi": {}},
        "sources": {},
        "local_sources": {},
        "tokenizers": {"en-hi": {}},
    }
    (root / "params.yaml").write_text(json.dumps({**params, "models": {"en-hi": MODEL}}))
    workspace = Workspace(root)
    one, two = tmp_path / "1.0", tmp_path / "1.1"

    def release(name, out):
        return jodi("release", name, "--pair=en-hi", "--out", out)

    with chdir(root):
        # Three contributors add files.
        for name, pairs in GIVEN.items():
            more = [PHONE, MARKUP] if name == "First Group" else []
            Path("sent.tsv").write_text(lines(pairs + more))
            jodi("add", "sent.tsv", "--pair=en-hi", "--contributor", name, "--licence=CC BY 4.0")
        workspace.repro()
        workspace.commit()

        # One reviewer uses the page.
        edited = (GIVEN["Third Group"][0][0], "यह सुधारा हुआ अनुवाद है।")
        with review_server(root) as url, browser.new_page() as page:
            page.goto(f"{url}/?reason=markup&q=Press")
            page.get_by_role("button", name="Keep").click()
            expect(page.get_by_role("status")).to_contain_text("Saved.")
            page.goto(f"{url}/?view=all&contributor=Third Group&q={edited[0]}")
            page.get_by_label("Hindi").first.fill(edited[1])
            page.keyboard.press("Enter")
            expect(page.get_by_role("status")).to_contain_text("Saved.")

        # Another uses a workbook.
        jodi("export", "corpora/en-hi", "--format=xlsx", "--out", tmp_path / "sheets")
        sheet = fastexcel.read_excel(tmp_path / "sheets/train.xlsx").load_sheet(0, dtypes="string")
        row = next(r for r in sheet.to_polars().to_dicts() if "second-group" in r["Origin"])
        dropped, row["Decision"] = (row["English"], row["Hindi"]), "drop"
        (tmp_path / "back.xlsx").write_bytes(workbook(train=[list(row), list(row.values())]))
        jodi("review", "--from", tmp_path / "back.xlsx", "--pair=en-hi")

        # 1.0 is released.
        with pytest.raises(JodiError, match=r"stale.*corpora/contributions/en-hi"):
            release("1.0", one)
        workspace.repro()
        said = release("1.0", one)
        workspace.run("bash", "-c", re.search("git add.*", said)[0])
        first_corpus = contents("corpora/en-hi")

        # One contributor withdraws, and 1.1 is released.
        assert "en-hi 1.0" in jodi("withdraw", "Third Group")
        assert "train@en-hi" in workspace.repro()
        with pytest.raises(JodiError, match="name of other data"):
            release("1.0", two)
        release("1.1", two)
        workspace.commit()

        # 1.0 comes back.
        workspace.run("git", "checkout", "en-hi-1.0")
        workspace.run("dvc", "checkout")
        assert contents("corpora/en-hi") == first_corpus
        workspace.repro()
        with pytest.raises(JodiError, match="name of other data"):
            release("1.1", tmp_path / "again")
        release("1.0", tmp_path / "again")
        assert (tmp_path / "again/SHA256SUMS").read_bytes() == (one / "SHA256SUMS").read_bytes()
        assert "98765" not in workspace.run("git", "log", "--all", "--patch").stdout

    before, after = loaded(one), loaded(two)
    assert {MARKUP, edited} <= before and dropped not in before
    assert MARKUP in after and edited not in after and after < before
    assert not {english for english, _ in after} & dict(GIVEN["Third Group"]).keys()
    assert (
        f"Pairs added: 0. Pairs removed: {len(before - after)}." in (two / "CHANGES.md").read_text()
    )
    for folder, names in ((one, list(GIVEN)), (two, list(GIVEN)[:2])):
        run("sha256sum", "--check", "SHA256SUMS", cwd=folder)
        assert YAML().load(folder / "CITATION.cff")["authors"] == [{"name": n} for n in names]
        assert re.findall(r"\| (\w+ Group) \|", (folder / "README.md").read_text()) == names
    manifests = (
        json.loads((each / "models/en-hi/manifest.json").read_text()) for each in (one, two)
    )
    assert [bool(manifest["continued_from"]) for manifest in manifests] == [True, False]
    card = (two / "models/en-hi/README.md").read_text()
    assert all(text in card for text in ("en-hi 1.1", "CC BY 4.0", "nrefs:1", "## Limits"))
    assert isinstance(Translator(two / "models/en-hi").translate("Hello."), str)
    archive = zipped({str(path): content for path, content in contents(two).items()})
    assert len(read({"release.zip": archive})) == len(after)


def test_personal_data_stops_a_release_unless_it_was_downloaded(tmp_path):
    jodi("init", root := tmp_path / "workspace")
    mirror = tmp_path / "mirror/example.org"
    mirror.mkdir(parents=True)
    (mirror / "a.tsv").write_text(lines([*PAIRS[:30], PHONE]))
    source = {"pair": "en-hi", "type": "url", "url": "https://example.org/a.tsv"}
    params = {
        "pairs": {"en-hi": {"contributions": {"mask_personal": False}}},
        "sources": {"a": source},
    }
    (root / "params.yaml").write_text(
        json.dumps({**params, "local_sources": {}, "tokenizers": {}, "models": {}})
    )
    workspace = Workspace(root, {"JODI_MIRROR": mirror.parent})
    with chdir(root):
        workspace.repro()
        assert "1 downloaded rows have" in jodi("release", "1", "--pair=en-hi", "--out=../one")
        Path("corpora/contributions/en-hi/b.tsv").write_text(
            "Write to a@example.org.\ta@example.org को लिखो।"
        )
        workspace.repro()
        with pytest.raises(JodiError, match=r"contributions/b\.tsv, line 1"):
            jodi("release", "2", "--pair=en-hi", "--out=../two")
    assert not (tmp_path / "two").exists() and not list(root.glob("corpora/releases/*/2.json"))
