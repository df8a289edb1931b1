"""Check params.yaml, and sort it by pair so that a change to one pair reruns no other.

It also has git ignore the local sources, and stands in for those that a clone lacks.

in:  params.yaml
out: .jodi/plan/<pair>.json (its languages and sources), <pair>.codes.json (what downloads need),
     <pair>.languages.json (what local sources need)
"""

from collections.abc import Mapping

from jodi.config.layout import CONTRIBUTIONS, PLAN, RAW, WITHDRAWN
from jodi.config.settings import PARAMS, read_section
from jodi.curate.withdrawn import create_withdrawn
from jodi.graph.stand_ins import leave_stand_in
from jodi.graph.unshared import is_in_local_folder, set_ignored
from jodi.sources.base import Source
from jodi.sources.declared import declared_sources
from jodi.sources.files import LocalSource
from jodi.text.languages import find_pair, pair_names
from jodi_formats.artifacts import write_json
from jodi_formats.errors import JodiError


def run() -> None:
    """Check the pairs and the sources, and write each pair's plan."""
    for name in read_section("pairs"):
        find_pair(name)  # refuses an unknown language
    pairs = pair_names()
    sources = declared_sources()
    for name, source in sources.items():
        if source.pair not in pairs:
            raise JodiError(f"{PARAMS}: {name} is a source of {source.pair}, an unknown pair.")
        if isinstance(source, LocalSource):
            set_ignored(source.path, is_ignored=source.mask_personal)
            if source.mask_personal or is_in_local_folder(source.path):
                leave_stand_in(name, source)

    PLAN.mkdir(parents=True, exist_ok=True)
    create_withdrawn(WITHDRAWN)
    for name in pairs:
        _write_plan(name, sources)
        for folder in (RAW, CONTRIBUTIONS):  # DVC objects to a missing or empty dependency
            (folder / name).mkdir(parents=True, exist_ok=True)
            (folder / name / ".gitkeep").touch()


def _write_plan(name: str, sources: Mapping[str, Source]) -> None:
    pair = find_pair(name)
    languages = [language.model_dump(mode="json") for language in pair.sides.values()]
    entries = {
        key: source.model_dump(mode="json")
        for key, source in sorted(sources.items())
        if source.pair == name
    }
    write_json(PLAN / f"{name}.json", {"languages": languages, "sources": entries})
    write_json(PLAN / f"{name}.languages.json", languages)
    write_json(PLAN / f"{name}.codes.json", pair.other.service_codes)
