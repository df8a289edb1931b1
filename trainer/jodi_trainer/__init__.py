"""The torch trainer. It reads a corpus folder and a tokenizer folder, and writes a model folder.

To follow one training step, read these in order:

1. `__main__.py`: the command line.
2. `training/run.py`: a whole run, from the two folders to the saved model.
3. `training/loop.py`: the loop. Each step calls on the four files below.
4. `data/feed.py`: where the next batch comes from.
5. `training/gradients.py`: the forward and backward pass, through `models/transformer.py`.
6. `training/loss.py`: the cross-entropy that the pass lowers.
7. `training/optimiser.py`: how the gradients change the weights.

After that, `decoding/search.py` shows how a trained model translates.

A comment such as `(sentence, position, width)` gives the shape of the tensor beside it.
The trainer imports nothing from `jodi`. File formats, tokenizers and recipes are in `jodi_formats`.
"""
