"""Count the names that a model has never seen and still gets into its translation.

    python benchmarks/names.py MODEL CORPUS [--show]

A name that CORPUS trains on is left out. Between Latin scripts a name must be copied exactly.
Between two scripts, some word in the target's script must have nearly the same consonants.
The names' spellings and the sentences are model-written.
"""

import argparse
from difflib import SequenceMatcher
from pathlib import Path

import polars as pl

import jodi
from jodi_formats.simple_text import simplify
from jodi_formats.sounds import sound_key

PEOPLE = """
Venkatesan वेंकटेशन, Meenakshi मीनाक्षी, Harpreet हरप्रीत, Debashish देबाशीष, Banrilang बानरिलांग,
Sarvesh सर्वेश, Tanmay तन्मय, Kalpesh कल्पेश, Nirupama निरुपमा, Jaswinder जसविंदर, Mrinalini मृणालिनी,
Farzana फ़रज़ाना, Lalremsiami लालरेमसियामी, Chandrika चंद्रिका, Bhavesh भावेश, Suchitra सुचित्रा,
Gurmeet गुरमीत, Padmaja पद्मजा, Rukhsana रुख़साना, Thangaraj थंगराज, Ipsita इप्सिता, Devyani देवयानी,
Mahendran महेंद्रन, Shalmali शाल्मली, Nilofer नीलोफ़र, Kartikeya कार्तिकेय, Yashwanth यशवंत,
Kowalski कोवाल्स्की, Henderson हेंडरसन, Nakamura नाकामुरा, Okonkwo ओकोंक्वो, Fernandez फ़र्नांडीज़,
Lindqvist लिंडक्विस्ट, Petrovic पेट्रोविक, Brannigan ब्रैनिगन, Matilda मटिल्डा, Svetlana स्वेतलाना,
Takahashi ताकाहाशी, Mbeki म्बेकी, Dalton डाल्टन, Prescott प्रेस्कॉट, Valentina वैलेंटीना,
Kimberly किम्बर्ली, Romero रोमेरो, Sandoval सैंडोवल, Belinda बेलिंडा, Gustavo गुस्तावो,
Winslow विंसलो, Marisol मारिसोल, Drummond ड्रमंड
"""
PLACES = """
Nongpoh नोंगपोह, Karimnagar करीमनगर, Palakkad पलक्कड़, Bhilwara भीलवाड़ा, Dharmapuri धर्मपुरी,
Sambalpur संबलपुर, Mawsynram मौसिनराम, Tenkasi तेनकासी, Jagdalpur जगदलपुर, Kasaragod कासरगोड,
Baripada बारीपदा, Sindhanur सिंधनूर, Malegaon मालेगांव, Pithampur पीथमपुर, Nandyal नंदयाल,
Trondheim ट्रॉनहैम, Salamanca सलामांका, Bratislava ब्रातिस्लावा, Mombasa मोम्बासा, Pasadena पासाडेना,
Kanazawa कनाज़ावा, Tampere टैम्पेरे, Bendigo बेंडिगो, Maracaibo माराकाइबो, Palembang पालेमबांग,
Bergamo बर्गामो, Kisumu किसुमु, Dunedin डुनेडिन, Samarinda समरिंदा, Toledo टोलेडो
"""
# For each source language, sentences about a person and then sentences about a place.
SENTENCES = {
    "en": (
        ["{} is my friend.", "I spoke to {} yesterday.", "The police said that {} was not there."],
        ["My brother lives in {}.", "The meeting will be held in {} next month."],
    ),
    "hi": (
        ["{} मेरा दोस्त है।", "मैंने कल {} से बात की।", "पुलिस ने कहा कि {} वहाँ नहीं था।"],
        ["मेरा भाई {} में रहता है।", "बैठक अगले महीने {} में होगी।"],
    ),
    "hinglish": (
        ["{} mera dost hai.", "Maine kal {} se baat ki.", "Police ne kaha ki {} waha nahi tha."],
        ["Mera bhai {} me rehta hai.", "Meeting agle mahine {} mein hogi."],
    ),
}
LEAST_LIKENESS = 0.85


def came_through(name: str, translation: str, source_script: str, target_script: str) -> bool:
    words = simplify(translation, "simple").split()
    if source_script == target_script:
        return name.lower() in words
    key = sound_key(name.lower())
    is_latin = target_script == "Latin"
    in_script = (word for word in words if all(letter.isascii() == is_latin for letter in word))
    likeness = (SequenceMatcher(None, key, sound_key(word)).ratio() for word in in_script)
    return max(likeness, default=0) >= LEAST_LIKENESS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--show", action="store_true", help="print every translation")
    options = parser.parse_args()
    translator = jodi.Translator(options.model)
    source, target = translator.source, translator.target
    trained_on = pl.read_parquet(options.corpus / "train.parquet", columns=[source.code])
    known = set(simplify(" ".join(trained_on[source.code].drop_nulls()), "simple").split())

    cases = []
    for names, sentences in zip((PEOPLE, PLACES), SENTENCES[source.code], strict=True):
        for index, (latin, hindi) in enumerate(map(str.split, names.split(","))):
            typed = hindi if source.code == "hi" else latin
            if typed.lower() not in known:
                cases.append((typed, sentences[index % len(sentences)].format(typed)))
    translations = translator.translate([sentence for _, sentence in cases])
    kept = 0
    for (name, sentence), translation in zip(cases, translations, strict=True):
        is_kept = came_through(name, translation, source.script, target.script)
        kept += is_kept
        if options.show:
            print("kept" if is_kept else "LOST", sentence, translation, sep="\t")
    print(f"{kept} of {len(cases)} unseen names came through: {kept / len(cases):.0%}")


if __name__ == "__main__":
    main()
