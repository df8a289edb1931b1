"""Files that could be taken for something else, and so store wrong pairs in silence."""

import json
import os
import shutil
from pathlib import Path

import datasets
import polars as pl
import pytest
import xlsxwriter

from jodi import JodiError
from jodi.corpus.check import check_files
from jodi.corpus.from_files import build_from_files
from jodi.export.artifact import export_artifact
from jodi.graph.stages import corpus as corpus_stage
from jodi.graph.stages import local
from support import SAMPLE, SPLITS, Built, lines, pairs_of, read, sample_pairs, workbook

HINGLISH = [
    ("I lost my bag.", "Mera bag kho gaya."),
    ("Wait: the bus is here, my friend.", "Ruko: bus aa gayi hai, dost."),
    ("What is your name?", "Tumhara naam kya hai?"),
]
HINDI = [("Come here.", "यहाँ आओ।"), ("Yes, I am well.", "हाँ, मैं ठीक हूँ।"), ("Go.", "जाओ।")]


def sound(files, pair="en-hinglish"):
    return [(en.strip(), other.strip()) for _, en, other, why in read(files, pair) if not why]


def reasons(files, pair="en-hinglish"):
    return {line: reason for line, *_, reason in read(files, pair) if reason}


def built(*inputs, pair="en-hi", **options):
    build_from_files(list(map(Path, inputs)), pair, Path("out"), **options)
    return Built.read(Path("out"))


@pytest.mark.parametrize(
    "template",
    [
        "English: {}\nHinglish: {}\n",
        "English: {}\r\nHinglish: {}\r\n\r\n",
        "English: {}\n\nHinglish: {}\n\n",
        "Hinglish : {1}\nENGLISH : {0}\n",
        "12. English - {}\n    Hinglish - {}\n---\n",
        "**English:** {}\n**Hinglish:** {}\n\n",
        "EN: {}\nHI: {}\n",
        "[en] {}\n[hinglish] {}\n",
        "Source: {}\nTarget: {}\n",
        "English:\n{}\nHinglish:\n{}\n\n",
        "English: {}\nHindi: कुछ और\nHinglish: {}\n",
        "Topic: travel\nEnglish: {}\nHinglish: {}\nNote: checked\n",
        "English\t{}\nHinglish\t{}\n",
        'English,"{}"\nHinglish,"{}"\n',
    ],
)
def test_a_side_on_each_line(template):
    assert sound({"x.txt": lines(HINGLISH, template)}) == HINGLISH
    assert sound({"x.txt": "Our sentences\n\n" + lines(HINGLISH, template)}) == HINGLISH


def test_labelled_lines_in_a_sheet():
    rows = [row for en, other in HINGLISH for row in (["English", en], ["Hinglish", other])]
    assert sound({"x.xlsx": workbook(Sheet1=rows)}) == HINGLISH
    assert sound({"x.xlsx": workbook(Sheet1=[[": ".join(row)] for row in rows])}) == HINGLISH


def test_a_lost_line_shifts_no_pair():
    text = lines(HINGLISH * 2, "English: {}\nHinglish: {}\n").splitlines(keepends=True)
    for lost in (2, 3):
        files = {"x.txt": "".join(text[:lost] + text[lost + 1 :])}
        assert sound(files) == [HINGLISH[0], HINGLISH[2], *HINGLISH]
        assert reasons(files) == {3: "missing_cell"}
    with pytest.raises(JodiError, match="line 1 or line 11 has no translation"):
        read({"x.txt": "".join(text[1:])}, "en-hinglish")
    with pytest.raises(JodiError, match="lines 7 and 12 have no translation"):
        read({"x.txt": "".join(text[:6] + text[:5:-1])}, "en-hinglish")
    with pytest.raises(JodiError, match="no translation beside them"):
        read({"x.txt": "".join(text[::2] + text[1::2])}, "en-hinglish")


