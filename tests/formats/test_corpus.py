import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from jodi_formats.corpus import MappedSentences


@given(st.lists(st.lists(st.text(max_size=5), max_size=5), max_size=4), st.integers(0, 2))
def test_mapped_sentences_read_as_a_list(chunks, skipped):
    mapped, plain = MappedSentences(None), [text for chunk in chunks for text in chunk[skipped:]]
    for chunk in chunks:
        mapped.add(pa.array(chunk, pa.large_string())[skipped:])
    mapped.seal()
    assert (list(mapped), mapped[::2], mapped[:3]) == (plain, plain[::2], plain[:3])
