# The versions of Jodi's behaviour. A stage of dvc.yaml lists those that shape its output, and it
# runs again when one of them changes. No stage depends on a source file.
#
# In a workspace, leave this file alone: `jodi init . --upgrade` keeps it in step with Jodi.
# In Jodi's own repository, raise a number when your change gives a stage another output.

plan: 1 # also covers the table of built-in languages
download: 1
local: 2
corpus: 4
romanise: 2
back_translate: 1
mix: 2 # joining corpora, which romanise and back_translate do too
tokenizer: 1
train: 4
evaluate: 1

# These two are no stages, but work that several stages share.
reading: 3 # files to normalised and masked rows
translating: 4 # a sentence to its translation

papers_draw: 1
papers_train: 1
papers_score: 1
papers_table: 1
