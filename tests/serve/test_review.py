"""`jodi review`: its API on loopback, and its page in a real browser."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from curating import add, build, contribute, make_workspace, review_server
from jodi.corpus.decisions import read_decisions
from jodi.curate.corrections import Corrections
from support import language, numbered, sample_pairs

SCRIPT = ("<script>alert(1)</script> =SUM(A1)", "<img src=x onerror=alert(2)> लिपि")
TAGGED = [(f"Open <b>door {n}</b> now.", f"अब <b>दरवाज़ा {n}</b> खोलो।") for n in range(40)]
CORRECTION = ("The well is dry.", "कुआँ सूखा है।")
WRONG = ("My mother bought 25 mangoes at the market today.", "कल रात 7 बजे नहीं।")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with chdir(root := tmp_path_factory.mktemp("review")):
        make_workspace(pairs=("en-hi", "en-te", "en-hinglish"))
        add("First Group", [*numbered(40), *TAGGED, SCRIPT])
        contribute("loose.tsv", [*sample_pairs("en-hi")[:150], WRONG])
        contribute("a.tsv", sample_pairs("en-te")[:40], "en-te")
        spelt = [(f"It is not {n}.", f"ye {n} {('nahi', 'nhi')[n % 2]} hai") for n in range(20)]
        contribute("a.tsv", spelt, "en-hinglish")
        for pair in ("en-hi", "en-te", "en-hinglish"):
            build(pair)
        inbox = Corrections(root / "corpora/contributions/to-review")
        inbox.add(language("en"), language("hi"), [CORRECTION])
    with review_server(root, "--reviewer=First") as url:
        yield SimpleNamespace(root=root, url=url)


@pytest.fixture
def decisions(served):
    """Gives the decisions that hold, which are none at first."""
    folders = list((served.root / "corpora/contributions").iterdir())
    for folder in folders:
        (folder / "decisions.jsonl").unlink(missing_ok=True)
    return lambda: read_decisions(folders)


@pytest.fixture
def client(served, decisions):
    with httpx.Client(base_url=served.url, timeout=60, trust_env=False) as client:
        yield client


def rows(client, **search):
    return client.get("/review/rows", params=search).json()


def decide(client, row, action, **more):
    return client.post("/review/decisions", json={"row": row["row"], "action": action, **more})


def test_the_queue_has_corrections_then_low_scores_then_rejected_rows(client):
    first = rows(client)
    kinds = [row["reason"] or row["doubt"] for row in first["rows"]]
    assert list(dict.fromkeys(kinds))[:3] == ["correction", "low_score", "markup"]
    assert list(WRONG) in [row["texts"] for row in first["rows"] if row["doubt"] == "low_score"]
    decide(client, first["rows"][5], "drop")
    rest = rows(client, after=first["rows"][-1]["index"])
    assert len(first["rows"]) + len(rest["rows"]) == first["total"] == rest["total"] + 1


def test_searching_and_filtering(client):
    assert rows(client, view="all", q="PAGE 1")["total"] == 11
    assert rows(client, view="all", q="पन्ना  39")["total"] == 1
    assert rows(client, view="all", q="=sum(a1")["total"] == 1
    assert rows(client, view="all", contributor="First Group")["total"] == 81
    assert rows(client, contributor="First Group", reason="markup")["total"] == 41
    assert rows(client, view="all", source="contributions/loose.tsv")["total"] == 151


def test_a_correction_is_taken_in_edited_and_declined(served, client):
    def built():
        with chdir(served.root):
            return build().pairs()

    def change(action, **more):
        (row,) = rows(client, view="all", q="The well is")["rows"]
        assert not decide(client, row, action, seen=row["seen"], **more).json()["conflict"]

    change("keep")
    assert CORRECTION in built()
    change("edit", texts=(edit := ("The well is empty.", "कुआँ खाली है।")))
    assert edit in built()
    change("drop")
    assert not {CORRECTION, edit} & set(built())


def test_reviewers_on_two_servers_lose_none_of_each_others_work(served, client, decisions):
    queue = rows(client, view="all", q="This is page")["rows"]
    with review_server(served.root, "--reviewer=Second") as url, ThreadPoolExecutor(6) as threads:
        other = httpx.Client(base_url=url, timeout=60, trust_env=False)
        list(threads.map(decide, [client, other] * 10, queue, ["drop"] * 20))
        assert sorted(each.by for each in decisions()) == ["First"] * 10 + ["Second"] * 10
        assert not decide(client, queue[0], "drop").json()["conflict"]  # as after a lost answer
        answer = decide(other, queue[0], "keep").json()
        assert answer["conflict"] and answer["row"]["decision"]["by"] == "First"
        assert not decide(other, queue[0], "keep", seen=answer["row"]["seen"]).json()["conflict"]
    assert [each.decision for each in decisions()] == ["drop"] * 19 + ["keep"]


def test_it_has_the_servers_guards(client, decisions):
    body = {"row": rows(client)["rows"][0]["row"], "action": "drop"}
    for headers in ({"origin": "https://other.example"}, {"host": "other.example"}):
        assert client.post("/review/decisions", json=body, headers=headers).status_code == 403
    assert client.post("/review/decisions", data=body).status_code == 415
    assert client.post("/review/decisions", json={**body, "row": "../x"}).status_code == 400
    read = client.get("/review/rows", headers={"origin": "moz-extension://x"})
    assert "access-control-allow-origin" not in read.headers and not decisions()


@pytest.fixture
def open_page(browser, served, decisions):
    contexts, faults = [], []

    def open_page(query="", width=1280, url=served.url):
        contexts.append(browser.new_context(viewport={"width": width, "height": 740}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.goto(f"{url}/?{query}")
        expect(page.locator(".card").first).to_be_visible(timeout=30_000)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def expect_status(page, text):
    expect(page.get_by_role("status")).to_contain_text(text, timeout=30_000)


def test_a_reviewer_works_by_keyboard_and_undoes(open_page, decisions):
    page = open_page("reason=markup")
    for key in ("k", "d", "ArrowDown", "e"):
        page.keyboard.press(key)
    page.keyboard.type(" kd ठीक")
    page.keyboard.press("Enter")
    page.keyboard.press("d")
    expect_status(page, "made 4 decisions")
    assert sorted(each.decision for each in decisions()) == ["drop", "drop", "edit", "keep"]
    assert [each.other for each in decisions() if each.other] == [f"{TAGGED[3][1]} kd ठीक"]
    for _ in range(3):
        page.keyboard.press("u")
    expect_status(page, "made 1 decision")
    assert [each.decision for each in decisions()] == ["keep"]
    for _ in range(30):
        page.keyboard.press("ArrowDown")
    expect(page.locator(".card")).to_have_count(41)
    expect(page.get_by_label("English").last).to_have_value(SCRIPT[0])


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize(("pair", "name"), [("en-hi", "Hindi"), ("en-te", "Telugu")])
def test_everything_fits_the_screen(open_page, decisions, width, pair, name):
    page = open_page(f"pair={pair}&view=all", width)
    box = page.get_by_label(name).first
    box.fill(" ".join([box.input_value()] * 3)[:90])
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    cut_off = "boxes => boxes.filter(box => box.scrollHeight > box.clientHeight + 1).length"
    assert page.locator("textarea").evaluate_all(cut_off) == 0
    assert box.evaluate("box => box.closest('[lang]').lang") == pair[3:]
    page.get_by_role("button", name="Save edit").click()
    expect(page.locator(".state").first).to_contain_text("by First")
    assert len(decisions()) == 1


def test_nothing_typed_is_lost_on_a_reload_or_a_stopped_server(served, open_page, decisions):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with review_server(served.root, port=port) as url:
        page = open_page("reason=markup", url=url)
        page.get_by_label("Hindi").first.fill("आधा लिखा")
        page.reload()
        expect(page.get_by_label("Hindi").first).to_have_value("आधा लिखा")
        page.get_by_label("Search").fill("door 7")
        expect(page.locator(".card")).to_have_count(1)
        expect(page.get_by_role("link", name="आधा लिखा")).to_be_visible()
    page.get_by_role("button", name="Drop").first.click()
    expect_status(page, "Waiting to be saved: 1")
    page.goto("about:blank")
    with review_server(served.root, port=port):
        page.goto(url)
        expect_status(page, "next dvc repro")
        assert [each.decision for each in decisions()] == ["drop"]
        expect(
            page.get_by_role("link", name="आधा लिखा").or_(
                page.get_by_role("button", name="Save edit")
            )
        ).to_be_visible()


def test_a_conflict_is_shown_and_keeps_the_typing(open_page, decisions):
    first, second = open_page("reason=markup"), open_page("reason=markup")
    second.get_by_label("Reviewer").fill("Second")
    second.get_by_label("Hindi").first.fill("मेरा सुधार")
    first.keyboard.press("d")
    expect_status(first, "Saved")
    second.keyboard.press("Enter")
    expect(second.get_by_role("alert").first).to_contain_text("First has decided")
    second.get_by_role("button", name="Save edit").click()
    expect_status(second, "Saved")
    assert [(each.by, each.other) for each in decisions()] == [("Second", "मेरा सुधार")]


def test_spellings_are_merged_declined_and_undone(served, open_page):
    spelling = served.root / "corpora/contributions/en-hinglish/spelling.yaml"
    spelling.write_text("# Ours\nmein: [me]\n")
    page = open_page("pair=en-hinglish&view=spellings", 360)
    page.get_by_role("button", name="Merge").click()
    expect(page.get_by_text("nhi → nahi")).to_be_visible()
    assert spelling.read_text() == "# Ours\nmein: [me]\nnahi: [nhi]\n"
    page.get_by_role("button", name="Undo", exact=True).click()
    page.get_by_role("button", name="Different words").click()
    expect(page.get_by_text("These are different words.")).to_be_visible()
    assert spelling.read_text() == "# Ours\nmein: [me]\n"
    assert json.loads(spelling.with_name("decisions.jsonl").read_text())["decision"] == "decline"


def test_the_report_lists_every_contributed_line_with_its_remedy(served):
    report = Path(served.root, "corpora/en-hi/report.html").read_text()
    assert "Remove the tags." in report and "<script>" not in report
    assert all(f"pairs.csv, line {line}<" in report for line in range(42, 83))
