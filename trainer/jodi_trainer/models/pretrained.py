"""A pretrained model from transformers, as a model that the loop and the search can run."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from jodi_formats.errors import JodiError
from jodi_formats.hub import Base, import_transformers
from jodi_trainer.models.base import Model


@dataclass(frozen=True)
class PretrainedArchitecture:
    config: dict[str, Any]
    tied: bool  # whether the projection is the embedding


@dataclass
class PretrainedState:
    encoded: Tensor  # these have a row for each hypothesis
    mask: Tensor
    cache: Any = None

    def keep_sentences(self, sentences: Tensor) -> None:
        pass

    def keep_hypotheses(self, rows: Tensor) -> None:
        self.encoded, self.mask = self.encoded[rows], self.mask[rows]
        self.cache.reorder_cache(rows)


class Pretrained(Model):
    """Embeddings are frozen: they are much of the weights, and a small corpus reaches few rows."""

    kind = "pretrained"

    def __init__(self, architecture: PretrainedArchitecture, loaded: Any = None) -> None:
        super().__init__()
        self.architecture = architecture
        if loaded is None:
            transformers = import_transformers()
            config = transformers.AutoConfig.for_model(**architecture.config)
            loaded = transformers.AutoModelForSeq2SeqLM.from_config(config, dtype=torch.float32)
        self.inner = loaded
        loaded.set_attn_implementation("eager")  # on a CPU, fused bf16 attention is far slower
        projection = loaded.lm_head.weight
        if loaded.config.model_type == "marian":  # its bias becomes one more column
            projection = torch.cat([projection, loaded.final_logits_bias.T], 1)
            loaded.final_logits_bias = torch.zeros(())
        self.output = projection if architecture.tied else nn.Parameter(projection.detach().clone())
        loaded.lm_head = nn.Identity()  # the loss projects only what is not padding
        self.output.requires_grad_(False)
        loaded.get_input_embeddings().requires_grad_(False)

    @classmethod
    def from_base(cls, base: Base) -> "Pretrained":
        loaded = base.load_model()
        config = {k: v for k, v in loaded.config.to_dict().items() if k != "_name_or_path"}
        tied = loaded.lm_head.weight is loaded.get_input_embeddings().weight
        return cls(
            PretrainedArchitecture(config, tied and config["model_type"] != "marian"), loaded
        )

    @property
    def projection(self) -> Tensor:
        return self.output

    def set_dropout(self, rate: float) -> None:
        for module in self.inner.modules():
            if isinstance(module, nn.Dropout):
                module.p = rate
            elif isinstance(getattr(module, "dropout", None), float):
                module.dropout = rate

    def _check_length(self, tokens: Tensor) -> None:
        most = getattr(self.inner.config, "max_position_embeddings", None)
        if most and tokens.shape[1] >= most:
            raise JodiError(f"The base takes sentences of under {most} pieces. Lower max_words.")

    def encode(self, source: Tensor) -> PretrainedState:
        self._check_length(source)
        mask = source != self.inner.config.pad_token_id
        return PretrainedState(self.inner.get_encoder()(source, attention_mask=mask)[0], mask)

    def _decode(self, previous: Tensor, state: PretrainedState, **options: Any) -> Any:
        self._check_length(previous)
        config, inputs = self.inner.config, previous
        if config.model_type == "m2m_100" and state.cache is None:  # this comes before the tag
            inputs = functional.pad(previous, (1, 0), value=config.decoder_start_token_id)
        found = self.inner(
            encoder_outputs=(state.encoded,),
            attention_mask=state.mask,
            decoder_input_ids=inputs,
            cache=state.cache,
            **options,
        )
        state.cache, output = found.cache, found.logits[:, -previous.shape[1] :]
        return functional.pad(output, (0, self.output.shape[1] - output.shape[2]), value=1), found

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        return self._decode(previous, self.encode(source), use_cache=False)[0]

    def advance(self, tokens: Tensor, state: PretrainedState) -> Tensor:
        return self._decode(tokens[:, None], state, use_cache=True)[0][:, 0]

    def attention(self, source: Tensor, previous: Tensor) -> Tensor:
        found = self._decode(previous, self.encode(source), output_attentions=True)[1]
        return torch.stack(found.cross_attentions).mean((0, 2))[:, -previous.shape[1] :]
