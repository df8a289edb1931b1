"""A Transformer as a CTranslate2 model with int8 weights."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from jodi.models.translate.engines.exported import piece_names
from jodi.models.translate.engines.vocabulary_map import VocabularyMap
from jodi.text.languages import Language
from jodi_formats.artifacts import check_replaceable, replacing
from jodi_formats.errors import JodiError, needing_extra
from jodi_formats.manifests.model import ExportedModelManifest
from jodi_formats.model_folder import (
    EXPORTED_WEIGHTS,
    ORDINARY_WORDS,
    TOKENIZER,
    VOCABULARY_MAP,
    check_hash,
    hash_files,
)
from jodi_formats.seen import SEEN
from jodi_formats.tokenizer import casing
from jodi_trainer.models.checkpoint import load_checkpoint
from jodi_trainer.models.transformer import Transformer

# The share of the length reward that goes into the weights. Unlike the reward, a bias does not stop
# at the expected length, so with all of it a translation would run on.
_REWARD_IN_WEIGHTS = 0.6
_LARGEST_WEIGHT = 63
_RECORDS = (SEEN, ORDINARY_WORDS)  # of the training text, which not every model has


def export_model(model: Path, out: Path, direction: str | None = None) -> ExportedModelManifest:
    """Write one direction of a model to `out`, and return the export's manifest."""
    check_replaceable(out, ExportedModelManifest)
    checkpoint = load_checkpoint(model, direction)
    if not isinstance(checkpoint.model, Transformer):
        raise JodiError(
            f"{model} is a {checkpoint.model.kind} model. Only Jodi's own Transformer can be "
            "exported: train one with the default recipe."
        )
    spec = _specify(checkpoint.model)
    # CTranslate2's search has no length reward, so the output layer favours the pieces that spell
    # more. The end of the sentence spells nothing.
    character_bias = _REWARD_IN_WEIGHTS * checkpoint.search_options.reward
    spec.decoder.projection.bias = character_bias * checkpoint.tokenizer.target.characters
    names = piece_names(checkpoint.tokenizer)
    target = checkpoint.manifest.languages[checkpoint.direction.partition("-")[2]]
    spec.register_source_vocabulary(names)
    spec.register_target_vocabulary(names)
    spec.config.add_source_eos = True
    spec.config.layer_norm_epsilon = 1e-5  # torch's default
    spec.config.decoder_start_token = names[checkpoint.search_options.tag]
    spec.validate()
    spec.optimize()
    with replacing(out, ExportedModelManifest, optional_files=_RECORDS) as folder:
        spec.save(str(folder))
        VocabularyMap.for_target(names, Language.from_row(target)).write(folder)
        shutil.copytree(model / TOKENIZER, folder / TOKENIZER, copy_function=shutil.copyfile)
        shutil.copyfile(casing.__file__, folder / "casing.py")  # for use without Jodi
        for name in _RECORDS:
            check_hash(model, name, checkpoint.manifest)
            if (model / name).exists():
                shutil.copyfile(model / name, folder / name)
        manifest = replace(
            ExportedModelManifest(**vars(checkpoint.manifest)),
            direction=checkpoint.direction,
            directions=[checkpoint.direction],
            hashes=hash_files(folder, EXPORTED_WEIGHTS, VOCABULARY_MAP, *_RECORDS),
            character_bias=character_bias,
        )
        manifest.write(folder)
    return manifest


def _specify(model: Transformer) -> Any:
    """Describe the model to CTranslate2, with each weight in its place."""
    with needing_extra("Exporting a model", "ctranslate2"):
        from ctranslate2 import specs
    shape = model.architecture
    weights = {name.removesuffix(".weight"): w.numpy() for name, w in model.copy_weights().items()}
    # A rotary width of 0 means the whole head.
    encoder = specs.TransformerEncoderSpec(shape.encoder_layers, shape.heads, rotary_dim=0)
    decoder = specs.TransformerDecoderSpec(shape.decoder_layers, shape.heads, rotary_dim=0)

    def fill_norm(norm: Any, name: str) -> None:
        norm.gamma = weights[name]
        norm.beta = np.zeros_like(weights[name])  # our norms have no bias

    def fill(block: Any, name: str, *matrices: str) -> None:
        fill_norm(block.layer_norm, f"{name}.norm")
        linears = block.linear if hasattr(block, "linear") else (block.linear_0, block.linear_1)
        for linear, matrix in zip(linears, (*matrices, "out"), strict=True):
            _quantise(linear, weights[f"{name}.{matrix}"])

    for side, stack in (("encoder", encoder), ("decoder", decoder)):
        fill_norm(stack.layer_norm, f"{side}_norm")
        for index, layer in enumerate(stack.layer):
            fill(layer.self_attention, f"{side}_attention.{index}", "query_key_value")
            fill(layer.ffn, f"{side}_feed_forward.{index}", "up")
    for index, layer in enumerate(decoder.layer):
        fill(layer.attention, f"cross_attention.{index}", "query", "key_value")
    embeddings = model.projection
    for tied in (decoder.embeddings, decoder.projection):
        _quantise(tied, embeddings.numpy(force=True))
    every_piece = torch.arange(shape.vocab_size, device=model.device)
    _quantise(encoder.embeddings[0], model.embed_source(every_piece, embeddings).numpy(force=True))
    return specs.TransformerSpec(encoder, decoder)


def _quantise(layer: Any, matrix: Any) -> None:
    """Give a layer int8 weights that use only seven bits, with a scale for each row.

    A CPU without VNNI adds pairs of products in 16 bits, which eight-bit weights would overflow.
    """
    scale = _LARGEST_WEIGHT / np.abs(matrix).max(axis=1).clip(min=1e-12)
    layer.weight = np.rint(matrix * scale[:, None]).astype(np.int8)
    layer.weight_scale = scale.astype(np.float32)
