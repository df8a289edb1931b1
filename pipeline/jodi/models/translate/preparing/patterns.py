"""Patterns for the things that a model cannot spell. A comment after a line gives its example."""

from jodi.text.letters import LETTER

_PICTURE = "\u2190-\u21ff\u2300-\u27bf\u2900-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff"
EMOJI = (
    rf"(?:[#*0-9]\ufe0f?\u20e3|[©®‼⁉™ℹ]\ufe0f|[{_PICTURE}])"  # a keycap, a sign or a picture
    rf"[{_PICTURE}\u200d\ufe0f\U000e0020-\U000e007f]*+"  # and what joins it or colours it
)

# Brackets belong to a link only in pairs, and a sentence's last mark does not belong to it.
_IN_A_LINK = r"(?:[^\s<>\"“”()\[\]।॥]|\([^\s()<>]*\)|\[[^\s\[\]<>]*\](?!\())"
_PATH = rf"{_IN_A_LINK}*(?<![.,;:!?'’*~])"
_HOST = r"(?:[A-Za-z0-9][A-Za-z0-9-]*+\.){1,5}"  # all but its last part
_PORT = r"(?::\d+)?"
# Few endings that are also words, since people leave out the space after a full stop.
_DOMAIN = (
    r"(?i:com|org|net|edu|gov|info|biz|io|ai|app|dev|xyz|ly|gl|uk|tv)"
    r"|in|co|de|fr|eu|au|ca|nz|jp|cn|ru|sg|np|pk|bd|lk"
)
LINK = (
    rf"(?i:https?://){_PATH}"  # even when it is glued to a word
    r"|(?<![A-Za-z0-9@#.+-])(?:"
    rf"(?i:s?ftp://|file://|ssh://|upi://|www\.|mailto:|tel:)(?=[\w+/]){_PATH}"
    r"|[A-Za-z0-9][\w.+-]*+@[\w-]+(?:\.[\w-]+)*"  # a@example.org
    rf"|{_HOST}[A-Za-z]{{2,12}}{_PORT}/(?=[\w@~#?]){_PATH}"  # youtu.be/aB3x
    rf"|{_HOST}(?:{_DOMAIN})\b{_PORT}(?:[/?#](?=\S){_PATH})?/?"  # example.org
    rf"|(?<![\w&])[@#](?=_|{LETTER})(?:\w|{LETTER})+"  # @user, #news
    r")"
)

FORMAT_PLACEHOLDER = (
    r"\{\{[^{}]{1,60}\}\}"  # {{ name }}
    r"|[$%#]?\{[\w.:!,<>^%\[\] -]{0,40}\}"  # {name}, {0:.2f}, ${HOME}
    r"|\$\(\w+\)|\$[A-Za-z_]\w+"  # $(NAME), $name
    r"|(?<!\d)%(?:\(\w+\)|\d+\$)?[-+0#]?\d*(?:\.\d+)?"  # printf's name, flags and width,
    r"(?:hh|ll|[hlzL])?[A-Za-z@](?![a-z]{2})"  # and its type: %1$s, %.2f, but not %age
    r"|(?<![\w%])%(?:\d\d?(?![\d.,]\d)|[A-Z_]{2,}%)|%%"  # %1, %NAME%
    r"|\[(?:phone|email|\^\w+|\d+)\]"  # Jodi's own masks, and footnotes
    r"|\\[nt]|&[lg]t;[^\s&]*+(?:&gt;)?"  # escaped line breaks and tags
    r"|(?<!\S):[a-z_][a-z_\d+-]+:"  # :smile:
)