def test_a_labelled_sentence_may_be_wrapped():
    text = "English: I lost\nmy bag.\nHinglish: Mera bag\nkho gaya.\nNames\n"
    text += lines(HINGLISH[2:], "English: {}\nHinglish: {}\n")
    assert sound({"x.txt": text}) == HINGLISH[::2]
    assert reasons({"x.txt": text}) == {5: "missing_cell"}


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("English,Hinglish,Remarks", "Come here my friend, the bus is leaving.,Idhar aao dost.,"),
        ("English,Hinglish,Remarks", "Come here my friend, the bus is leaving.,Idhar aao dost."),
        ("English,Hinglish,Remarks", "Come here my friend,the bus is leaving.,Idhar aao dost.,"),
        ("English,Hinglish,Remarks", "Come here.,Idhar aao, mere dost.,"),
        ("English,Hinglish,Remarks", "Come here.,Idhar aao, mere dost."),
        ("English,Hinglish", "Come here my friend, the bus is leaving.,"),
        ("English;Hinglish;Remarks", "Come here my friend; the bus is leaving.;Idhar aao dost.;"),
        ("English|Hinglish|Remarks", "Come here my friend|the bus is leaving.|Idhar aao dost.|"),
        ("English\tHinglish\tRemarks", "Come here my friend\tthe bus is leaving.\tIdhar aao.\t"),
    ],
)
def test_a_stray_separator_is_an_extra_cell(header, row):
    mark = header[7]
    good = mark.join([*HINGLISH[0], ""][: header.count(mark) + 1]) + "\n"
    assert reasons({"x.csv": f"{header}\n{good * 2}{row}\n"}) == {4: "extra_cell"}


@pytest.mark.parametrize(
    "template", ["{},{},\n", "{}, {}, ok\n", '{}, "{}", ok\n', "{},{},ok,\n", "{}, {} ,ok\n"]
)
def test_spaces_and_padding_are_no_stray_separators(template):
    pairs = [("I lost my bag", "Mera bag kho gaya"), ("What is this", "Yeh kya hai")]
    assert sound({"x.csv": "English,Hinglish,Remarks\n" + lines(pairs, template)}) == pairs


CODED = [
    ("Come here.", "EN", "यहाँ आओ।", "HI"),
    ("Come here.", "EN", "इकडे ये.", "MR"),
    ("जाओ।", "HI", "Go.", "EN"),
    ("Go.", "EN", "వెళ్ళు.", "TE"),
]
FIELDS = ("src", "src_lang", "tgt", "tgt_lang")
LONG_CODES = {"EN": "eng_Latn", "HI": "hin_Deva", "MR": "mar_Deva", "TE": "tel_Telu"}
NAMES = {"EN": "English", "HI": "Hindi", "MR": "Marathi", "TE": "Telugu"}


@pytest.mark.parametrize(
    "files",
    [
        {"x.csv": lines([FIELDS], "id,{},{},{},{}\n") + lines(CODED, "1,{},{},{},{}\n")},
        {"x.tsv": lines(CODED, "{}\t{}\t{}\t{}\n")},
        {
            "x.tsv": lines(
                [[LONG_CODES.get(c, c) for c in r] for r in CODED], "{1}\t{3}\t{0}\t{2}\n"
            )
        },
        {"x.xlsx": workbook(Sheet1=[FIELDS, *([NAMES.get(c, c) for c in row] for row in CODED)])},
        {"x.json": json.dumps([dict(zip(FIELDS, row, strict=True)) for row in CODED])},
    ],
    ids=lambda files: "+".join(files),
)
def test_language_codes_pick_the_rows(files):
    assert sound(files, "en-hi") == [HINDI[0], HINDI[2]]
    assert list(reasons(files, "en-hi").values()) == ["other_pair"] * 2
    assert sound(files, "en-te") == [("Go.", "వెళ్ళు.")]


@pytest.mark.parametrize(("heading", "prefix"), [("Translation", "en-"), ("Hindi", "")])
def test_one_column_of_codes(heading, prefix):
    text = f"English,{heading},Language\nGo.,जाओ।,{prefix}hi\nGo.,जा.,{prefix}mr\n"
    assert reasons({"x.csv": text}, "en-hi") == {3: "other_pair"}


@pytest.mark.parametrize(
    ("first", "second", "template"),
    [
        ("English\tHinglish\n", "Hinglish\tEnglish\n", "{1}\t{0}\n"),
        ("", "\ufeffHINGLISH \ten\n", "{1}\t{0}\n"),
        ("English\tHinglish\n", "No.\tHinglish text\tEnglish text\tSpeaker\n", "7\t{1}\t{0}\tA\n"),
        ("source\ttarget\n", "target\tsource\n", "{1}\t{0}\n"),
    ],
)
def test_each_part_of_joined_files_has_its_own_header(first, second, template):
    pairs = sample_pairs("en-hinglish")
    text = first + lines(pairs[:100]) + second + lines(pairs[100:], template)
    assert sound({"x.tsv": text + "English\tHinglish\n" + lines(HINGLISH)}) == [
        *sound({"x.tsv": lines(pairs)}),
        *HINGLISH,
    ]


