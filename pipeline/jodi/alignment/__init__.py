"""Judge whether two sides translate each other, without a pretrained model.

`score` judges single pairs by their words. `slips` finds whole stretches of a file that are off.
"""
