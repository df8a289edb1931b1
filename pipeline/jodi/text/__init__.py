"""What Jodi knows about text, whichever file or corpus it is in.

languages    the table of languages (languages.yaml), and `Pair`
letters      which characters are letters, for regular expressions
normalise    the one normaliser. `repair` says how it works, and its repairs are in `characters`,
             `indic`, `visual_order`, `detokenise` and `quotes`
damage       text that a PDF has damaged past repair
legacy_fonts text that was typed in a font such as Kruti Dev
keys         loose keys, by which two sentences count as the same
search       one search of a column for many patterns
utf8         quick work on the bytes of a column
sentences    the one sentence splitter
cells        text that a spreadsheet must not take for a formula
clauses      the clauses of a sentence, and the count of words
spelling     the spelling map, which gives each word one spelling
devanagari   Hindi words in Latin letters
numbers/     the values of the numbers in a sentence
personal/    masking phone numbers, e-mail addresses and user handles
"""
