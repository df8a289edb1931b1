"""manythings.org's selection from Tatoeba: English, the translation, and a credit."""

from jodi.reading.files import File
from jodi.reading.inputs import read_parts
from jodi.reading.parts import Part
from jodi.sources.base import RemoteSource, iso3, only_file
from jodi.sources.download.client import Client
from jodi.sources.download.content import RemoteFile
from jodi.text.languages import Pair


class ManyThings(RemoteSource):
    """The selection from Tatoeba that manythings.org offers."""

    def usual_terms(self) -> dict[str, str]:
        """Return Tatoeba's licence, and whom to credit."""
        return {"licence": "CC BY 2.0 FR", "credit": "manythings.org and Tatoeba's contributors"}

    def remote_files(self, pair: Pair, client: Client) -> list[RemoteFile]:
        """Name the pair's one archive, which the site does not have for every language."""
        code = iso3(pair.other)
        url = f"https://www.manythings.org/anki/{code}-eng.zip"
        return [RemoteFile(f"{code}-eng.zip", url, optional=True, members=(f"{code}.txt",))]

    def parts(self, files: list[File], pair: Pair) -> list[Part]:
        """Read the first two columns. The third is the credit."""
        return read_parts(
            [only_file(files, f"{iso3(pair.other)}.txt")], pair, self.use, columns=(1, 2)
        )
