# The rest of each row of languages.yaml. A value's first word is the one that Jodi writes. `_` stands
# for a space, and `*` for any ending. Nuktas, accents and the two nasal signs are ignored.
en:
  number_words: {
    0: zero, 0.5: and_a_half half_a, 1: one, 2: two, 3: three, 4: four, 5: five, 6: six, 7: seven,
    8: eight, 9: nine, 10: ten, 11: eleven, 12: twelve, 13: thirteen, 14: fourteen, 15: fifteen,
    16: sixteen, 17: seventeen, 18: eighteen, 19: nineteen, 20: twenty, 30: thirty, 40: forty,
    50: fifty, 60: sixty, 70: seventy, 80: eighty, 90: ninety,
  }
  number_hints: {
    0: nil no, 0.25: quarter*, 0.5: half, 1: first one a an once single january jan,
    2: second both twice double couple pair february feb, 3: third* thrice triple march mar,
    4: fourth* april apr, 5: fifth* may, 6: sixth* june jun, 7: seventh july jul,
    8: eighth* august aug, 9: ninth september sept sep, 10: tenth* october oct,
    11: eleventh november nov, 12: twelfth noon midnight december dec, 13: thirteenth,
    14: fourteenth fortnight, 15: fifteenth fortnight, 16: sixteenth, 17: seventeenth,
    18: eighteenth, 19: nineteenth, 20: twentieth twenties,
    30: thirtieth thirties half_an_hour half_hour, 40: forties, 50: fifties half, 60: sixties,
    70: seventies, 80: eighties, 90: nineties, 100: century centenary,
  }
  number_offsets: {-0.25: quarter_to, 0.25: quarter_past, 0.5: half_past}
  scales: {
    10: decade decades, 12: dozen, 100: hundred, 1000: thousand, 100000: lakh lakhs lac lacs,
    1000000: million millions mn, 10000000: crore crores cr, 1000000000: billion billions bn,
    1000000000000: trillion,
  }
  units: {
    ₹: rupee* rs inr, $: dollar* usd, €: euro euros eur, £: pound* gbp, ¥: yen yuan,
    '%': percent* per_cent, '-': minus below negative, ':': past to,
  }
