"""Files that keep their structure, chat lines, and the glossary."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pysubs2
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jodi
from jodi.models.translate.documents.translating import translate_document, translate_html
from jodi.models.translate.preparing.glossary import read_glossary
from jodi.reading.documents.markdown import markdown_parser
from jodi.reading.files import find_files
from support import ROOT, language, run, workbook

WORDS = {"cat": "बिल्ली", "dog": "कुत्ता", "sees": "देखती", "the": "वह", "and": "और"}


def word_for_word(text):
    return re.sub("[A-Za-z]+", lambda word: WORDS.get(word[0].lower(), "शब्द"), text)


@pytest.fixture
def translator(scripted):
    return scripted(word_for_word, twins=WORDS)


def translated(translator, name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return translate_document(find_files([Path(name)])[0], translator)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<p>The\n  <B class=x>cat</B> sees.</p>", "<p>वह <B class=x>बिल्ली</B> देखती.</p>"),
        ("<li>\n  cat\n<li>dog &amp; cat<br>dog", "<li>\n  बिल्ली\n<li>कुत्ता &amp; बिल्ली<br>कुत्ता"),
        (
            "<a href='?a=1&amp;b=2' title='cat'>dog</a>",
            "<a href='?a=1&amp;b=2' title='cat'>कुत्ता</a>",
        ),
        ("The <code>dog <i>cat</i></code> sees", "वह <code>dog <i>cat</i></code> देखती"),
        ("the &lt;script&gt; cat", "वह &lt;script&gt; बिल्ली"),
        ("<p translate=no>cat <p>dog</p></p>cat", "<p translate=no>cat <p>dog</p></p>बिल्ली"),
        ("the <img src=a.png alt='cat'> dog", "वह <img src=a.png alt='cat'> कुत्ता"),
        ("<b>The cat. The dog.</b>", "<b>वह बिल्ली. वह कुत्ता.</b>"),
        (
            "<meta charset=windows-1252><title>Cat</title>",
            "<meta charset=utf-8><title>बिल्ली</title>",
        ),
        ("<!doctype html><!-- cat --><script>a<b; cat</script><pre>cat\n dog</pre> 12 ", None),
    ],
)
def test_html(translator, source, expected):
    assert translate_html(source, translator) == (expected or source)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# The cat #\n\nDog\n===", "# वह बिल्ली #\n\nकुत्ता\n==="),
        ("> The cat\n> sees the\n> dog.", "> वह बिल्ली देखती वह कुत्ता."),
        ("1. cat  \n   dog\n   - [x] the **dog**", "1. बिल्ली  \n   कुत्ता\n   - [x] वह **कुत्ता**"),
        ('[the cat](a_b.md "dog") sees `dog`', '[वह बिल्ली](a_b.md "dog") देखती `dog`'),
        ("The [cat] sees.\n\n[cat]: /cat", "वह [बिल्ली][cat] देखती.\n\n[cat]: /cat"),
        (
            "| cat | cat |\n|---|--:|\n| `a\\|b` dog | 1 |",
            "| बिल्ली | बिल्ली |\n|---|--:|\n| `a\\|b` कुत्ता | 1 |",
        ),
        ("<div>\n<b>cat</b>\n</div>", "<div>\n<b>बिल्ली</b>\n</div>"),
        ("cat[^1] sees\n\n[^1]: The dog sees.", "बिल्ली [^1] देखती\n\n[^1]: वह कुत्ता देखती."),
        (
            "---\ntitle: cat\n---\n```sh\nthe cat\n```\n\n    the dog\n\n![cat](a.png) <http://a.org>",
            None,
        ),
    ],
)
def test_markdown(translator, source, expected):
    assert translated(translator, "a.md", source) == f"{expected or source}\n"


def test_a_models_words_never_become_markdown(scripted):
    for written in ("1. एक", "# एक", "- एक", "*एक* | `दो`", "> एक"):
        html = markdown_parser().render(translated(scripted(written), "a.md", "The cat."))
        assert re.fullmatch("<p>[^<]*</p>\n", html), html


def test_subtitles_are_translated_in_whole_sentences(translator):
    source = (
        "1\r\n00:00:01,000 --> 00:00:02,000 X1:40\r\n{\\an8}<i>The cat sees...</i>\r\n\r\n"
        "2\r\n00:00:02,100 --> 00:00:04,000\r\n<i>...the dog\r\nand the cat.</i>\r\n\r\n"
        "3\r\n00:00:05,000 --> 00:00:06,000\r\n- The <b>dog</b>?\r\n- GUARD: The cat.\r\n\r\n"
        "4\r\n00:00:07,000 --> 00:00:08,000\r\n♪\r\n"
    )
    assert translated(translator, "a.srt", source.encode("utf-16")) == (
        "1\n00:00:01,000 --> 00:00:02,000 X1:40\n{\\an8}<i>वह बिल्ली देखती</i>\n\n"
        "2\n00:00:02,100 --> 00:00:04,000\n<i>वह कुत्ता\nऔर वह बिल्ली.</i>\n\n"
        "3\n00:00:05,000 --> 00:00:06,000\n- वह <b>कुत्ता</b>?\n- GUARD: वह बिल्ली.\n\n"
        "4\n00:00:07,000 --> 00:00:08,000\n♪\n"
    )
    assert "The cat sees the dog and the cat." in translator.sources


def test_webvtt_keeps_its_header_notes_and_voices(translator, scripted):
    top = "WEBVTT - the cat\n\nNOTE the dog\n\nSTYLE\n::cue { color: red }\n\nthe cat\n"
    first = "00:01.000 --> 00:02.000 line:0\n<v The Dog>cat &amp; dog,\n\n"
    source = f"{top}{first}00:02.000 --> 00:03.000\nsees.\n"
    expected = source.replace("cat &amp; dog,", "बिल्ली &amp; कुत्ता,").replace("sees", "देखती")
    assert translated(translator, "a.vtt", source) == expected
    # No cue is left empty by a translation of one word.
    cues = pysubs2.SSAFile.from_string(translated(scripted("हाँ"), "a.vtt", source))
    assert [cue.plaintext[-3:] for cue in cues] == ["हाँ"] * 2
    with pytest.raises(jodi.JodiError, match="no cue"):
        translated(translator, "a.srt", "The cat.")


def tags_in(html):
    """Every tag in order, having checked that each inline one closes the last that was opened."""
    found, unclosed = [], []

    class Parser(HTMLParser):
        def handle_starttag(self, tag, attrs):
            found.append((tag, attrs))
            if tag not in ("br", "img", "hr"):
                unclosed.append(tag)

        def handle_endtag(self, tag):
            assert unclosed.pop() == tag, html

    Parser().feed(html)
    assert not unclosed
    return sorted(found)


def marked(wrappers):
    words = st.sampled_from(["the cat", "Dog sees.", "and", "12", "cat, dog", "The dog?"])
    return st.recursive(
        words,
        lambda inner: (
            st.builds(str.format, st.sampled_from(wrappers), inner)
            | st.lists(inner, min_size=2, max_size=3).map(" ".join)
        ),
        max_leaves=6,
    )


@pytest.fixture(scope="module")
def poor_model(sample_model):
    return jodi.Translator(sample_model)


@given(marked(["<b>{}</b>", "<a href='/x'>{}</a>", "<div>{}</div>", "{}<br>", "<code>{}</code>"]))
def test_a_page_has_the_same_tags_whatever_the_model_writes(poor_model, page):
    assert tags_in(translate_html(page, poor_model)) == tags_in(page)


@given(marked(["**{}**", "[{}](/x)", "`{}`", "~~{}~~", "{}\nand", "\n\n- {}", "\n\n> {}"]))
def test_markdown_has_the_same_tags_whatever_the_model_writes(poor_model, text):
    render = markdown_parser().render
    assert tags_in(render(translated(poor_model, "a.md", text))) == tags_in(render(text))


def test_the_command_keeps_a_real_files_structure_and_plain_texts_lines(sample_model):
    page = ROOT / "docs/serving.md"
    Path("plain.txt").write_text("# Hello\n\n<p>Go\nhome.</p>\n")
    plain, _, document = run(
        "jodi", "translate", sample_model, "plain.txt", page, "--beam=1"
    ).stdout.partition("</p>\n")
    assert plain.count("\n") == 3
    before, after = map(markdown_parser().render, (page.read_text(), document))
    assert tags_in(after) == tags_in(before) and after != before
    code = re.compile("(?s)<code.*?</code>")
    assert sorted(code.findall(after)) == sorted(code.findall(before))


@pytest.mark.parametrize(
    "header",
    [
        "[12/03/24, 9:15 pm] The Dog: ",
        "\u200e[12.03.2024, 21:15:02] +91 98765 43210: ",
        "12/03/24, 9:15\u202fPM - The Dog: ",
        "12/03/24, 21:15 - ",
        "[21:15] <dog> ",
    ],
)
def test_a_chat_line_keeps_its_time_and_name(translator, header):
    assert (
        translator.translate(f"{header}The cat\n{header}Dog") == f"{header}वह बिल्ली\n{header}कुत्ता"
    )
    assert translator.translate("The dog: the cat") == "वह कुत्ता: वह बिल्ली"


def test_a_glossarys_terms_come_out_as_given(scripted):
    terms = {"cat": "मार्जार", "cat food": "बिलाव आहार", "US": "अमेरिका", "COVID-19": "कोविड"}
    cases = {
        "The Cat sees the cat food.": "वह मार्जार देखती वह बिलाव आहार.",
        "The US sees us and cats": "वह अमेरिका देखती शब्द और शब्द",
        "The COVID-19 and example.org/cat and `cat`": "वह कोविड और example.org/cat और `cat`",
        "cat": "मार्जार",
    }
    assert scripted(word_for_word, glossary=terms).translate(list(cases)) == list(cases.values())
    assert scripted("कुछ और है।", glossary=terms).translate("The cat sees.").count("मार्जार") == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "cat\tमार्जार\n\nJodi\tJodi\n"),
        ("a.csv", "मार्जार,cat\nJodi,Jodi\n"),
        ("a.csv", "Note;HINDI;English\nx;मार्जार;cat\ny;Jodi;Jodi\n"),
        ("a.json", '{"cat": "मार्जार", "Jodi": "Jodi"}'),
        (
            "a.xlsx",
            workbook(terms=[["Terms"], ["English", "Hindi"], ["cat", "मार्जार"], ["Jodi"] * 2]),
        ),
    ],
)
def test_a_glossary_is_read_as_people_save_it(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    english, hindi = language("en"), language("hi")
    assert read_glossary(Path(name), english, hindi) == {"cat": "मार्जार", "Jodi": "Jodi"}
    assert read_glossary(Path(name), hindi, english) == {"मार्जार": "cat", "Jodi": "Jodi"}


def test_the_command_takes_a_glossary_and_names_a_faulty_line(sample_model):
    Path("terms.tsv").write_text("water\tजल\n")
    done = run("jodi", "translate", sample_model, "--glossary=terms.tsv", stdin=b"I want water.")
    assert done.stdout.count("जल") == 1
    Path("terms.tsv").write_text("water\tजल\nwater\tनीर\n")
    with pytest.raises(jodi.JodiError, match="line 2: 'water' has two translations"):
        jodi.Translator(sample_model, glossary="terms.tsv")