_FILE_TYPES = "pdf|docx?|xlsx?|pptx?|txt|csv|json|xml|html?|md|py|js|png|jpe?g|gif|mp[34]|zip|exe"
_UNITS = "AM|PM|ST|ND|RD|TH|K|M|B|L|CR|MN|BN|KG|KM|[KMGT]B|[KMG]W|[KMG]?Hz|Cr|Rs|Kg|Km|Am|Pm"
_LETTERS_WITH_DIGITS = (
    rf"(?!(?:\d+(?:{_UNITS})|(?i:rs|inr|usd)\d+)(?![A-Za-z0-9]))"  # not 9PM or Rs500
    r"(?:"
    # A capital beside a digit, or two digits in a word. The gr8 and 2moro of a chat have neither.
    r"(?=[A-Za-z0-9/-]{0,40}?(?:[A-Z]\d|\d[A-Z]|[A-Z][a-z]+\d|[a-z]\d\d|\d[a-z]+\d))"
    r"(?![A-Za-z]+-\d+(?![\w/-])|\d+(?:[ap]m|st|nd|rd|th)\b)"  # not Apollo-11 or 9am-5pm
    r"|(?=[A-Z]+[-/]\d|v\d+\.\d)"  # COVID-19, v2.1
    r")"
    r"[A-Za-z0-9]++(?:[-/][A-Z0-9][A-Za-z0-9]*+|(?<=\d)\.\d++)*+"  # the code itself
)
CODE = (
    r"(?<![A-Za-z0-9\\])(?:"
    r"(?:[A-Za-z]:\\|~/|(?<!\S)/(?=\w+/))[\w./\\-]*\w"  # /etc/hosts
    rf"|[\w./-]{{0,80}}\w\.(?:{_FILE_TYPES})"  # notes.pdf
    r"|\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?"  # 192.168.1.1
    # snake_case, but not a menu's Mi_nimize, or a line break as Excel writes it.
    r"|(?![A-Z][a-z]*_[a-z]+\b)[A-Za-z][A-Za-z0-9]*+(?:(?!_x00)_[A-Za-z0-9]++)+"
    r"|[CF](?:\+\+|#)|\w{0,40}+[™®](?!\ufe0f)"  # C++, Acme™
    rf"|{_LETTERS_WITH_DIGITS}"
    r")(?![A-Za-z0-9])"
)

SOURCE_CODE = (
    r"(?P<ticks>`+)[^`]{1,500}(?P=ticks)"  # `code`
    r"|<!--.{0,2000}?-->"
    r"|<(?:[a-z]+:|[\w.]+@)[^\s<>]+>"  # <https://example.org>
    r"|<(?P<element>(?i:code|kbd|samp|script|style))\b[^<>]*>.{0,2000}?</(?P=element)>"
    r"|\\[*_`#\[\]|]"  # a Markdown mark that is escaped
)
TAG = (
    r"<(?P<slash>/)?(?P<name>[A-Za-z][\w:-]*+|\d+(?=/?>))"
    r"(?:\s++[\w:@.-]++(?:\s*=\s*(?:\"[^\"]*+\"|'[^']*+'|[^\s<>\"']++))?)*+"  # its attributes
    r"\s*+/?>"
)
MARKDOWN_LINK_END = (
    r"\](?:\((?:[^()\s]|\([^()\s]*\))*+(?: \"[^\"]*\")?\)"  # ](address "title")
    r"|\[[\w -]{0,40}\])"  # ][reference]
)

_DATE = r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4}"
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?:[ \u202f\xa0]?(?i:[ap]\.? ?m\.?))?"
_SENDER = r"[^:\n\t]{1,60}:(?: |$)"
CHAT_HEADER = (
    r"[\u200e\ufeff]?(?:"
    rf"\[(?:{_DATE},? {_TIME}|{_TIME}, (?:{_DATE}|\d\d?/\d\d?))\] "  # [1/3/24, 9:15]
    rf"(?:{_SENDER})?"
    rf"|{_DATE},? {_TIME} - (?:{_SENDER})?"  # 1/3/24, 9:15 pm - A:
    rf"|\[{_TIME}\] (?:{_SENDER}|<[^<>\s]{{1,40}}> )"  # [21:15] <A>
    r")"
)
