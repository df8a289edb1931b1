"""Dataset cards: the full one of a built corpus, and the short one of a derived or exported one."""

import hashlib
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jodi.corpus.report.card_files import MARK, save_card
from jodi.corpus.report.hub_metadata import hub_metadata
from jodi.corpus.report.licences import describe_licence, weigh_licences
from jodi.corpus.report.pages import page_content, render
from jodi.text.languages import Language, Pair
from jodi_formats.manifests.corpus import CorpusManifest
from jodi_formats.manifests.corpus_export import CorpusExportManifest

# Cards had these up to release 0.4.0.
_OLD_MARK = "<!-- Written by Jodi, and again at every build. -->"
_OLD_LICENCE_IDS = r"cc-by(-nc)?(-sa|-nd)?-[34]\.0|cc0-1\.0|mit|apache-2\.0|odc-by|odbl"


@dataclass(frozen=True)
class Released:
    """What the card of a release says beyond that of an export."""

    name: str
    date: str
    authors: list[str]
    personal: int  # downloaded rows with personal data


def title_of(manifest: CorpusManifest) -> str:
    """Name a corpus by its languages, as in English-Hindi."""
    return "-".join(language.name for language in manifest.languages.values())


def write_card(folder: Path, earlier: Path, manifest: CorpusManifest) -> None:
    """Write a built corpus's card. `folder` is about to replace `earlier`, whose edits survive."""
    metadata = hub_metadata(_languages(manifest), manifest.licence)
    save_card(_full_card(manifest, metadata, MARK), folder, earlier, partial(_is_old_card, earlier))


def write_short_card(
    folder: Path,
    earlier: Path,
    manifest: CorpusManifest,
    form: str = "hub",
    released: Released | None = None,
) -> None:
    """Write the card of a derived corpus or an export, as `write_card` does for a built one.

    `form` is the export format of the splits in `folder`. A corpus's Parquet counts as `hub`.
    """
    terms = manifest.terms_of_rows()
    licence = weigh_licences(terms)  # anew, since the manifest may be an older release's
    content = {
        **_header(manifest, hub_metadata(_languages(manifest), licence), MARK, form),
        "corpus": manifest,
        "terms": terms,
        "released": released,
        "files": _files_of_no_contributor(manifest),
        "licence": describe_licence(licence),
    }
    card = render("short-card.md.jinja", content)
    save_card(card, folder, earlier, partial(_is_old_card, earlier))


def _files_of_no_contributor(manifest: CorpusManifest) -> list[str]:
    """List the contributed files whose names are all the credit that their writers get."""
    credited = tuple(f"{terms.name}/" for terms in manifest.terms_of_rows() if "/" in terms.name)
    contributed = (name for name in manifest.origins if name.startswith("contributions/"))
    return [name for name in contributed if not name.startswith(credited)]


def _full_card(manifest: CorpusManifest, metadata: str, mark: str) -> str:
    content = page_content(manifest, Pair.from_description(manifest.languages))
    return render("card.md.jinja", {**content, **_header(manifest, metadata, mark, "hub")})


def _header(manifest: CorpusManifest, metadata: str, mark: str, form: str) -> dict[str, str]:
    """Return what card-header.md.jinja needs beside the manifest."""
    return {"title": title_of(manifest), "metadata": metadata, "mark": mark, "form": form}


def _languages(manifest: CorpusManifest) -> list[Language]:
    return [Language.from_row(row) for row in manifest.languages.values()]


def _is_old_card(folder: Path, text: str) -> bool:
    """Tell whether `text` is the very card that a release up to 0.4.0 wrote in `folder`."""
    if CorpusExportManifest.is_in(folder):
        digest = hashlib.sha256(text.encode()).hexdigest()
        return digest in CorpusExportManifest.read(folder).files.values()
    if _OLD_MARK not in text:
        return False
    corpus = CorpusManifest.read(folder)
    if corpus.is_derived:
        return False
    # That card is made again, with the licence's id chosen as it was then.
    weighed = corpus.licence
    licence = re.sub(r"[ _]", "-", (weighed.most_restrictive or "").lower())
    if weighed.not_established:
        licence = "unknown"
    elif weighed.conflict or not re.fullmatch(_OLD_LICENCE_IDS, licence):
        licence = "other"
    return text == _full_card(corpus, f"license: {licence}", _OLD_MARK)
