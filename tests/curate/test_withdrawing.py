from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import strategies
from curating import add, build, contribute, decide, jodi, make_workspace, open_review
from jodi import JodiError
from jodi.corpus.row_names import name_rows
from jodi.curate.adding import store_files
from jodi.curate.reviewing import Proposal
from jodi.curate.workspace_pair import WorkspacePair
from jodi.graph.stages import run_stage
from jodi_formats.manifests.model import ModelManifest
from support import SPLITS, assert_promises_kept, lines, numbered

pytestmark = pytest.mark.usefixtures("workspace")


def all_text():
    files = filter(Path.is_file, Path("corpora/contributions").rglob("*"))
    return "".join(path.read_text() for path in files)


def test_their_rows_and_edits_go_and_what_others_also_gave_stays():
    theirs, shared = numbered(20, 100), numbered(1)
    add("Stays", numbered(20))
    add("Leaves", theirs[:10] + shared)
    build()
    decide(theirs[0][0], "edit", ("Their words, mended.", "उनके शब्द।"))
    decide(shared[0][0], "edit", mended := (shared[0][0], "सबका पन्ना।"))
    build()
    decide("Their words, mended.", "edit", ("Their words, mended twice.", "उनके शब्द।"))
    add("Leaves", theirs[10:], licence="CC0")  # and not built yet

    said = jodi("withdraw", "leaves")
    assert "withdrew 21 rows" in said and "git's history" in said and "remotes" in said
    assert "Their words" not in all_text() and "Leaves" not in all_text()
    built = build()
    assert sorted(built.pairs()) == sorted([mended, *numbered(19, 1)])
    assert built.manifest.decisions.gone == [] and "Leaves" not in str(built.manifest)


def test_a_file_that_was_dropped_in_is_moved_aside_and_a_wrong_name_is_refused():
    add("Stays", numbered(20))
    contribute("Old Friend.tsv", numbered(5, 100))
    with pytest.raises(JodiError, match="Choose from: Old Friend, Stays"):
        jodi("withdraw", "Old")
    jodi("withdraw", "old friend")
    assert len(build().pairs()) == 20
    assert len(list(Path("corpora/local").glob("withdrawn-*/Old Friend.tsv"))) == 1


def test_a_continued_model_starts_afresh_only_if_it_learnt_their_rows():
    model = {
        "corpus": "en-hi",
        "continue": True,
        "width": 16,
        "steps": 1,
        "validations": 1,
        "beam": 1,
    }
    make_workspace(tokenizers={"en-hi": {}}, models={"en-hi": model})

    def is_continued():
        build()
        run_stage("tokenizer", "en-hi")
        run_stage("train", "en-hi")
        return ModelManifest.read(Path("models/en-hi")).continued_from is not None

    add("Stays", numbered(30))
    add("Early", early := numbered(5, 100))
    assert not is_continued()
    add("Late", numbered(5, 200))
    jodi("withdraw", "Late")
    for english, _ in early:  # so the withdrawal will not change the corpus's version
        decide(english, "drop")
    assert is_continued()
    jodi("withdraw", "Early")
    assert not is_continued()
    add("Next", numbered(5, 300))
    assert is_continued()


people = st.sampled_from(["A", "B", "C"])
events = st.one_of(
    st.tuples(st.just("add"), people, strategies.pairs),
    st.tuples(
        st.sampled_from(["keep", "drop", "edit", "undo"]), st.integers(0, 99), strategies.pairs
    ),
    st.tuples(st.just("withdraw"), people, st.none()),
)


@settings(max_examples=5)
@given(strategies.pairs, st.lists(events, min_size=4, max_size=7))
def test_every_promise_holds_through_adds_decisions_and_withdrawals(tmp_path_factory, first, story):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("story"))
        make_workspace()
        contribute("filler.tsv", [*numbered(10), *first])
        place = WorkspacePair.find("en-hi", "add")
        built, split_of, present = build(), {}, set()
        for kind, subject, pairs in story:
            dropped = None
            if kind == "add":
                Path("new.tsv").write_text(f"English\tHindi\n{lines([*pairs, *numbered(1)])}")
                store_files([Path("new.tsv")], place, subject, "CC0", None)
                present.add(subject)
            elif kind == "withdraw" and subject in present:
                jodi("withdraw", subject)
                present.remove(subject)
            elif kind != "withdraw":
                review = open_review()
                rows = review.rows()
                row = rows.row(subject % rows.height, named=True)
                texts = (*pairs, numbered(1, 50)[0])[0] if kind == "edit" else None
                (decision,) = review.weigh([Proposal(row, kind, texts)], "Test")
                if not isinstance(decision, JodiError):
                    review.log.append([decision])
                    dropped = row if kind == "drop" else None
            before, built = built, build()

            assert_promises_kept(built)
            assert {source.credit for source in built.manifest.sources} == present
            kept = open_review().rows().drop_nulls("split")
            assert not dropped or dropped["row"] not in kept["row"]
            # A pair as its file has it never changes its split.
            unedited = kept.filter(kept["earlier_english"].is_null())
            for name, split in zip(name_rows(unedited, place.pair), unedited["split"], strict=True):
                assert split_of.setdefault(name, split) == split
            if kind in ("add", "keep", "drop") and not before.manifest.decisions:
                held_out = {text for pair in built.pairs(*SPLITS[1:]) for text in pair}
                assert not held_out & {text for pair in before.pairs("train") for text in pair}
