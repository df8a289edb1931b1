"""From a table to sentence pairs: find its header, its two columns of sentences, and their sides.

sections        the way in, `read_pairs`. It cuts a table wherever a header stands
roles           what each cell of a section's rows holds; it turns rows into pairs
choice          which two columns hold the sentences
language_codes  columns that give each row's languages
headings        what a heading says, and which row is the header
sides           which language a column is in, by its text
refusals        faults of a whole file
prefixes        numbers, bullets and labels that people type before a sentence
"""

from jodi.reading.columns.choice import Columns

__all__ = ["Columns"]
