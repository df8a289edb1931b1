"""What a corpus kept and rejected, for the terminal."""

from dataclasses import asdict

from jodi.corpus.report.documents import describe_use
from jodi.text.languages import Language, Pair, with_current_words
from jodi_formats.manifests.corpus import CorpusManifest, CutRows, DecisionCounts, MisalignedStretch

_ROWS_NAMED = 3
SAMPLE_NOTICE = "model-written sample, unchecked by speakers: its scores say nothing of quality"


def summarise(manifest: CorpusManifest) -> str:
    """Return the lines that a build ends with: the totals, then each file's fate."""
    title = f"{manifest.pair}, version {manifest.version[:12]}"
    kept, rejected = manifest.kept, manifest.rejected
    lines = [
        f"{title} ({SAMPLE_NOTICE})" if manifest.sample else title,
        f"  read     {manifest.rows_read:>10,}",
        f"  kept     {sum(kept.values()):>10,}  {_list(kept)}",
        f"  rejected {sum(rejected.values()):>10,}  {_list(rejected)}".rstrip(),
    ]
    if cut := manifest.cut:
        lines += [
            f"  cut      {cut.rows:>10,}  of the kept rows: {describe_cut(cut)}",
            f"  pairs    {sum(manifest.sizes.values()):>10,}  {_list(manifest.sizes)}",
        ]
    for name, origin in manifest.origins.items():
        line = f"    {name}: kept {sum(origin.kept.values()):,} of {origin.read:,}"
        commonest = next(iter(origin.rejected), None)
        lines.append(f"{line}; commonest reason: {commonest}" if commonest else line)
    for name, use in (manifest.documents or {}).items():
        lines.append(f"    {name}: {describe_use(use, Pair.from_description(manifest.languages))}")
    for source in manifest.sources:
        if not source.files:
            lines.append(f"    {source.name}: has no file for this pair")
    for stretch in manifest.stretches:
        lines.append(f"  {stretch.origin}: {describe_stretch(stretch)}")
    if masked := manifest.masked:
        lines.append(f"  masked   {masked:>10,}  had a phone number, e-mail address or handle")
    if romanised := manifest.romanised:
        language = with_current_words(asdict(list(manifest.languages.values())[-1]))
        lines.append(f"  synthetic{romanised:>10,}  {describe_synthetic(language)}")
    if review := manifest.review:
        lines.append(f"  review   {review:>10,}  score low, and were kept: see report.html")
    if decisions := manifest.decisions:
        first, *rest = describe_decisions(decisions)
        lines.append(f"  decisions{sum(decisions.applied.values()):>10,}  {first}".rstrip())
        lines += [f"    {line}" for line in rest]
    return "\n".join(lines)


def describe_decisions(counts: DecisionCounts) -> list[str]:
    """Say which decisions were carried out, and then which were not."""
    lines = [_list(counts.applied)]
    if counts.overruled:
        lines.append(f"kept by a reviewer, and still rejected: {_list(counts.overruled)}")
    unused = {"a benchmark stays whole": counts.of_benchmarks, "the row is gone": counts.gone}
    for why, rows in unused.items():
        if rows:
            more = ", and more in manifest.json" if rows[_ROWS_NAMED:] else ""
            lines.append(
                f"{len(rows):,} not applied, as {why}: {', '.join(rows[:_ROWS_NAMED])}{more}"
            )
    return lines


def describe_synthetic(language: Language) -> str:
    """Say why some of the pairs that were read are synthetic."""
    if not language.romanised_from:
        return "came from an export that marks them as synthetic, so they only train"
    return (
        "had Devanagari. They are stored in Latin letters and marked synthetic, so they only train"
    )


def describe_cut(cut: CutRows) -> str:
    """Say what became of the pieces of the long rows that were cut."""
    text = f"{cut.pieces_kept:,} pieces were kept"
    if rejected := cut.pieces_rejected:
        text += f", and {sum(rejected.values()):,} rejected ({_list(rejected)})"
    return text


def describe_stretch(stretch: MisalignedStretch) -> str:
    """Say which lines are misaligned, and how."""
    shift = stretch.shift
    if shift is None:
        fault = "the sides are unrelated"
    else:
        rows = "1 row" if abs(shift) == 1 else f"{abs(shift)} rows"
        fault = f"each translation is {rows} {'below' if shift > 0 else 'above'} its English"
    fate = ""
    if stretch.mended:
        fate = f" ({stretch.mended:,} rows were mended)"
    elif not stretch.rejected:
        fate = " (kept, since a benchmark is never filtered: mend it)"
    return f"lines {stretch.first_line} to {stretch.last_line} are misaligned: {fault}{fate}"


def _list(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())
