"""Any OPUS corpus, in Moses format."""

from dataclasses import replace
from urllib.parse import quote, urlencode

from pydantic import Field

from jodi.config.settings import PARAMS
from jodi.reading.aligned import read_aligned
from jodi.reading.files import File
from jodi.reading.parts import Part
from jodi.sources.base import RemoteSource, only_file
from jodi.sources.download.client import Client, DownloadError
from jodi.sources.download.content import RemoteFile
from jodi.text.languages import Pair
from jodi_formats.errors import JodiError

# As OPUS states them. Its API gives no licence.
_LICENCES = {
    "Anuvaad": "CC BY 4.0",
    "IITB": "CC BY-NC 4.0",
    "Joshua-IPC": "CC BY-SA 3.0",  # as its makers state it
    "NLLB": "ODC-By",
    "QED": "for research purposes only",
    "Samanantar": "CC0 for the packaging; its hub copy is CC BY-NC 4.0",
    "TED2020": "TED's usage policy",
    "Tanzil": "for non-commercial purposes only",
    "Tatoeba": "CC BY 2.0 FR",
    "bible-uedin": "CC0",
    "pmindia": "CC BY 4.0 or CC BY-SA 4.0",
    "tico-19": "CC0",
    "wikimedia": "CC BY-SA 4.0",
}
_MAKERS = {
    "IITB": "CFILT, IIT Bombay",
    "Joshua-IPC": "Post, Callison-Burch and Osborne (2012)",
    "KDE4": "KDE's translators",
    "Tatoeba": "Tatoeba's contributors",
    "bible-uedin": "The Bibles' translators",
}


class Opus(RemoteSource):
    """Any OPUS corpus that has files in Moses format."""

    corpus: str = Field(
        description="The corpus's name at OPUS, such as `KDE4`. Capital letters matter."
    )
    version: str = Field(
        description="A version such as `v2`, or `latest`. Only `latest` makes Jodi ask the OPUS "
        "API."
    )

    def usual_terms(self) -> dict[str, str]:
        """Return the corpus's licence and makers, where Jodi knows them, and OPUS's paper."""
        return {
            "licence": _LICENCES.get(self.corpus, f"unknown: see {self.corpus} at opus.nlpl.eu"),
            "credit": f"{_MAKERS.get(self.corpus, f'The makers of {self.corpus}')}, through OPUS",
            "citation": "Tiedemann. Parallel Data, Tools and Interfaces in OPUS. LREC 2012.",
        }

    def remote_files(self, pair: Pair, client: Client) -> list[RemoteFile]:
        """Name the pair's archive, which holds a text file for each language."""
        first, second = sorted(_codes(pair))
        version = self._latest(first, second, client) if self.version == "latest" else self.version
        name = f"{first}-{second}.txt.zip"
        url = "https://object.pouta.csc.fi/" + quote(f"OPUS-{self.corpus}/{version}/moses/{name}")
        return [RemoteFile(name, url, versioned=True, members=(f".{first}", f".{second}"))]

    def remedy(self, name: str) -> str:
        """Say what to do when its content is faulty. One corpus has a known fault."""
        # `latest` can mean v1b too.
        if self.corpus == "pmindia" and self.version != "v1":
            return (
                "OPUS's pmindia v1b is broken at its origin, where one English file serves all "
                f"its pairs. Set `version: v1` for {name} in {PARAMS}."
            )
        return super().remedy(name)

    def _latest(self, first: str, second: str, client: Client) -> str:
        """Ask OPUS's API for the newest version of the corpus."""
        wanted = {
            "corpus": self.corpus,
            "source": first,
            "target": second,
            "preprocessing": "moses",
        }
        query = urlencode({**wanted, "version": "latest"})
        failure = f"Cannot find the latest version of {self.corpus} for {first}-{second}"
        remedy = "Pin a `version` from opus.nlpl.eu, which needs no API."
        try:
            rows = client.json(f"https://opus.nlpl.eu/opusapi?{query}")["corpora"]
            # The API ignores what it doesn't understand, so its answer is filtered again.
            latest = [row for row in rows if {**wanted, "latest": "True"}.items() <= row.items()]
            return str(latest[0]["version"])
        except DownloadError as error:
            raise JodiError(f"{failure}: {error} {remedy}") from None
        except (LookupError, TypeError, AttributeError):
            raise JodiError(f"{failure}: OPUS lists none (case matters). {remedy}") from None

    def parts(self, files: list[File], pair: Pair) -> list[Part]:
        """Read the two text files, whose lines match one for one."""
        english, other = (only_file(files, f".{code}") for code in _codes(pair))
        origin = english.name.rpartition(".")[0]
        return [replace(read_aligned(origin, english, other, pair), use=self.use)]


def _codes(pair: Pair) -> list[str]:
    return [language.opus or language.code for language in pair.sides.values()]
