"""What a corpus kept and rejected, for the terminal."""

from jodi.corpus.report.reasons import describe_stretch
from jodi_formats.manifests.corpus import CorpusManifest

SAMPLE_NOTICE = "model-written sample, unchecked by speakers: its scores say nothing of quality"


def summarise(manifest: CorpusManifest) -> str:
    title = f"{manifest.pair}, version {manifest.version[:12]}"
    kept, rejected = manifest.kept, manifest.rejected
    lines = [
        f"{title} ({SAMPLE_NOTICE})" if manifest.sample else title,
        f"  read     {manifest.rows_read:>10,}",
        f"  kept     {sum(kept.values()):>10,}  {_list(kept)}",
        f"  rejected {sum(rejected.values()):>10,}  {_list(rejected)}".rstrip(),
    ]
    for origin, counts in manifest.origins.items():
        line = f"    {origin}: kept {sum(counts.kept.values()):,} of {counts.read:,}"
        mostly = next(iter(counts.rejected), None)
        lines.append(f"{line}; commonest reason: {mostly}" if mostly else line)
    lines += [f"    {s.name}: has no file for this pair" for s in manifest.sources if not s.files]
    lines += [f"  {s.origin}: {describe_stretch(s)}" for s in manifest.stretches]
    if masked := manifest.masked:
        lines.append(f"  masked   {masked:>10,}  had a phone number, e-mail address or handle")
    if review := manifest.review:
        lines.append(f"  review   {review:>10,}  score low, and were kept: see report.html")
    return "\n".join(lines)


def _list(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())