def test_a_joined_part_in_another_language_is_rejected():
    text = lines([("English", "Hinglish"), *HINGLISH, ("English", "Khasi"), ("Eat.", "Bam.")])
    assert reasons({"x.tsv": text}) == {5: "header", 6: "other_pair"}


def test_joined_files_that_nothing_tells_apart_are_refused():
    pairs = [pair for pair in sample_pairs("en-hinglish") if "," not in "".join(pair)]
    with pytest.raises(JodiError, match="some rows have English first"):
        read({"x.tsv": lines(pairs) + lines(pairs[:40], "{1}\t{0}\n")}, "en-hinglish")
    with pytest.raises(JodiError, match="a tab separates its sides"):
        read({"x.txt": lines(pairs, "{},{}\n") + lines(pairs[:40])}, "en-hinglish")


def test_linked_folders_are_read_once_and_a_broken_link_is_named():
    shutil.copytree(SAMPLE / "en-hi", "elsewhere")
    Path("in").mkdir()
    for name, target in {"a": "../elsewhere", "b": "../elsewhere", "loop": "."}.items():
        Path("in", name).symlink_to(target)
    assert list(built("in").manifest.origins) == ["a/jodi-sample-everyday.tsv"]
    Path("in/lost").symlink_to("nowhere")
    with pytest.raises(JodiError, match="lost cannot be opened"):
        built("in")


@pytest.mark.skipif(os.getuid() == 0, reason="root can read everything")
@pytest.mark.parametrize("locked", ["in/sub", "in/sub/x.tsv"])
def test_what_cannot_be_read_is_named(locked):
    Path("in/sub").mkdir(parents=True)
    Path("in/sub/x.tsv").write_text(lines(HINDI))
    Path(locked).chmod(0)
    with pytest.raises(JodiError, match=f"{Path(locked).name} cannot be opened"):
        built("in")
    Path(locked).chmod(0o700)


def test_a_name_that_is_not_utf_8():
    name = os.fsdecode(b"caf\xe9.tsv")
    with pytest.raises(JodiError, match=r"caf\\xe9.tsv is not UTF-8. Rename"):
        read({name: lines(HINDI)})


HELLO, BYE, GO = ("Hello", "नमस्ते"), ("Bye", "अलविदा"), ("Go", "जाओ")


@pytest.mark.parametrize(
    "content",
    [
        {"Hello": "नमस्ते", "Greetings": {"Bye": "अलविदा", "More": {"Go": "जाओ"}}},
        {"Greetings": dict([HELLO, BYE]), "Orders": dict([GO])},
        {"Hello": ["नमस्ते"], "Bye": ["अलविदा"], "Go": "जाओ"},
        {"words": [dict([HELLO]), dict([BYE, GO])]},
        [{"en": "Hello", "hi": "नमस्ते", "see": [{"en": e, "hi": h} for e, h in (BYE, GO)]}],
        [{"topic": "a", "pairs": [{"en": e, "hi": h}]} for e, h in (HELLO, BYE, GO)],
        {"data": [{"en": e, "hi": h} for e, h in (HELLO, BYE)], "last": {"en": "Go", "hi": "जाओ"}},
        {"title": "Ours", **{e: {"en": e, "hi": h} for e, h in (HELLO, BYE, GO)}},
        {"Hello": "नमस्ते", "Others": [dict([BYE]), dict([GO])]},
    ],
)
def test_nested_pairs(content):
    assert pairs_of({"x.json": json.dumps(content)}) == [HELLO, BYE, GO]


def test_a_glossary_may_have_words_that_head_columns():
    words = {"Source": ["स्रोत"], "Text": ["पाठ"], **{f"Page {n}": [f"पन्ना {n}"] for n in range(50)}}
    assert pairs_of({"x.json": json.dumps(words)}) == [(k, v[0]) for k, v in words.items()]


