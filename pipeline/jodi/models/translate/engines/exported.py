"""Search with a model that was exported to CTranslate2. Nothing here imports torch."""

import time
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from sentencepiece import SentencePieceProcessor

from jodi.models.translate.engines.base import Pause
from jodi_formats.device_choice import chosen_device
from jodi_formats.errors import JodiError, needing_extra
from jodi_formats.model_folder import ModelInfo
from jodi_formats.search_options import ScoredTexts, check_beam
from jodi_formats.tokenizer.folder import MODEL_FILE, Tokenizer

_BATCH_TOKENS = 1024
_POLL_SECONDS = 0.002


def piece_names(tokenizer: Tokenizer) -> list[str]:
    """Return the pieces by id, since CTranslate2 knows a piece by its name."""
    model = SentencePieceProcessor(model_proto=(tokenizer.folder / MODEL_FILE).read_bytes())
    return list(model.id_to_piece(list(range(len(model)))))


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
                inter_threads=2,
                intra_threads=1,
            )
        except (RuntimeError, ValueError):
            raise JodiError(f"{folder} has damaged weights or config. Copy it again.") from None
        self.info = info
        self._names = piece_names(info.tokenizer)
        self._ids = {name: index for index, name in enumerate(self._names)}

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
        tokenizer, options = self.info.tokenizer, self.info.search_options
        sources = tokenizer.source.encode(texts)
        tokenizer.check_lengths(texts, (len(ids) + 1 for ids in sources))
        not_empty = [row for row, ids in enumerate(sources) if ids]
        order = sorted(not_empty, key=lambda row: len(sources[row]))
        # Its search knows no length reward. A wider and longer one finds what that would favour,
        # and is not stopped by a few short endings.
        patience = 2 if beam > 1 else 1
        if options.reward:
            beam += beam // 2
        pending: list[tuple[int, Any]] = []
        # A batch shares one limit on its length, so its sentences are equally long.
        for length, group in groupby(order, lambda row: len(sources[row])):
            rows = list(group)
            results = self._engine.translate_batch(
                [[self._names[token] for token in sources[row]] for row in rows],
                max_batch_size=_BATCH_TOKENS,
                batch_type="tokens",
                asynchronous=True,
                beam_size=beam,
                patience=patience,
                num_hypotheses=beam * patience,
                length_penalty=1,
                return_scores=True,
                max_input_length=0,
                max_decoding_length=2 * length + 11,
                suppress_sequences=[[self._names[token]] for token in tokenizer.target.banned],
            )
            pending += zip(rows, results, strict=True)
        found = [[(0.0, "")] for _ in texts]
        for row, waiting in pending:
            while pause and not waiting.done():
                pause()
                time.sleep(_POLL_SECONDS)
            found[row] = self._rank(waiting.result(), texts[row], wanted)
        return found

    def _rank(self, result: Any, source: str, wanted: int) -> ScoredTexts:
        """Score CTranslate2's hypotheses as Jodi's own search would, and return the best."""
        vocabulary, options = self.info.tokenizer.target, self.info.search_options
        scored = []
        for pieces, mean in zip(result.hypotheses, result.scores, strict=True):
            ids = [self._ids[piece] for piece in pieces]
            earned = float(vocabulary.characters[ids].sum()) * options.reward
            rewarded = mean * (len(ids) + 1) + min(earned, options.most_reward(source))
            scored.append((rewarded if options.reward else mean, ids))
        best = sorted(scored, reverse=True)[:wanted]
        return [(score, vocabulary.decode(ids)) for score, ids in best]
