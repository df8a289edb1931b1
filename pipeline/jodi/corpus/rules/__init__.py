"""The rules that reject a row. Each has a reason, a score and a threshold.

To add a rule:

1. Write a subclass of `Rule` or `SideRule` in a file of its own. Copy `untranslated.py`; `base.py`
   explains each attribute. If it compares the meaning of the sides, set `is_symptom_of_a_slip`.
   If it searches for a pattern, give it a `screen`, as `Markup` has.
2. List it in `ROW_RULES` below. The build, `jodi check`, the report and `skip_rules` then know it.
   Its rows count as faults, for `jodi check --strict` and for a source that is nearly all faulty.
3. Add a good and a bad pair to tests/corpus/rules/test_rules.py, and the reason to the table in
   docs/corpora.md. Run `make docs`, since the reference lists the rules that can be skipped.
4. Raise `corpus` in behaviour.yaml, so that workspaces build their corpora again. Then run
   `make test`: tests/graph/test_behaviour.py tells you how to renew its golden outputs.

If users should be able to set its threshold, add a field to `CorpusSettings` and name that field
in the rule's `threshold_setting`.
"""

from jodi.corpus.rules.base import Rule
from jodi.corpus.rules.debris import Garbled, LegacyFont, Markup, Placeholder
from jodi.corpus.rules.empty import Empty
from jodi.corpus.rules.labse import Dissimilar
from jodi.corpus.rules.language import WrongLanguage
from jodi.corpus.rules.learned import LowScore
from jodi.corpus.rules.length import LengthRatio, TooLong
from jodi.corpus.rules.script import WrongScript
from jodi.corpus.rules.untranslated import Untranslated

# Each of these must judge a row by that row alone, or adding data could move a pair to another
# split. A row gets the reason of the first rule that it breaks, so the most telling come first.
ROW_RULES: tuple[type[Rule], ...] = (
    LegacyFont,
    Garbled,
    Empty,
    Untranslated,
    Markup,
    Placeholder,
    WrongScript,
    WrongLanguage,
    TooLong,
    LengthRatio,
)

# These are slow, and may learn from other rows. A source asks for one with its `score` setting,
# and `CorpusSettings.scoring_rules` says which value means which rule.
SCORING_RULES: tuple[type[Rule], ...] = (LowScore, Dissimilar)
