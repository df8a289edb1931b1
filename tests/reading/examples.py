"""Sentences, and ways to save them, that several tests of reading share."""

import csv
import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from jodi.corpus.from_files import build_from_files
from support import (
    Built,
    lines,
    read,
    sample_pairs,
)

PAIRS = [
    ("How are you, my friend?", "Tum kaise ho, mere dost?"),
    ('"Wait," he said.', '"Ruko," usne kaha.'),
    ("None", "Koi nahi"),
    ("It costs Rs. 2,50,000; that is a lot.", "Yeh Rs. 2,50,000 ka hai; bahut hai."),
    ("What is your name?", "Tumhara naam kya hai?"),
]

PLAIN = [pair for pair in sample_pairs("en-hinglish") if not set(",;:-") & set("".join(pair))][:30]


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def tmx(pairs, first="en-US", second="hi-Latn-IN"):
    sides = "".join(f'<tuv xml:lang="{code}"><seg>{{}}</seg></tuv>' for code in (first, second))
    body = lines([map(escape, pair) for pair in pairs], f"<tu>{sides}</tu>\n")
    prologue = '<?xml version="1.0"?>\n<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n'
    return f"{prologue}<tmx><body>\n{body}</body></tmx>"


def packed(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


WORDS = [("Mango", "Aam"), ("Potato", "Aloo"), ("Onion", "Pyaaz")]

HINGLISH = [
    ("I lost my bag.", "Mera bag kho gaya."),
    ("Wait: the bus is here, my friend.", "Ruko: bus aa gayi hai, dost."),
    ("What is your name?", "Tumhara naam kya hai?"),
]

HINDI = [("Come here.", "यहाँ आओ।"), ("Yes, I am well.", "हाँ, मैं ठीक हूँ।"), ("Go.", "जाओ।")]


def sound(files, pair="en-hinglish", columns=None):
    """The pairs that reading finds no fault with."""
    rows = read(files, pair, columns)
    return [(en.strip(), other.strip()) for _, en, other, reason in rows if not reason]


def reasons(files, pair="en-hinglish"):
    return {line: reason for line, *_, reason in read(files, pair) if reason}


def built(*inputs, pair="en-hi", **options):
    build_from_files(list(map(Path, inputs)), pair, Path("out"), **options)
    return Built.read(Path("out"))