hi:
  also_reads: [en] # people say numbers, months and units in English too
  number_words: {
    0: शून्य, 1: एक, 1.5: डेढ़, 2: दो, 2.5: ढाई अढ़ाई, 3: तीन, 4: चार, 5: पाँच, 6: छह छः छ छै छे,
    7: सात, 8: आठ, 9: नौ, 10: दस, 11: ग्यारह, 12: बारह, 13: तेरह, 14: चौदह, 15: पंद्रह पन्द्रह,
    16: सोलह, 17: सत्रह सत्तरह सतरह, 18: अठारह अट्ठारह, 19: उन्नीस, 20: बीस, 21: इक्कीस,
    22: बाईस बाइस, 23: तेईस तेइस, 24: चौबीस, 25: पच्चीस पचीस, 26: छब्बीस, 27: सत्ताईस सत्ताइस,
    28: अट्ठाईस अट्ठाइस अठाईस, 29: उनतीस उन्तीस, 30: तीस, 31: इकतीस इकत्तीस, 32: बत्तीस,
    33: तैंतीस, 34: चौंतीस, 35: पैंतीस, 36: छत्तीस, 37: सैंतीस, 38: अड़तीस, 39: उनतालीस उन्तालीस,
    40: चालीस, 41: इकतालीस, 42: बयालीस, 43: तैंतालीस, 44: चौवालीस चवालीस, 45: पैंतालीस,
    46: छियालीस, 47: सैंतालीस, 48: अड़तालीस, 49: उनचास, 50: पचास, 51: इक्यावन, 52: बावन,
    53: तिरपन तिरेपन, 54: चौवन, 55: पचपन, 56: छप्पन, 57: सत्तावन, 58: अट्ठावन अठावन, 59: उनसठ,
    60: साठ, 61: इकसठ, 62: बासठ, 63: तिरसठ तिरेसठ, 64: चौंसठ चौसठ, 65: पैंसठ, 66: छियासठ,
    67: सड़सठ सरसठ, 68: अड़सठ, 69: उनहत्तर, 70: सत्तर, 71: इकहत्तर, 72: बहत्तर, 73: तिहत्तर,
    74: चौहत्तर, 75: पचहत्तर, 76: छिहत्तर, 77: सतहत्तर, 78: अठहत्तर, 79: उन्यासी उनासी, 80: अस्सी,
    81: इक्यासी, 82: बयासी, 83: तिरासी, 84: चौरासी, 85: पचासी, 86: छियासी, 87: सत्तासी,
    88: अट्ठासी अठासी, 89: नवासी, 90: नब्बे, 91: इक्यानवे इक्यानबे, 92: बानवे बानबे,
    93: तिरानवे तिरानबे, 94: चौरानवे चौरानबे, 95: पचानवे पंचानवे पंचानबे, 96: छियानवे छियानबे,
    97: सत्तानवे सत्तानबे, 98: अट्ठानवे अट्ठानबे, 99: निन्यानवे निन्यानबे,
  }
  number_hints: {
    0.25: चौथाई पाव, 0.5: आधा आधे आधी, 1: एक पहल* प्रथम जनवरी,
    2: दो दोनों दूसर* द्वितीय दुगु* दोगु* दुगन* फ़रवरी, 3: तीनों तीसर* तृतीय तिगु* तिहाई मार्च,
    4: चारों चौथ* चतुर्थ चौगु* अप्रैल, 5: पाँचों पाँचव* मई, 6: छहों छठ* जून, 7: सातों सातव* जुलाई,
    8: आठों आठव* अगस्त, 9: नौव* नवीं नौंव* सितंबर सितम्बर, 10: दसों दसव* अक्टूबर अक्तूबर,
    11: ग्यारहव* नवंबर नवम्बर, 12: बारहव* दोपहर आधी_रात दिसंबर दिसम्बर, 13: तेरहव*, 14: चौदहव*,
    15: पंद्रहव* पखवाड़*, 16: सोलहव*, 17: सत्रहव*, 18: अठारहव*, 19: उन्नीसव*, 20: बीसव*,
    21: इक्कीसव*, 24: चौबीसों, 30: आधे_घंटे आधा_घंटा, 50: आधा आधे आधी, 100: शत* सदी,
  }
  number_offsets: {-0.25: पौने पौन पौना, 0.25: सवा, 0.5: साढ़े}
  scales: {
    10: दशक दशकों, 12: दर्जन, 100: सौ, 1000: हज़ार हज़ारों, 100000: लाख लाखों,
    1000000: मिलियन मिलीयन, 10000000: करोड़ करोड़ों, 1000000000: अरब बिलियन बिलीयन,
    100000000000: खरब, 1000000000000: ट्रिलियन,
  }
  units: {
    ₹: रुप* रूपय* रूपए रु रू, $: डॉलर* डालर*, €: यूरो, £: पाउंड पाउण्ड पौंड, ¥: येन युआन,
    '%': प्रतिशत फ़ीसद* परसेंट, '-': माइनस ऋण नीचे, ':': बज*,
  }
te:
  also_reads: [en]
  number_words: {
    0: సున్నా, 1: ఒకటి, 1.5: ఒకటిన్నర, 2: రెండు ఇద్దరు, 2.5: రెండున్నర, 3: మూడు ముగ్గురు,
    3.5: మూడున్నర, 4: నాలుగు నలుగురు, 4.5: నాలుగున్నర, 5: ఐదు అయిదు, 5.5: ఐదున్నర, 6: ఆరు,
    6.5: ఆరున్నర, 7: ఏడు, 7.5: ఏడున్నర, 8: ఎనిమిది, 8.5: ఎనిమిదిన్నర, 9: తొమ్మిది,
    9.5: తొమ్మిదిన్నర, 10: పది, 10.5: పదిన్నర, 11: పదకొండు, 11.5: పదకొండున్నర, 12: పన్నెండు,
    12.5: పన్నెండున్నర, 13: పదమూడు, 14: పద్నాలుగు పధ్నాలుగు, 15: పదిహేను, 16: పదహారు, 17: పదిహేడు,
    18: పద్దెనిమిది, 19: పందొమ్మిది పంతొమ్మిది, 20: ఇరవై, 25: పాతిక, 30: ముప్పై ముప్ఫై,
    40: నలభై నలబై, 50: యాభై యాబై, 60: అరవై, 70: డెబ్బై డెబ్భై, 80: ఎనభై, 90: తొంభై,
  }
  number_hints: {
    0.25: పావు, 0.5: సగం అర, 1: ఒక* ఓ మొద* తొలి ప్రథమ జనవరి*,
    2: రెండ* ఇద్దర* ఇరు ద్వితీయ రెట్టింపు ఫిబ్రవరి*, 3: మూడ* ముగ్గుర* తృతీయ మార్చి* మార్చ్*,
    4: నాలుగ* నాల్గ* నలుగుర* ఏప్రిల్*, 5: ఐద* అయిద* మే మేలో మేన,
    6: ఆరవ ఆరో ఆరుగుర* ఆరేళ్* ఆరింట* జూన్*, 7: ఏడు ఏడవ ఏడో ఏడుగుర* ఏడేళ్* జూలై* జులై*,
    8: ఎనిమిద* ఆగస్ట* ఆగష్ట*, 9: తొమ్మిద* సెప్టెంబర*, 10: పదవ పదో పదేళ్* పదిమంది* అక్టోబర*,
    11: పదకొండ* నవంబర*, 12: పన్నెండ* డిసెంబర*, 13: పదమూడ*, 14: పద్నాలుగ*, 15: పదిహేన*, 16: పదహార*,
    17: పదిహేడ*, 18: పద్దెనిమిద*, 19: పందొమ్మిద* పంతొమ్మిద*, 20: ఇరవ*, 30: అరగంట*, 50: సగం,
  }
  scales: {
    10: దశాబ్ద*, 12: డజన*, 100: వందల వంద వందలు నూట నూరు,
    1000: వేల వేలు వెయ్యి వేయి వేలకు వేలమంది*, 100000: లక్షల లక్ష లక్షల* లక్షా,
    1000000: మిలియన్ల మిలియన*, 10000000: కోట్ల కోటి* కోట్ల*, 1000000000: బిలియన్ల బిలియన*,
    1000000000000: ట్రిలియన్ల ట్రిలియన*,
  }
  units: {
    ₹: రూపాయ* రూ, $: డాలర*, €: యూరో*, £: పౌండ*, ¥: యెన్*, '%': శాత*, '-': మైనస్, ':': గంటలకు గంటలకి,
  }
