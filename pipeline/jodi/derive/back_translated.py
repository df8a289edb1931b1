"""Pairs made from text in one language, by translating it into the other."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from jodi.corpus.combine import Synthetic, combine
from jodi.corpus.rules.length import TooLong
from jodi.corpus.settings import CorpusSettings
from jodi.corpus.steps.cleaning import clean
from jodi.corpus.steps.privacy import mask_origins
from jodi.corpus.store import only_pair
from jodi.models.translate.translator import Translator
from jodi.reading.files import File, find_files
from jodi.reading.formats import TABLE_SUFFIXES
from jodi.reading.parts import Part, Use
from jodi.text.languages import ENGLISH, OTHER, SIDES, Pair
from jodi_formats.artifacts import check_replaceable
from jodi_formats.errors import JodiError
from jodi_formats.manifests.corpus import CorpusManifest, Terms


def add_back_translated(
    corpus: Path, texts: Sequence[Path], model: Path, out: Path, direction: str | None = None
) -> CorpusManifest:
    """Write a corpus that also trains on `texts`, each line paired with its translation.

    The text is in the language that `model` reads, and helps a model that writes that language.
    """
    check_replaceable(out, CorpusManifest)
    pair = only_pair(corpus)
    translator = Translator(model, direction)
    if {translator.source.code, translator.target.code} != {"en", pair.other.code}:
        raise JodiError(f"{model} translates {translator.direction}, and {corpus} is {pair.name}.")
    settings = CorpusSettings.parse(CorpusManifest.read(corpus).settings, str(corpus))
    files = find_files(texts, "back-translated/", skip=[out])
    parts = [part for file in files if (part := _translated(file, translator, pair, settings))]
    if not parts:
        raise JodiError(f"There are no sentences in {', '.join(map(str, texts))}.")
    added = Synthetic(
        parts=mask_origins(parts),
        made_from={
            "direction": translator.direction,
            "model_trained_on": translator.manifest.corpus_version,
        },
        terms=[Terms(name="back-translated")],
        sample=translator.manifest.sample,
    )
    return combine([corpus], out, added)


def _translated(
    file: File, translator: Translator, pair: Pair, settings: CorpusSettings
) -> Part | None:
    """Pair each line of a text file with its translation. Return None if it has no text."""
    if file.suffix in TABLE_SUFFIXES:
        raise JodiError(f"{file.name} is a table. Save it as plain text, a sentence a line.")
    # The names of two columns: the one that people wrote, and the one that the model makes.
    real, made = SIDES if translator.source.code == "en" else (OTHER, ENGLISH)
    lines = file.lines().filter(pl.col("text").str.contains(r"\S")).rename({"text": real})
    if not lines.height:
        return None
    # Masked before it is translated: a number that the model garbled would escape the mask.
    masks = settings.contributions.mask_personal
    alone = lines.lazy().with_columns(pl.lit("").alias(made), reason=pl.lit(None, pl.String))
    rows = clean([Part(file.name, alone, mask_personal=masks)], pair, [TooLong(settings.max_words)])
    # A line that is too long stays as a rejected row, and is not translated.
    fits = pl.lit(pl.Series(translator.fits(rows[real].to_list()))) & pl.col("reason").is_null()
    rows = rows.with_columns(reason=pl.when(~fits).then(pl.lit(TooLong.reason)))
    wanted = rows.select(pl.when(fits).then(real).fill_null("")).to_series().to_list()
    rows = rows.with_columns(pl.Series(made, translator.translate(wanted)))
    # Real English may be held out in a later version, so the hash has to be asked about it.
    use: Use = "split" if real == ENGLISH else "training-only"
    return Part(file.name, rows.lazy(), use, mask_personal=masks)
