"""Telling Windows-1252 from the other code pages that an old editor or Excel may have used.

Any bytes can be read in any code page, so each reading is judged by how much it looks like words.
General detectors do badly here, where a file is English keywords with a few foreign titles.
"""

import re
import unicodedata
from itertools import islice

WESTERN = "cp1252"
NAMES = {
    WESTERN: "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1257": "Windows-1257 (Baltic)",
    "mac_roman": "Mac OS Roman",
    "cp850": "the MS-DOS code page 850",
    "cp1251": "Windows-1251 (Cyrillic)",
    "koi8_r": "KOI8-R (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp874": "Windows-874 (Thai)",
    "cp932": "Shift JIS (Japanese)",
    "gb2312": "GB 2312 (Chinese)",
    "cp950": "Big5 (Chinese)",
    "euc_kr": "EUC-KR (Korean)",
}
"""The code pages that are told apart, the likelier first."""

_WESTERN_ALPHABETS = (
    *("àâæçéèêëîïôœùûüÿ", "áàâãçéêíóôõúü", "áéíñóúü", "àçèéíìîòóùúïü"),
    *("äöüßé", "äöõü", "åäöéü", "æøåé", "áéíóúèëïöü"),
)
_ALPHABETS = {
    **dict.fromkeys((WESTERN, "mac_roman", "cp850"), _WESTERN_ALPHABETS),
    "cp1250": (
        *("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž"),
        *("áéíóöőúüű", "čćđšž", "ăâîşţ"),
    ),
    "cp1254": ("çğıöşüâ",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž"),
}
"""For each code page of the Latin script, the letters that each of its languages adds to a to z."""
_ICELANDIC = "áðéíóúýþæö"
_COMMONEST = {
    **dict.fromkeys(("cp1251", "koi8_r"), "оеаинтсрвлкмдпуяь"),
    "cp1253": "αοιετσνηυρπκμλςάέίόύ",
    "cp1255": "יוהאלרמתבשנםעדח",
    "cp1256": "اليمونرتبةعدهسح",
    "cp874": "านรอกเงมยลวดทสีั่้ิ",
    "gb2312": "的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也子水山小家房村，。",
    "cp950": "的一是不了在人有我他這個們中來上大為和國地到以說時要就出會可也子水山小家房村，。",
    "euc_kr": "이다는의에을를가은하고지기한로서사리도어자시아마집물방",
    "cp932": "".join(map(chr, range(0x3041, 0x30FD))) + "、。",
}
"""For each other code page, letters that make up much of any text in it."""

_UPPER, _LOWER, _LETTER = "A-ZÀ-ÖØ-ÞŒŠŽŸ", "a-zß-öø-ÿœšž", r"[^\W\d_¹²³¼½¾ºªµˆƒ]"
_UNLIKE_A_WORD = re.compile(
    rf"""[{_LOWER}](?![A-Z])[{_UPPER}]                 # a capital with an accent in mid-word
      | [¹²³¼¾±µ¶¬¯¨¸¤¦¥¢ƒ†‡ˆ‰˜÷©£ºª]{_LETTER}          # a sign where a letter would be
      | {_LETTER}[¹¼¾±µ¶¬¯¨¸¤¦¥¢ƒ‡ˆ‰˜÷¿¡‚„]
      | [¤¦¨¬¯¸¹±¶÷ˆ˜]{{2}} | [\u2500-\u25ff]
      | [èì][aeiouáíý] | ì{_LETTER} | õ(?![eE])\b""",
    re.VERBOSE,
)
_ALL_ACCENTS = re.compile(rf"(?<!{_LETTER})(?:(?![A-Za-z]){_LETTER}){{3}}")
"""How a word of another script begins. No Western word does."""
_RUN_WITH_HIGH_BYTES = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][\x40-\xff]{0,200}")
_MOST_RUNS = 500
_A_FOREIGN_SCRIPT = 0.9


def likeliest(data: bytes) -> str:
    """The code page in which bytes that are not UTF-8 read best."""
    lines = (line for line in data.splitlines() if not line.isascii())
    runs = islice(
        (run for line in lines for run in _RUN_WITH_HIGH_BYTES.finditer(line)), _MOST_RUNS
    )
    sample = b" ".join(run.group() for run in runs)
    return min(NAMES, key=lambda page: _oddness(sample, page))


def _oddness(sample: bytes, page: str) -> float:
    """0 for the words of one language, and 1 or more where nearly every word looks wrong."""
    text = sample.decode(page, "replace")
    words = text.split(" ")
    broken = 2 * sum("\ufffd" in word for word in words) / len(words)
    if page in _COMMONEST:
        return broken + _oddness_in_another_script(text, words, _COMMONEST[page])
    misshapen = sum(bool(_UNLIKE_A_WORD.search(word)) for word in words) / len(words)
    if _ALPHABETS[page] is _WESTERN_ALPHABETS:
        misshapen += sum(bool(_ALL_ACCENTS.search(word)) for word in words) / len(words)
    letters = {each for each in text.lower() if not each.isascii() and _is_letter(each)}
    if any(letters <= set(alphabet) for alphabet in _ALPHABETS[page]):
        # Under another code page, the accents may simply have turned into signs.
        signs = sum(not each.isascii() and not _is_letter(each) for each in text)
        is_doubtful = page != WESTERN and 2 * signs > sum(not each.isascii() for each in text) - 1
        return broken + misshapen + (0.3 if is_doubtful else 0)
    if page != WESTERN:
        return broken + misshapen + 0.6
    # Names are borrowed from many languages, so only a better reading counts against this one.
    is_known = letters <= set("".join((*_WESTERN_ALPHABETS, _ICELANDIC)))
    return broken + misshapen + (0.01 if is_known else 0.3)


def _oddness_in_another_script(text: str, words: list[str], commonest: str) -> float:
    foreign = [each for each in text.lower() if not each.isascii()]
    mixed = sum(bool(re.search(r"[A-Za-z]", word)) for word in words) / len(words)
    shouted = sum(bool(re.match(r".\w", word)) and word[1:].isupper() for word in words) / len(
        words
    )
    common = sum(each in commonest for each in foreign) / max(len(foreign), 1)
    # A few characters are a large share in a script that has thousands.
    is_large_script = unicodedata.east_asian_width(commonest[0]) == "W"
    common = min(3 * common, 1) if is_large_script else common
    return mixed + shouted / 4 + _A_FOREIGN_SCRIPT - 0.6 * common


def _is_letter(character: str) -> bool:
    return unicodedata.category(character) in ("Ll", "Lu") and character not in "µƒ"
