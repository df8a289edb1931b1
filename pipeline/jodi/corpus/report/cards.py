"""Dataset cards: the full one of a built corpus, and the short one of a derived or exported one."""

import hashlib
import re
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


def write_card(folder: Path, earlier: Path, manifest: CorpusManifest) -> None:
    """`folder` is about to replace `earlier`, whose edited cards must survive."""
    metadata = hub_metadata(_languages(manifest), manifest.licence)
    save_card(_full_card(manifest, metadata, MARK), folder, earlier, partial(_is_old_card, earlier))


def write_short_card(
    folder: Path,
    earlier: Path,
    manifest: CorpusManifest,
    form: str = "hub",
) -> None:
    """`form` is the export format of the splits in `folder`; a corpus's Parquet counts as `hub`."""
    terms = manifest.terms_of_rows()
    # Weighed anew, since the manifest may be an older release's.
    languages, weighed = _languages(manifest), weigh_licences(terms)
    content = {
        "corpus": manifest,
        "title": "-".join(language.name for language in languages),
        "form": form,
        "kept": {split: count for split, count in manifest.kept.items() if count},
        "terms": terms,
        "files": [name for name in manifest.origins if name.startswith("contributions/")],
        "licence": describe_licence(weighed),
        "metadata": hub_metadata(languages, weighed),
        "mark": MARK,
    }
    card = render("short-card.md.jinja", content)
    save_card(card, folder, earlier, partial(_is_old_card, earlier))


def _languages(manifest: CorpusManifest) -> list[Language]:
    return [Language.from_row(row) for row in manifest.languages.values()]


def _full_card(manifest: CorpusManifest, metadata: str, mark: str) -> str:
    content = page_content(manifest, Pair.from_description(manifest.languages))
    return render("card.md.jinja", {**content, "metadata": metadata, "mark": mark})


def _is_old_card(folder: Path, text: str) -> bool:
    """Whether `text` is the very card that a release up to 0.4.0 wrote in `folder`."""
    if CorpusExportManifest.is_in(folder):
        digest = hashlib.sha256(text.encode()).hexdigest()
        return digest in CorpusExportManifest.read(folder).files.values()
    if _OLD_MARK not in text or (corpus := CorpusManifest.read(folder)).is_derived:
        return False
    weighed = corpus.licence
    licence = re.sub(r"[ _]", "-", (weighed.most_restrictive or "").lower())
    if weighed.not_established:
        licence = "unknown"
    elif weighed.conflict or not re.fullmatch(_OLD_LICENCE_IDS, licence):
        licence = "other"
    return text == _full_card(corpus, f"license: {licence}", _OLD_MARK)
