"""The torch trainer. It reads a corpus folder and a tokenizer folder, and knows nothing of `jodi`.

Importing the package does not import torch: corpus commands share `errors` and `artifacts`.
"""