def test_each_of_several_translations_is_a_pair():
    expected = [("Go", "जाओ"), ("Go", "जा"), ("Go", "जाइए"), *[BYE] * 3]
    listed = {"Go": ["जाओ", "जा", "जाइए"], "Bye": ["अलविदा"] * 3}
    records = [{"en": english, "hi": hindi} for english, hindi in listed.items()]
    assert pairs_of({"x.json": json.dumps(listed)}) == expected
    assert pairs_of({"x.json": json.dumps(records)}) == expected


def test_what_stands_beside_json_records_is_named(caplog):
    content = {"data": [{"en": "Go", "hi": "जाओ"}], "Bye": "अलविदा"}
    assert pairs_of({"x.json": json.dumps(content)}) == [GO]
    assert "beside its records, Bye was skipped" in caplog.text
    with pytest.raises(JodiError, match="en has 2, hi has 1"):
        read({"x.json": json.dumps({"en": ["Bye", "Go"], "hi": ["जाओ"]})})


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """With shares of its own, and a test set that rules and repairs would change."""
    folder = tmp_path_factory.mktemp("exported")
    given = [
        ("1. Go.", "जाओ।"),
        ('"Go."', '"जाओ।"'),
        ("Go. " * 40, "जाओ।"),
        ("OK", "OK"),
        ("A", ""),
    ]
    for side, code in enumerate(("en", "hi")):
        (folder / f"x.{code}").write_text("".join(f"{pair[side]}\n" for pair in given))
    options = {"test": [folder / "x.en"], "split": "90/10"}
    build_from_files([SAMPLE / "en-hi"], "en-hi", folder / "corpus", **options)
    return folder / "corpus"


@pytest.mark.parametrize("form", ["text", "tsv", "jsonl", "tmx", "xlsx", "hub", None])
def test_an_export_gives_the_same_pairs_and_splits(corpus, form):
    if form:
        export_artifact(corpus, Path("export"), form, None)
    again, first = built("export" if form else corpus), Built.read(corpus)
    assert all(again.pairs(split) == first.pairs(split) for split in SPLITS)
    assert again.manifest.version == first.manifest.version


def test_an_export_moves_no_pair_of_the_files_beside_it(corpus):
    export_artifact(corpus, Path("export"), "tsv", None)
    Path("new.tsv").write_text(lines((f"See page {n}.", f"पन्ना {n} देखो।") for n in range(60)))
    alone, beside = built("new.tsv"), built("new.tsv", "export")
    assert all(set(alone.pairs(split)) <= set(beside.pairs(split)) for split in SPLITS)
    with pytest.raises(JodiError, match="holds en-hi, not en-te"):
        built("export", pair="en-te")


@pytest.mark.parametrize("mask_personal", [True, False])
def test_a_local_source_may_be_an_export_beside_any_two_aligned_files(corpus, mask_personal):
    export_artifact(corpus, Path("mine/export"), "text", None)
    for name, template in (("a.txt", "{0}\n"), ("b.txt", "{1}\n")):
        Path("mine", name).write_text(lines(HINDI, template))
    source = {"pair": "en-hi", "path": "mine", "mask_personal": mask_personal}
    params = {"pairs": {"en-hi": {}}, "local_sources": {"mine": source}}
    Path("params.yaml").write_text(json.dumps(params))
    Path("corpora/contributions/en-hi").mkdir(parents=True)
    local.run("mine")
    corpus_stage.run("en-hi")
    origins = Built.read(Path("corpora/en-hi")).manifest.origins
    uses = {origin.use: origin.read for origin in origins.values()}
    kept = Built.read(corpus).manifest.kept
    assert uses == {"split": 3, "training-only": kept.pop("train"), **kept}


def test_a_hidden_sheet_is_skipped_and_said_so(caplog):
    with xlsxwriter.Workbook("x.xlsx") as book:
        for name, pair in zip(("Final", "Drafts", "Older"), HINDI, strict=True):
            book.add_worksheet(name).write_row(0, 0, pair)
        book.get_worksheet_by_name("Drafts").hide()
        book.get_worksheet_by_name("Older").very_hidden()
    assert pairs_of({"x.xlsx": Path("x.xlsx").read_bytes()}) == HINDI[:1]
    assert "x.xlsx/Drafts is a hidden sheet" in caplog.text and "Older" in caplog.text


