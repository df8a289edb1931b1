"""Search with a model that was exported to CTranslate2. Nothing here imports torch."""

import math
import os
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from sentencepiece import SentencePieceProcessor

from jodi.models.translate.engines.base import Pause
from jodi.models.translate.engines.vocabulary_map import VocabularyMap
from jodi_formats.device_choice import chosen_device
from jodi_formats.errors import JodiError, needing_extra
from jodi_formats.manifests.model import ExportedModelManifest
from jodi_formats.model_folder import ModelInfo
from jodi_formats.search_options import ScoredTexts, check_beam
from jodi_formats.tokenizer.folder import MODEL_FILE, Tokenizer

_BATCH_TOKENS = 1024  # source tokens times beams; a larger batch outgrows the processor's cache
_LENGTH_STEP = 8  # sources share a batch if their lengths round up to the same multiple of this
_SHORT_SOURCE = 16  # pieces
_REPETITION_PENALTY = 1.15  # or a bias towards length would be met by saying things twice
_NEVER_REPEATED = 3  # pieces in a row, unless the source gives a reason to
_FEWEST_WORKERS = 2  # so that one is free while the other's caller pauses
_MOST_WORKERS = 16
_QUEUED_BATCHES = 32  # enough to last while results are read; an interrupted run waits for them
_POLL_SECONDS = 0.002


class _BeamSettings(NamedTuple):
    """Arguments of CTranslate2's `translate_batch`."""

    beam_size: int
    patience: int
    num_hypotheses: int
    length_penalty: int  # with 0 a score is the log probability, and with 1 its mean
    repetition_penalty: float


def piece_names(tokenizer: Tokenizer) -> list[str]:
    """Return the pieces by id, since CTranslate2 knows a piece by its name."""
    model = SentencePieceProcessor(model_proto=(tokenizer.folder / MODEL_FILE).read_bytes())
    return list(model.id_to_piece(list(range(len(model)))))


