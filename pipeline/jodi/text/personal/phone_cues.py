"""The words around a run of digits that show it to be a phone number, or something else.

A pattern named BEFORE is searched for in the text before the digits, and one named AFTER is matched
at the start of the text after them.
"""

import re

from jodi.text.letters import LETTER_BUT_VISARGA

# The edges of a word.
_START = rf"(?<!{LETTER_BUT_VISARGA})"
_END = rf"(?!{LETTER_BUT_VISARGA})"


def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# Lists of words, in English, Hinglish, Hindi and Telugu.
_CALLING = (
    r"call(?:ing)?|dial(?:led)?|(?:tele)?phone|phn?|mob(?:ile)?|cell|tel|landline|fax|sms|"
    r"whats ?app|contact|(?:help|hot) ?line|toll.?free|paytm|gpay|phonepe|fone?|sampark|"
    r"(?:टेली)?फ़?ोन|कॉल|डायल|मोबा[इई]ल|मो|दूरभाष|संपर्क|सम्पर्क|हेल्पलाइन|व्हाट्सए[ैे]?प|फ़?ैक्स|"
    r"ఫోన్|కాల్|డయల్|మొబైల్|సెల్|వాట్సాప్|సంప్రదించ[\u0c00-\u0c63]*"
)
_REACHING = r"(?:ring|text|reach|message|msg|ping) (?:me|us|him|her|them)"
_NUMBER = r"number|num|no|nombar|नंबर|नम्बर|नं|संख्या|నంబర[్ు]|నెంబర[్ు]|సంఖ్య"
_NUMBER_IN_FULL = r"number|nombar|नंबर|नम्बर|నంబర|నెంబర"
_SOMEONES = r"my|your|his|her|our|(?:me|te|humha|tumha|hama)ra|(?:us|un|aap)ka|मेरा|उसका|आपका|నా|మా"
_POINTING = r"the|this|that|their|new|old|office|home|shop|ka|is|ye|naya|का|इस|यह|नया|ఈ"
_POSTPOSITION = r"pe|par|ko|पर|पे|को|కి|కు"
_GAP = r"[\s.:ः#=,(–—-]*"

# Searched for anywhere in a pair. The `[` keeps a mask, [phone], from counting as a word.
SPEAKS_OF_CALLING = _pattern(
    rf"{_START}(?<!\[)(?:{_CALLING}|{_REACHING}){_END}|ఫోన్|[☎📞📱]"
    # "Number" alone may be any number.
    rf"|(?:^|{_START}(?:{_SOMEONES}|{_POINTING}) |['’]s )(?:{_NUMBER_IN_FULL})"
    r"(?!s| of)"
)
# As in "call me on", "my number is" and "ph:". Up to four small words may come between.
CALLING_BEFORE = _pattern(
    rf"(?:{_START}(?<!\[)(?:{_CALLING}|{_REACHING}|(?:{_SOMEONES}) (?:{_NUMBER}))|[☎📞📱]\ufe0f?)"
    rf"(?:{_GAP}(?:{_NUMBER}|me|us|him|her|on|at|to|is|the|now|account|karo|hai|करें|करो|है)){{0,4}}"
    rf"{_GAP}$"
    r"|\[phone\] ?(?:[,/]|or|and|ya|या|లేదా) ?$"  # the next of several numbers
)
# As in "... par call karo" and "... is my number".
CALLING_AFTER = _pattern(
    rf" ?(?:{_POSTPOSITION}) (?:{_CALLING}){_END}| (?:is )?(?:{_SOMEONES}) (?:{_NUMBER}){_END}"
)
# For polars: a text that has any of the three cues above also matches this. Keep it so.
NEAR_A_CALL = (
    rf"(?i)(?:^|[^a-z])(?:{_CALLING}|{_REACHING}|(?:{_SOMEONES}) (?:{_NUMBER})|{_NUMBER_IN_FULL})"
    r"|ఫోన్|[☎📞📱]"
)
NUMBER_BEFORE = _pattern(rf"{_START}(?:{_NUMBER})(?: is| hai| है)?{_GAP}$")

# Something goes to the number, so it is no list of figures.
TOWARDS_BEFORE = _pattern(r"\b(?:to|on|at) $")
TOWARDS_AFTER = _pattern(rf" ?(?:{_POSTPOSITION}){_END}")
# As in "the scores were".
LIST_BEFORE = _pattern(
    rf"{_START}(?:score[sd]|marks|figures|totals|readings|values|temperatures|lottery|"
    rf"अंक|आंकड़े|आँकड़े|మార్కులు)(?:[ :]+\w+){{0,3}}[ :]+$|\bwere $"
)

# In "500 rs 9876543210" the currency belongs to the amount before it.
PRICE_BEFORE = _pattern(
    r"(?<!\d)(?<!\d )(?<!\dk )(?<!hundred )(?<!thousand )(?<!sau )(?<!सौ )(?<!hazaar )(?<!ार )"
    rf"(?:[₹$€£¥]|{_START}(?:rs|inr|usd|रु|रू|రూ)[.:]?) ?-?$"
)
# A currency, a measure or what is counted, unless it belongs to a figure that comes next.
UNIT_AFTER = _pattern(
    r" ?(?:/-|%|[₹$€£¥]|(?:rs|inr|usd|rupees?|rupa(?:y|ye|iye)|dollars?|tyngka|crores?|lakhs?|"
    r"million|billion|k[mg]|ton(?:ne)?s|(?:kilo)?met(?:re|er)s|miles|bytes|seconds|units|votes|"
    r"voters|people|persons|inhabitants|views|doses|रु|र[ुू]प[एय]े?|करोड़|लाख|टन|लोग|लोगों|"
    rf"రూ|రూపాయలు|కోట్లు|మంది){_END})(?!\.? ?\d)"
)
# The name of another kind of number, as in "ISBN" and "order no. is".
OTHER_NUMBER_BEFORE = _pattern(
    rf"{_START}(?:isbn(?:-1[03])?|issn|pnr|utr|imei|a/c|aadhaa?r|timestamp|population(?: of \w+)?|"
    r"जनसंख्या|आबादी|జనాభా|(?:order|account|invoice|ticket|roll|serial|ref|reference|transaction|"
    r"tracking|policy|reg(?:istration|istered|ister)?|"
    r"patent|case|report|ऑर्डर|खाता|रोल|ఆర్డర్|ఖాతా)"
    rf"\.? ?(?:{_NUMBER}|id|#))(?:{_GAP}(?:{_NUMBER}|is|was|of|reached|hai)){{0,3}}{_GAP}$"
)
# Letters that touch the digits and make a code of them, as in AB1234567.
CODE_BEFORE = re.compile(r"(?:(?<![A-Z])[A-Z]{2,3}|\d[A-Za-z]{1,3}|(?i:id)=)$")
CODE_AFTER = re.compile(r"[A-Za-z]{1,3}\d")

# Weaker signs of a count, which weigh only against digits that do not look like a phone number.
COUNT_BEFORE = _pattern(
    r"\b(?:of|by|than|about|around|over|nearly|total|reached|had|has|sold|the number|"
    r"(?:rose|fell|grew|increased) (?:to|from)) $"
    r"|\b(?:number of|subscribers|users|connections)\b"
)
# A plural noun, as in "... new users".
COUNT_AFTER = _pattern(
    r" (?:(?:new|more|mobile|phone|cell) )?(?!thanks|always|perhaps|unless|anyways)"
    r"[a-z]{3,}[^\Wsu]s\b"
)