KHASI = [
    ("Look at the cloud.", "Peit ïohi ïa u lyoh."),
    ("He is strong.", "U khlaiñ bha."),
    ("Count the books.", "Ñiew ki kot."),
    ("Come with me.", "Ïaid bad nga."),
    ("I count the days.", "Nga ñiew ki sngi."),
]


@pytest.mark.parametrize("encoding", ["cp437", "cp850", "mac_roman"])
def test_khasi_in_an_old_code_page_is_garbled(encoding):
    plain = [pair for pair in sample_pairs("en-kha") if "".join(pair).isascii()]
    Path("x.tsv").write_bytes(lines(KHASI + plain).encode(encoding, "replace"))
    problems = check_files([Path("x.tsv")], "en-kha")["files"][0]["problems"]
    garbled = [problem for problem in problems if problem["reason"] == "garbled"]
    assert [problem["line"] for problem in garbled] == [1, 2, 3, 4, 5]
    assert "UTF-8" in garbled[0]["remedy"]


@pytest.mark.parametrize("stray", [b"\xff", b"\x92", b"\xe0\xa4"])
@pytest.mark.parametrize("pair", ["en-hi", "en-kha"])
def test_a_stray_byte_spoils_only_its_line(pair, stray, caplog):
    pairs = HINDI if pair == "en-hi" else KHASI
    content = lines(pairs).encode().splitlines(keepends=True)
    content[1] = content[1].replace(b"\t", stray + b"\t")
    found = pairs_of({"x.tsv": b"".join(content)}, pair)
    assert found == [pairs[0], (pairs[1][0] + "\ufffd", pairs[1][1]), *pairs[2:]]
    assert caplog.text.count("x.tsv, line 2: not UTF-8") == 1


def test_plain_text_with_the_name_of_a_compressed_file():
    assert pairs_of({"x.tsv.gz": lines(HINDI)}) == HINDI


@pytest.mark.parametrize(
    ("english", "other"),
    [
        ("news-src.eng.txt", "news-ref.hin.txt"),
        ("a.txt", "b.txt"),
        ("b", "a"),
        ("train.src", "train.tgt"),
        ("source.en", "target.hi"),
        ("english.csv", "hindi.csv"),
    ],
)
@pytest.mark.parametrize(("pair", "pairs"), [("en-hi", HINDI), ("en-hinglish", HINGLISH)])
def test_any_two_files_can_be_aligned(english, other, pair, pairs):
    files = {english: lines(pairs, "{0}\n"), other: lines(pairs, "{1}\n")}
    assert pairs_of(files, pair) == pairs
    if not other.endswith(".csv"):
        with pytest.raises(JodiError, match=f"{english} has 3 lines and {other} has 4"):
            read({**files, other: files[other] + "Aur\n"}, pair)


def test_couples_and_tables_in_one_folder():
    files = {"c.txt": lines(HINDI[:1]), "d.txt": lines(HINDI[::2], "{} - {}\n")}
    for name, pair in zip(("news", "talk"), HINDI, strict=False):
        files |= {f"{name}-src.eng.txt": pair[0], f"{name}-ref.hin.txt": pair[1]}
    assert pairs_of(files) == [*HINDI[:2], HINDI[0], *HINDI[::2]]


def test_two_word_lists_are_no_couple():
    first, second = [("Good morning", "Suprabhat")] * 9, [("Mango", "Aam hai")] * 9
    for template in ("{},{}\n", "{} - {}\n"):
        header = template.format("English", "Hinglish")
        files = {
            "a.csv": header + lines(first, template),
            "b.csv": header + lines(second, template),
        }
        assert sound(files) == first + second


def test_row_numbers_without_a_heading():
    assert pairs_of({"x.tsv": '"en"\t"hi"\n' + lines(HINDI, '"1"\t"{}"\t"{}"\n')}) == HINDI


def test_a_folder_from_save_to_disk():
    pairs = sample_pairs("en-hi")
    rows = datasets.Dataset.from_list([{"translation": {"en": e, "hi": h}} for e, h in pairs])
    halves = {"train": rows.select(range(99)), "test": rows.select(range(99, len(rows)))}
    datasets.DatasetDict(halves).save_to_disk("saved")
    pl.DataFrame(pairs, ["en", "hi"], orient="row").write_ipc("x.feather")
    Path("x.tsv").write_text(lines(pairs))
    assert len({built(name).manifest.version for name in ("saved", "x.feather", "x.tsv")}) == 1
