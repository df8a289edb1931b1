"""`jodi align`: a file of sentence pairs from documents and their translations.

in:  files, folders and archives of documents; a built corpus to learn words from, if there is one
out: a table with a header, and the English, the other side, a score and the document in each row
"""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from jodi.alignment.documents import AlignedDocument, align_documents, unread
from jodi.alignment.encoder import LABSE, Encoder, knows, load_encoder
from jodi.corpus.store import only_pair, read_rows
from jodi.reading.files import data_paths, find_files
from jodi.text.cells import as_text
from jodi.text.languages import ENGLISH, OTHER, SIDES, Pair, find_pair
from jodi_formats.artifacts import write_whole
from jodi_formats.errors import JodiError

_SEPARATORS = {".tsv": "\t", ".csv": ",", ".txt": "\t"}


def align_files(
    inputs: Sequence[Path],
    pair_name: str,
    out: Path,
    corpus: Path | None = None,
    labse: bool = False,
) -> list[AlignedDocument]:
    """Align documents, and write their pairs to `out`. Nothing is written if there are none."""
    pair = find_pair(pair_name)
    _check_out(out, inputs, pair)
    known = _training_pairs(corpus, pair) if corpus else None
    results: list[AlignedDocument] = []
    files = find_files(
        inputs, skip=[out], refuse=lambda name, error: results.append(unread(name, error))
    )
    if not files and not results:
        raise JodiError(f"There are no documents in {', '.join(map(str, inputs))}.")
    results += align_documents(files, pair, known, _labse(pair) if labse else None)
    if any(result.pairs.height for result in results):
        _write_pairs(results, pair, out)
    return results


def _headings(pair: Pair) -> list[str]:
    return [pair.english.code, pair.other.code, "score", "document"]


def _check_out(out: Path, inputs: Sequence[Path], pair: Pair) -> None:
    """Refuse to write over an input. An earlier result in a folder of inputs is not one."""
    if out.is_dir():
        raise JodiError(f"{out} is a folder. Give --out the name of a file, such as pairs.tsv.")
    separator = _SEPARATORS.get(out.suffix.lower())
    paths = data_paths(inputs)
    if out.exists() and any(map(out.samefile, paths)):
        header = (separator or "\t").join(_headings(pair)).encode()
        with out.open("rb") as file:
            is_a_result = file.read(len(header)) == header
        if not is_a_result or any(map(out.samefile, inputs)):
            raise JodiError(
                f"{out} is one of the inputs, and was left alone. Choose another --out."
            )
    if separator is None:
        raise JodiError(
            f"{out} would be a table of text. Give it a name that ends in .tsv or .csv."
        )


def _training_pairs(corpus: Path, pair: Pair) -> pl.DataFrame:
    """Read a corpus's training split. Its held-out rows must not shape what is added to it."""
    stored = only_pair(corpus)
    if stored.name != pair.name:
        raise JodiError(f"{corpus} is a corpus of {stored.name}, not of {pair.name}.")
    return read_rows(corpus, "train", pair).select(SIDES)


def _labse(pair: Pair) -> Encoder:
    if not knows(LABSE, pair.other.code):
        raise JodiError(f"LaBSE was not trained on {pair.other.name}. Leave out --labse.")
    return load_encoder()


def _write_pairs(results: list[AlignedDocument], pair: Pair, out: Path) -> None:
    rows = pl.concat(
        result.pairs.select(ENGLISH, OTHER, "score", document=pl.lit(result.origin))
        for result in results
    )
    texts = rows.select(pl.col(pl.String))
    marked = pl.DataFrame(list(map(as_text, texts.iter_rows())), texts.schema, orient="row")
    rows = rows.with_columns(marked)
    rows.columns = _headings(pair)
    text = rows.write_csv(separator=_SEPARATORS[out.suffix.lower()], float_precision=3)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, text.encode())