kha:
  also_reads: [en]
  number_words: {
    1: wei, 2: ar, 3: lai, 4: saw, 5: san, 6: hynriew, 7: hynñiew, 8: phra, 9: khyndai,
    10: shiphew, 11: khatwei, 12: khatar, 13: khatlai, 14: khatsaw, 15: khatsan, 16: khathynriew,
    17: khathynñiew, 18: khatphra, 19: khatkhyndai, 20: arphew, 30: laiphew, 40: sawphew,
    50: sanphew, 60: hynriewphew, 70: hynñiewphew, 80: phraphew, 90: khyndaiphew, 100: shispah,
    200: arspah, 300: laispah, 400: sawspah, 500: sanspah, 1000: shihajar,
  }
  number_hints: {
    0.5: shiteng, 1: shi* kawei uwei iwei wei nyngkong banyngkong kyllalyngkot,
    2: arngut artylli arsien baar rymphang, 3: laingut laitylli laisien balai lber,
    4: saw sawngut ïaïong, 5: san sanngut jymmang, 6: jylliew, 7: naitung, 8: nailar, 9: nailur,
    10: risaw, 11: naiwieng, 12: nohprah,
  }
  scales: {
    100: spah, 1000: hajar, 100000: lak lakh, 1000000: million, 10000000: klur crore,
    1000000000: billion,
  }
  units: {₹: tyngka, $: dollar, '%': percent}
hinglish:
  also_reads: [en]
  number_words: {
    1: ek, 1.5: dedh derh, 2: do, 2.5: dhai dhaai, 3: teen, 4: char chaar, 5: paanch panch paach,
    6: chhe cheh chhah chah che, 7: saat, 8: aath, 9: nau, 10: das dus, 11: gyarah gyaarah gyara,
    12: barah baarah bara, 13: terah, 14: chaudah chauda chodah, 15: pandrah pandra,
    16: solah sola, 17: satrah satra, 18: atharah athara, 19: unnis unees, 20: bees bis,
    21: ikkis, 22: bais baees, 23: teis, 24: chaubis chaubees, 25: pachis pachees pacchis,
    30: tees, 35: paintis paintees, 40: chalis chaalis chalees, 45: paintalis paintalees,
    50: pachas pachaas, 55: pachpan, 60: saath, 70: sattar, 75: pachattar, 80: assi, 90: nabbe,
  }
  number_hints: {
    0.5: aadha aadhe aadhi adha adhe, 1: ek pehl* pahl*, 2: do dono dusr* doosr* 2,
    3: teen teeno teesr* tisr*, 4: charo chauth* 4, 6: chah che, 7: saath sat, 8: ath,
    12: bara dopahar, 13: tera, 30: aadhe_ghante aadha_ghanta adhe_ghante, 60: saath,
  }
  number_offsets: {-0.25: paune pone, 0.25: sawa sava, 0.5: saadhe sadhe saade sade}
  scales: {
    100: sau, 1000: hazaar hazar hajar hajaar, 100000: lakh laakh, 10000000: crore karod karor,
    1000000000: arab,
  }
  units: {₹: rupay* rupaiy* rupy*, '%': pratishat fisadi feesadi, ':': baj* bje}
