# The built-in languages. A row of the same form under `languages` in params.yaml adds another.
# Common words tell two Latin-script columns apart, so words that English shares are left out.
en:
  name: English
  script: Latin
  iso3: eng
  common_words: [you, your, and, of, are, what, this, that, have, my, it, for, with, was, will,
                 not, how, where, she, we, they, can, very, there, am, did, does, from, at, "on"]
hi:
  name: Hindi
  script: Devanagari
  iso3: hin
  indic_nlp: hi
  other_names: [हिंदी, हिन्दी]
te:
  name: Telugu
  script: Telugu
  iso3: tel
  indic_nlp: te
  other_names: [తెలుగు]
kha:
  name: Khasi
  script: Latin
  iso3: kha
  letters: ïñ
  common_words: [ka, ki, u, nga, phi, ia, ïa, ha, ba, la, bad, jong, ngi, na, sha, kaba, dei, ym,
                 kane, ngam, ngan, phin, bha, leit, kumno, aiu]
hinglish:
  name: Hinglish
  script: Latin
  other_names: [hi_en, hi_ng]
  common_words: [hai, hain, hoon, hun, ho, ka, ki, ke, ko, se, mein, kya, nahi, nahin, nhi, aur,
                 mujhe, mera, meri, mere, tum, aap, kar, karo, liye, bhi, tha, thi, yeh, woh,
                 bahut, aaj, kal, raha, rahi, kaise, kahan]
