"""The page, in a real browser at a phone's width."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

KHASI, ENGLISH = "Ym don um ha ka ïing.", "There is no water in the house."
BETTER = "The house has no water."
WIDTH = 360


@pytest.fixture
def page(browser, url):
    with browser.new_context(viewport={"width": WIDTH, "height": 740}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        yield page
        assert not errors


def button(page, name):
    return page.get_by_role("button", name=name)


def translate(page, text, direction="kha-en"):
    page.get_by_label("Languages").select_option(direction)
    page.get_by_label("Text").fill(text)
    with page.expect_response("**/translate"):
        button(page, "Translate").click()
    expect(page.get_by_role("status")).to_be_empty()


def submit(page, expected):
    button(page, "Submit correction").click()
    expect(page.get_by_role("status")).to_contain_text(expected)


def test_only_the_pair_on_screen_can_be_stored(page, stored):
    box = page.get_by_label("Translation")
    translate(page, KHASI)
    expect(box).to_have_value(ENGLISH)
    for unchanged in (ENGLISH, f"{ENGLISH} ", ENGLISH.replace(" ", "  ")):
        box.fill(unchanged)
        expect(button(page, "Submit correction")).to_be_disabled()
    box.fill(BETTER)

    page.get_by_label("Text").fill("Typed meanwhile")
    expect(page.get_by_text("belongs to the earlier text")).to_be_visible()
    expect(box).not_to_be_editable()
    expect(page.get_by_role("table")).to_be_hidden()
    page.evaluate("document.getElementById('correcting').requestSubmit()")
    page.get_by_label("Text").fill(KHASI)
    page.get_by_label("Languages").select_option("en-kha")
    expect(box).to_be_hidden()
    page.evaluate("document.getElementById('correcting').requestSubmit()")

    page.get_by_label("Languages").select_option("kha-en")
    submit(page, "Your correction was saved for review")
    expect(button(page, "Submit correction")).to_be_disabled()
    assert stored() == [(BETTER, KHASI)]


def test_a_late_answer_does_not_stand_under_another_text(page):
    held = []
    page.route("**/translate", lambda route: held.append(route), times=1)
    page.get_by_label("Text").fill("Khublei")
    button(page, "Translate").click()
    with page.expect_event("requestfailed"):
        translate(page, KHASI)
    held[0].fulfill(json={"translatedText": "Late", "attention": []})
    expect(page.get_by_label("Translation")).to_have_value(ENGLISH)


def test_typing_and_the_choice_of_languages_are_kept(page, url):
    box, typed = page.get_by_label("Translation in Hindi"), "इधर आइए।"
    translate(page, "Come here.", "en-hi")
    box.fill(typed)
    translate(page, "Come here.", "en-hi")
    expect(box).to_have_value(typed)
    page.reload()
    expect(box).to_have_value(typed)
    page.goto(f"{url}/languages")
    page.go_back()
    expect(page.get_by_label("Text in English")).to_have_value("Come here.")
    expect(page.get_by_label("Languages")).to_have_value("en-hi")
    expect(box).to_have_value(typed)

    translate(page, "Come here, please.", "en-hi")
    expect(box).not_to_have_value(typed)
    button(page, "Use it for the text above").click()
    expect(box).to_have_value(typed)

    later = page.context.new_page()
    page.close()
    later.goto(url)
    expect(later.get_by_label("Languages")).to_have_value("en-hi")
    button(later, "Go back to it").click()
    expect(later.get_by_label("Text")).to_have_value("Come here, please.")
    expect(later.get_by_label("Translation")).to_have_value(typed)
    button(later, "Discard my changes").click()
    expect(later.get_by_label("Translation")).not_to_have_value(typed)


def test_a_reused_correction_brings_no_old_machine_line_along(page):
    box = page.get_by_label("Translation")
    translate(page, f"Khublei.\n{KHASI}")
    box.fill(f"Many thanks.\n{ENGLISH}")
    translate(page, "Khublei.\nPhi long kumno?")
    second = box.input_value().split("\n")[1]
    button(page, "Use it for the text above").click()
    assert second != ENGLISH and box.input_value() == f"Many thanks.\n{second}"


def test_a_lost_answer_is_told_plainly_and_a_retry_stores_one_row(page, stored):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    translate(page, KHASI)
    page.get_by_label("Translation").fill(BETTER)
    page.route("**/translate", lambda route: route.fulfill(status=502, body="<h1>Bad</h1>"))
    button(page, "Translate").click()
    expect(page.get_by_role("status")).to_contain_text("The server did not answer")
    page.route("**/corrections", lose_the_answer, times=1)
    submit(page, "The server did not answer")
    expect(page.get_by_label("Translation")).to_have_value(BETTER)
    submit(page, "already saved")
    assert stored() == [(BETTER, KHASI)]


def test_what_cannot_be_stored_is_told_first_and_each_line_is_a_row(page, stored):
    box = page.get_by_label("Translation")
    translate(page, "मैं कल आऊँगा।", "en-hi")
    expect(page.get_by_text("This model reads English in the Latin script")).to_be_visible()
    translate(page, "Sit down. " * 120, "en-hi")
    expect(page.get_by_text("Line 1 of the text is over the limit of 1,000")).to_be_visible()
    english, hindi = ["Come here.", "Sit down.", "Go now."], ["इधर आइए।", "बैठिए।", "अब जाइए।"]
    translate(page, "\n".join(english), "en-hi")
    box.fill("\n".join(["बैठिए। " * 170, *hindi[1:]]))
    expect(page.get_by_text("Line 1 of the translation is over the limit")).to_be_visible()
    box.fill(" ".join(hindi))
    expect(page.get_by_text("The text has 3 lines, and the translation has 1")).to_be_visible()
    box.fill("\n".join(english))
    submit(page, "a copy of the text")
    box.fill("\n".join(hindi))
    submit(page, "3 of the 3 lines were saved")
    assert stored() == list(zip(english, hindi, strict=True))


def test_the_map_is_of_the_translation_shown_and_a_phone_shows_all(page, url):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.reload()
    markup = "<img src=x onerror=document.title=1>"
    translate(page, f"Ym don {markup} um ha ka ïing ₹20 example.org/{'a' * 60} mynta 😀")
    words = page.get_by_label("Translation").input_value().split()
    expect(page.get_by_role("rowheader")).to_have_text([*words, "<end>"])
    expect(page.get_by_role("table")).to_contain_text("<img")
    assert page.title() == "Jodi" and not page.locator("img").count()

    page.locator(".map").evaluate("map => map.scrollTo(9999, 9999)")
    label, frame = (page.locator(part).last.bounding_box() for part in ("th[scope=row]", ".map"))
    assert label["x"] >= frame["x"] and label["width"] < WIDTH / 2
    assert page.locator("th[scope=col]").last.bounding_box()["y"] >= frame["y"]
    for line in ("यह किताब मेरे छोटे भाई की है। " * 3, "ఈ పుస్తకం మా తమ్ముడిది. " * 4):
        for box in page.get_by_role("textbox").all()[::-1]:
            box.fill("\n".join([line] * 3))
            assert box.evaluate("box => box.scrollHeight <= box.clientHeight")
        translate(page, KHASI)
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH
    assert all(request.startswith(url) for request in requests)


class OtherSite(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()


def test_another_sites_page_cannot_submit(url, post, page, stored):
    sent = {"q": KHASI, "source": "kha", "target": "en", "correction": "Spam"}
    submit = """([url, sent, mode, type]) => fetch(url, {
        method: "POST", mode, headers: {"Content-Type": type}, body: JSON.stringify(sent),
    }).then(() => "sent", () => "blocked")"""
    with ThreadingHTTPServer(("127.0.0.1", 0), OtherSite) as other:
        Thread(target=other.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        for mode, kind, fate in (
            ("no-cors", "text/plain", "sent"),
            ("cors", "application/json", "blocked"),
        ):
            assert page.evaluate(submit, [f"{url}/corrections", sent, mode, kind]) == fate
        other.shutdown()
    for origin in ("http://other.example", "null"):
        assert post("/corrections", json=sent, headers={"origin": origin}).status_code == 403
    assert post("/corrections", data=sent).status_code == 415
    assert not stored()
