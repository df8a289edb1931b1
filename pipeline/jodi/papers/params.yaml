# What `jodi papers` runs. The sizes suit two CPU cores; with a GPU, raise `pairs` and the budgets.

# Each draws up to `pairs` distinct pairs from these sources of the workspace's corpus, and splits
# them afresh. `text` is the text that its models are scored on.
experiments:
  swetha-hi:
    paper: Swetha and Moturi
    published: BLEU 16.09 without attention, 18.05 with
    pair: en-hi
    direction: en-hi
    sources: [iitb, manythings-hi]
    pairs: 12000
    split: 80/20
  swetha-hi-random: # the same rows, split as the papers did: at random, repeats and all
    paper: Swetha and Moturi, with a random split
    pair: en-hi
    direction: en-hi
    sources: [iitb, manythings-hi]
    pairs: 12000
    split: 80/20
    random_split: true
  swetha-te:
    paper: Swetha and Moturi
    published: BLEU 18.45 without attention, 20.2 with
    pair: en-te
    direction: en-te
    sources: [opus-tatoeba-te, joshua-te, bible-te, kde4-te, pmindia-te, manythings-te]
    pairs: 10000
    split: 80/20
  nonghuloo:
    paper: Nonghuloo and Rao
    published: BLEU 6.01 to 13.93 without attention, 10.20 to 22.51 with
    pair: en-kha
    direction: en-kha
    sources: [tatoeba-kha, opus-tatoeba-kha]
    pairs: 10000
    split: 80/20
  dichpally:
    paper: Dichpally et al.
    published: token accuracy 0.90, "BLEU 0.72"
    pair: en-hi
    direction: hi-en
    sources: [iitb]
    pairs: 12500
    max_words: 15
    split: 90/10
    text: simple-no-digits
  kedar:
    paper: Kedar et al.
    published: BLEU-1 0.64 on training data, 0.45 on test
    pair: en-hinglish
    direction: hinglish-en
    pairs: 10000
    split: 90/10

# One model each. Any other setting is a recipe's.
runs:
  swetha-hi-default: {experiment: swetha-hi, recipe: default, steps: 1000}
  swetha-hi-gru: {experiment: swetha-hi, recipe: gru}
  swetha-hi-attention: {experiment: swetha-hi, recipe: gru-attention}
  swetha-hi-random: {experiment: swetha-hi-random, recipe: gru-attention}
  swetha-te-default: {experiment: swetha-te, recipe: default, steps: 1000}
  swetha-te-gru: {experiment: swetha-te, recipe: gru}
  swetha-te-attention: {experiment: swetha-te, recipe: gru-attention}
  nonghuloo-default: {experiment: nonghuloo, recipe: default}
  # Adam's rate is constant, so a 50-epoch run is the first half of a 100-epoch one.
  nonghuloo-32: {experiment: nonghuloo, recipe: lstm, batch_sentences: 32, epochs: 100, snapshot_epoch: 50}
  nonghuloo-64: {experiment: nonghuloo, recipe: lstm, batch_sentences: 64, epochs: 100, snapshot_epoch: 50}
  nonghuloo-attention-32: {experiment: nonghuloo, recipe: lstm-attention, batch_sentences: 32, epochs: 100, snapshot_epoch: 50}
  nonghuloo-attention-64: {experiment: nonghuloo, recipe: lstm-attention, batch_sentences: 64, epochs: 100, snapshot_epoch: 50}
  dichpally-default: {experiment: dichpally, recipe: default, steps: 1000}
  dichpally-attention: {experiment: dichpally, recipe: lstm2-attention}
  kedar-default: {experiment: kedar, recipe: default, steps: 1000}
  kedar-lstm: {experiment: kedar, recipe: lstm, epochs: 15}
