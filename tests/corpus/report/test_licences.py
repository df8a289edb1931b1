"""Which licence asks the most."""

import pytest

from jodi.corpus.report.licences import weigh_licences
from jodi_formats.manifests.corpus import Terms


@pytest.mark.parametrize(
    ("licences", "strictest", "unknown", "conflict"),
    [
        (["CC0", "CC BY 2.0 FR"], "CC BY 2.0 FR", [], False),
        (["Apache-2.0", "CC BY-SA 3.0"], "CC BY-SA 3.0", [], False),
        (["CC BY-SA 4.0", "cc-by-nc-4.0", "MIT"], "cc-by-nc-4.0", [], True),
        (["CC BY-NC 4.0", "CC BY-NC-SA 4.0"], "CC BY-NC-SA 4.0", [], False),
        (["MIT", "CC BY 4.0 or CC BY-SA 4.0"], "CC BY 4.0 or CC BY-SA 4.0", [], False),
        (["CC0", "unknown: see NC at opus.nlpl.eu", "Ask us"], "CC0", [1, 2], False),
        (["unknown"], None, [0], False),
    ],
)
def test_the_most_restrictive_licence(licences, strictest, unknown, conflict):
    weighed = weigh_licences([Terms(name=n, licence=text) for n, text in enumerate(licences)])
    assert weighed.most_restrictive == strictest
    assert (weighed.not_established, weighed.conflict) == (unknown, conflict)