def _count_workers() -> int:
    """Return how many batches to search at once: one for each core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(_FEWEST_WORKERS, min(cores or 1, _MOST_WORKERS))


class Exported:
    """An `Engine` for an exported model."""

    def __init__(self, folder: Path, info: ModelInfo) -> None:
        with needing_extra("An exported model", "ctranslate2"):
            import ctranslate2
        # An export is made for the CPU, so it goes to a GPU only when that is asked for.
        choice, device = chosen_device(), "cpu"
        if choice.kind == "cuda":
            choice.check_card_exists(ctranslate2.get_cuda_device_count(), "CTranslate2")
            device = "cuda"
        try:
            self._engine = ctranslate2.Translator(
                str(folder),
                device,
                device_index=choice.index or 0,
                inter_threads=_count_workers() if device == "cpu" else _FEWEST_WORKERS,
                intra_threads=1,
                max_queued_batches=_QUEUED_BATCHES,
            )
        except (RuntimeError, ValueError):
            raise JodiError(f"{folder} has damaged weights or config. Copy it again.") from None
        self.info = info
        self._names = piece_names(info.tokenizer)
        self._ids = {name: index for index, name in enumerate(self._names)}
        characters = info.tokenizer.target.characters.tolist()
        self._characters = dict(zip(self._names, characters, strict=True))
        self._vocabulary_map = VocabularyMap.read(folder)
        self._has_bias = bool(ExportedModelManifest.read(folder).character_bias)

    def search(
        self, texts: Sequence[str], beam: int, wanted: int, pause: Pause | None
    ) -> list[ScoredTexts]:
        """Return each text's best translations."""
        check_beam(beam)
        if pause is None:
            return self._search(texts, beam, wanted)
        # One sentence at a time leaves a worker free for whoever runs during a pause.
        return [found for text in texts for found in self._search([text], beam, wanted, pause)]

    def piece_scores(self, sources: Sequence[str], targets: Sequence[str]) -> list[list[float]]:
        """Return the log probability of each piece of each target, and of its end."""
        tokenizer = self.info.tokenizer
        read, written = (
            [[self._names[token] for token in ids] for ids in encoded]
            for encoded in (tokenizer.source.encode(sources), tokenizer.target.encode(targets))
        )
        results = self._engine.score_batch(
            read, written, max_batch_size=_BATCH_TOKENS, batch_type="tokens", max_input_length=0
        )
        return [result.log_probs for result in results]

    def attention(self, source: str, target: str) -> list[list[float]] | None:
        """Return nothing, since an export does not keep the attention of all its layers."""
        return None

    def token_accuracy(self, sources: Sequence[str], targets: Sequence[str]) -> dict[str, float]:
        """Return nothing, since CTranslate2 does not tell its likeliest piece at each place."""
        return {}

    def _search(
        self, texts: Sequence[str], beam: int, wanted: int, pause: Pause | None = None
    ) -> list[ScoredTexts]:
        tokenizer = self.info.tokenizer
        sources = [[self._names[token] for token in ids] for ids in tokenizer.source.encode(texts)]
        tokenizer.check_lengths(texts, (len(pieces) + 1 for pieces in sources))
        # A batch shares one limit on its length. A sentence has the same limit in any batch.
        groups: dict[tuple[int, bool], list[int]] = defaultdict(list)
        for row, pieces in enumerate(sources):
            if pieces:
                groups[_rounded_length(pieces), _may_need_repeats(pieces)].append(row)
        pending: deque[tuple[int, Any]] = deque()
        for group in sorted(groups, reverse=True):  # the workers end together, on quick batches
            rows = groups[group]
            results = self._start([sources[row] for row in rows], beam, wanted)
            pending += zip(rows, results, strict=True)

        found = [[(0.0, "")] for _ in texts]
        alone: set[int] = set()
        while pending:
            row, waiting = pending.popleft()
            while pause and not waiting.done():
                pause()
                time.sleep(_POLL_SECONDS)
            best = self._rank(waiting.result(), texts[row])[:wanted]
            # CTranslate2 offers a batch the pieces of all its sources. A sentence that took one of
            # another's is searched again alone, so that no word of a neighbour gets into it.
            written = (piece for _, pieces in best for piece in pieces)
            if row in alone or self._vocabulary_map.allows(sources[row], written):
                found[row] = [(score, self._decode(pieces)) for score, pieces in best]
            else:
                alone.add(row)
                pending.append((row, self._start([sources[row]], beam, wanted)[0]))
        return found

    def _start(self, sources: list[list[str]], beam: int, wanted: int) -> list[Any]:
        """Start to search sources of one group, and return their results to come."""
        length = _rounded_length(sources[0])
        settings = self._beam_settings(beam, wanted, length)
        bans_repeats = self._has_bias and not _may_need_repeats(sources[0])
        banned = self.info.tokenizer.target.banned
        return self._engine.translate_batch(
            sources,
            max_batch_size=_BATCH_TOKENS // settings.beam_size,
            batch_type="tokens",
            asynchronous=True,
            return_scores=True,
            use_vmap=True,
            max_input_length=0,
            max_decoding_length=2 * length + 11,
            no_repeat_ngram_size=_NEVER_REPEATED if bans_repeats else 0,
            suppress_sequences=[[self._names[token]] for token in banned],
            **settings._asdict(),
        )

    def _beam_settings(self, beam: int, wanted: int, length: int) -> _BeamSettings:
        patience = 2 if beam > 1 else 1  # at most this many hypotheses may end for each in the beam
        if self._has_bias:
            # More endings to rank by the reward help a short sentence most, and cost it least.
            endings = max(wanted, beam + 1) if length <= _SHORT_SOURCE else wanted
            endings = min(endings, beam * patience)
            # With a length penalty, CTranslate2 gives up once enough hypotheses have ended, even if
            # the best is in mid-sentence. With none, it waits for the best too.
            return _BeamSettings(
                beam, patience, endings, length_penalty=0, repetition_penalty=_REPETITION_PENALTY
            )
        # These weights stop short. A wider and longer search finds what a reward would favour.
        if self.info.search_options.reward:
            beam += beam // 2
        return _BeamSettings(
            beam, patience, beam * patience, length_penalty=1, repetition_penalty=1
        )

    def _rank(self, result: Any, source: str) -> list[tuple[float, list[str]]]:
        """Score CTranslate2's hypotheses as Jodi's own search would, and put the best first."""
        options = self.info.search_options
        scored = []
        for pieces, score in zip(result.hypotheses, result.scores, strict=True):
            if options.reward:
                total = score if self._has_bias else score * (len(pieces) + 1)
                earned = sum(map(self._characters.__getitem__, pieces)) * options.reward
                score = total + min(earned, options.most_reward(source))
            scored.append((score, pieces))
        return sorted(scored, reverse=True)

    def _decode(self, pieces: list[str]) -> str:
        return self.info.tokenizer.target.decode([self._ids[piece] for piece in pieces])


def _rounded_length(source: list[str]) -> int:
    return math.ceil(len(source) / _LENGTH_STEP) * _LENGTH_STEP


def _may_need_repeats(source: list[str]) -> bool:
    """Tell whether a source has a long number, or says two pieces in a row twice."""
    bigrams = list(pairwise(source))
    has_number = any((first + second).isdigit() for first, second in bigrams)
    return has_number or len(set(bigrams)) < len(bigrams)
