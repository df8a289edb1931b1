"""Generated text and corpora for the property-based tests."""

from hypothesis import strategies as st

_AWKWARD = [
    *" \t\r\n\xa0\x85\u2028\u200b\u200c\u200d\ufeff\xad\u2581\x00\u0308\u0303\u0131",
    *"कनरजअएािेो़्ंॅ।|:ఫోన్\u0c46\u0c56\u0c55\u0c64ఒinÏñ.?1१👩🏴\U000e0067\ufffd",
    *["दु", "है", "\u095b", "&amp;", "&", "amp;", "&#8204;", "â€™", "Ã", "¯", "_x000D_", "_x00"],
    *["<unk>", "<s>", "<0x0A>", "\u2585"],
]
messy_text = st.lists(st.sampled_from(_AWKWARD) | st.characters(codec="utf-8"), max_size=12).map(
    "".join
)

# Few distinct sentences in several guises, so that duplicates and shared sides are common.
_english = st.builds(
    str.format,
    st.sampled_from(["Page {}.", "page {}", "PAGE  {}!", "Page {}?", "", "<b>Page {}</b>"]),
    st.integers(0, 24),
)
_hindi = st.builds(
    str.format, st.sampled_from(["पन्ना {}।", "पन्ना {} |", "पन्ना{}", "Page {}"]), st.integers(0, 60)
)
pairs = st.lists(st.tuples(_english, _hindi), min_size=5, max_size=40)
sources = st.lists(
    st.tuples(pairs, st.sampled_from(["split", "split", "training-only"])), min_size=1, max_size=3
)
