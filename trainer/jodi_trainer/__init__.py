"""The torch trainer. It reads a corpus folder and a tokenizer folder, and writes a model folder.

To follow one training step, read these in order:

1. `training/run.py`: a whole run, from the two folders to the saved model. `__main__.py` calls it,
   and so does `jodi train`, through `jodi/models/train.py`. `sizing.py` fills in the recipe.
2. `training/loop.py`: the loop. `schedule.py` sets its learning rate, and says when it ends.
3. `data/feed.py`: where the next batch comes from. `pools.py` encodes the text, `packing.py` lays
   it out, and `batches.py` says what a batch holds.
4. `training/gradients.py`: the forward and backward pass, through `models/transformer.py` and its
   `layers.py`. A large corpus adds `data/lexicon.py` and `models/composition.py` to the embeddings.
5. `training/loss.py`: the cross-entropy that the pass lowers.
6. `training/optimiser.py`: how the gradients change the weights, with `muon.py`.

For example, a batch of about 85 short pairs is packed into a source of (32, 28) pieces, and the
decoder reads (32, 32). At a width of 128 it gives (32, 32, 128). With 800 pieces in the vocabulary,
the logits are (1024, 800).

After that, `decoding/search.py` shows how a trained model translates.

A comment such as `(sentence, position, width)` gives the shape of the tensor beside it.
The trainer imports nothing from `jodi`. File formats, tokenizers and recipes are in `jodi_formats`.
"""
