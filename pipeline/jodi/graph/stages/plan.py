"""Check params.yaml, and sort it by pair so that a change to one pair reruns no other.

It also has git ignore the local sources, and stands in for those that a clone lacks.

in:  params.yaml
out: .jodi/plan/<pair>.json (its languages and sources), <pair>.codes.json (what downloads need),
     <pair>.languages.json (what local sources need)
"""

from jodi.config.layout import CONTRIBUTIONS, PLAN, RAW
from jodi.config.settings import PARAMS, read_section
from jodi.graph.unshared import is_in_local_folder, leave_stand_in, set_ignored
from jodi.sources.declared import declared_sources
from jodi.sources.files import Local
from jodi.text.languages import find_pair, pair_names
from jodi_formats.artifacts import write_json
from jodi_formats.errors import JodiError


def run() -> None:
    for name in read_section("pairs"):
        find_pair(name)
    pairs, sources = pair_names(), declared_sources()
    for name, source in sources.items():
        if source.pair not in pairs:
            raise JodiError(f"{PARAMS}: {name} is a source of {source.pair}, an unknown pair.")
        if isinstance(source, Local):
            set_ignored(source.path, source.mask_personal)
            if source.mask_personal or is_in_local_folder(source.path):
                leave_stand_in(f"local@{name}", source.path)
    PLAN.mkdir(parents=True, exist_ok=True)
    for name in pairs:
        pair = find_pair(name)
        own = {key: s.model_dump(mode="json") for key, s in sources.items() if s.pair == name}
        languages = [language.model_dump(mode="json") for language in pair.sides.values()]
        plan = {"languages": languages, "sources": dict(sorted(own.items()))}
        write_json(PLAN / f"{name}.json", plan)
        write_json(PLAN / f"{name}.languages.json", languages)
        write_json(PLAN / f"{name}.codes.json", pair.other.service_codes)
        for folder in (RAW, CONTRIBUTIONS):  # DVC objects to a missing or empty dependency
            (folder / name).mkdir(parents=True, exist_ok=True)
            (folder / name / ".gitkeep").touch()
