"""A corpus from local files, without DVC."""

from collections.abc import Sequence
from pathlib import Path

from jodi.corpus.build import build_corpus
from jodi.corpus.settings import CorpusSettings
from jodi.reading.columns import Columns
from jodi.reading.files import find_files
from jodi.reading.inputs import read_parts
from jodi.reading.parts import Part, Use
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
    pair = with_folders_spellings(find_pair(pair_name), list(inputs))
    if spelling:
        pair = with_spelling_file(pair, spelling)
    # Only the options replace a share: an export among the inputs moves no other file's pairs.
    replaces = bool(validation or test)
    checked = CorpusSettings.parse({**settings, "benchmarks_only": replaces}, "Options")
    check_replaceable(out, CorpusManifest)
    validation, test = _with_partners(validation, pair), _with_partners(test, pair)
    groups: dict[Use, Sequence[Path]] = {"split": inputs, "validation": validation, "test": test}
    parts: list[Part] = []
    for use, paths in groups.items():
        for path in paths:
            if path.resolve().is_relative_to(out.resolve()):
                raise JodiError(f"{path} lies in {out}, which is replaced. Choose another --out.")
        if use == "split":
            files = find_files(paths, skip=[out, *validation, *test])
        else:
            files = find_files(paths, f"{use}/", skip=[out])
        found = read_parts(files, pair, use, columns)
        if paths and not found:
            raise JodiError(f"There are no sentences in {', '.join(map(str, paths))}.")
        parts += found
    return build_corpus(checked.contributions.apply(parts), pair, checked, out, (), scheduler)


def _with_partners(paths: Sequence[Path], pair: Pair) -> list[Path]:
    """An option takes one value, so `--test x.en` also means the x.hi beside it."""
    suffixes = [f".{language.code}" for language in pair.sides.values()]
    partners = (p.with_suffix(suffix) for p in paths if p.suffix in suffixes for suffix in suffixes)
    return [*paths, *filter(Path.exists, partners)]
