"""Translation memories."""

from reading.examples import sound, tmx


def test_tmx_drops_formatting_codes_and_keeps_second_translations():
    second = '</seg></tuv><tuv lang="hi-Latn"><seg>Aap kaise hain?'
    text = tmx([("{}", "Kaise ho?{}")]).format("How <bpt>&lt;b&gt;</bpt>are <hi>you</hi>?", second)
    assert sound({"x.tmx": text}) == [("How are you?", h) for h in ("Kaise ho?", "Aap kaise hain?")]
