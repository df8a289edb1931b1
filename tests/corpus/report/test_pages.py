"""report.html in a real browser."""

from pathlib import Path

import pytest

from jodi.corpus.from_files import build_from_files
from support import SAMPLE, lines, sample_pairs

SCRIPT = "<script>document.title='ran'</script><img src=x onerror=alert(1)>"


def open_report(browser, pair, *extra):
    manifest = build_from_files([SAMPLE / pair, *extra], pair, Path("out"))
    page, requests = browser.new_page(viewport={"width": 360, "height": 740}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(Path("out/report.html").resolve().as_uri())
    for closed in page.query_selector_all("details:not([open]) summary"):
        closed.click()
    assert requests == [page.url]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    return page, manifest


def test_it_shows_the_corpus_on_a_phone_and_text_stays_text(browser):
    odd = Path("<b>" + "long" * 30 + ".tsv")
    odd.write_text(
        lines([*sample_pairs("en-hinglish")[:20], (SCRIPT, "x" * 200), ("=SUM(A1)", "#REF!")])
    )
    page, manifest = open_report(browser, "en-hinglish", odd.absolute())
    text = page.inner_text("body")
    assert page.title() == "en-hinglish corpus report"
    assert not page.query_selector_all("script, img")
    for expected in (SCRIPT, "=SUM(A1)", odd.name, "20 in both", "nahin", "not established"):
        assert expected in text
    funnel = [row.inner_text().split()[-1] for row in page.query_selector_all(".row .label")[:6]]
    assert (funnel[0], funnel[-1]) == (
        f"{manifest.rows_read:,}",
        f"{sum(manifest.kept.values()):,}",
    )
    assert all(reason in text for reason in manifest.rejected)
    assert len(page.query_selector_all("svg")) == 2


@pytest.mark.parametrize(("code", "conjunct"), [("hi", "क्ष"), ("te", "క్ష")])
def test_indic_letters_join(browser, code, conjunct):
    page, _ = open_report(browser, f"en-{code}")
    joined, apart = (
        page.eval_on_selector(
            f"[lang={code}]",
            """(line, text) => {
                line.textContent = text;
                const range = document.createRange();
                range.selectNodeContents(line);
                return range.getBoundingClientRect().width;
            }""",
            text,
        )
        for text in (conjunct, f"{conjunct[:2]}\u200c{conjunct[2]}")
    )
    assert joined < 0.9 * apart
