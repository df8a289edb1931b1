"""`jodi build`: a corpus from local files, without DVC."""

from collections.abc import Sequence
from pathlib import Path

from jodi.corpus.build import build_corpus
from jodi.corpus.decisions import read_decisions
from jodi.corpus.settings import CorpusSettings
from jodi.reading.columns import Columns
from jodi.reading.files import find_files, shared_folder
from jodi.reading.inputs import read_parts
from jodi.reading.parts import Part, Use
from jodi.sources.contributors import credit_parts
from jodi.sources.documents import read_contributions
from jodi.text.languages import Pair, find_pair
from jodi.text.spelling import with_folders_spellings, with_spelling_file
from jodi_formats.artifacts import check_replaceable
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest


def build_from_files(
    inputs: Sequence[Path],
    pair_name: str,
    out: Path,
    validation: Sequence[Path] = (),
    test: Sequence[Path] = (),
    columns: Columns | None = None,
    spelling: Path | None = None,
    scheduler: str | None = None,
    **settings: object,
) -> CorpusManifest:
    """Read files and folders, and build a corpus of them in `out`.

    `validation` and `test` are benchmarks, which replace their share of the hash split.
    `settings` are fields of `CorpusSettings`.
    """
    pair = with_folders_spellings(find_pair(pair_name), list(inputs))
    if spelling:
        pair = with_spelling_file(pair, spelling)
    # Only the options replace a share: an export among the inputs moves no other file's pairs.
    replaces = bool(validation or test)
    checked = CorpusSettings.parse({**settings, "benchmarks_only": replaces}, "Options")
    check_replaceable(out, CorpusManifest)
    validation, test = with_partners(validation, pair), with_partners(test, pair)
    groups: dict[Use, Sequence[Path]] = {"split": inputs, "validation": validation, "test": test}
    parts: list[Part] = []
    for use, paths in groups.items():
        for path in paths:
            if path.resolve().is_relative_to(out.resolve()):
                raise JodiError(f"{path} lies in {out}, which is replaced. Choose another --out.")
        if use == "split":
            files = find_files(paths, skip=[out, *validation, *test])
            parts_read = read_contributions(files, paths, pair, columns)
        else:
            files = find_files(paths, f"{use}/", skip=[out])
            parts_read = read_parts(files, pair, use, columns)
        if paths and not parts_read:
            raise JodiError(f"There are no sentences in {', '.join(map(str, paths))}.")
        parts += parts_read
    parts = checked.contributions.apply(parts)
    parts, records = credit_parts(parts, shared_folder(inputs), "")
    decisions = read_decisions(inputs)
    return build_corpus(parts, pair, checked, out, records, scheduler, decisions=decisions)


def with_partners(paths: Sequence[Path], pair: Pair) -> list[Path]:
    """Add the x.hi beside a given x.en, since an option such as `--test` takes one value."""
    suffixes = [f".{language.code}" for language in pair.sides.values()]
    partners = []
    for path in paths:
        if path.suffix in suffixes:
            partners += [path.with_suffix(suffix) for suffix in suffixes]
    return [*paths, *filter(Path.exists, partners)]
