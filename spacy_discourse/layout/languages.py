"""Telling from its letters which bundled model a text is for."""

import re

from .characters import ARABIC, HAN, LATIN

UNKNOWN = "und"
NAMES = {"ar": "Arabic", "en": "English", "zh": "Chinese"}

# A Chinese character says about as much as three Latin letters, and Arabic omits its vowels.
_SCRIPTS = {
    "en": (re.compile(f"[{LATIN}]+"), 1.0),
    "ar": (re.compile(f"[{ARABIC}]+"), 1.3),
    "zh": (re.compile(f"[{HAN}]+"), 3.0),
    UNKNOWN: (re.compile(rf"[^\W\d_{LATIN}{ARABIC}{HAN}]+"), 1.0),
}
_NOT_ARABIC = re.compile(
    "[A-Za-z\xc0-\u05ff\u0900-\u1fff\u3040-\ufaff\uff21-\U0001efff\U00020000-\U000323af]"
)
_KANA = re.compile("[\u3041-\u30fa]+")
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")
_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f]+")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_WINDOW = 1000

_ENGLISH = frozenset(
    """the and of to is are that it for with you they be not we i a in on my was have has this but
    can will because he she his her their there what so do if or at from by as an your our me
    should would people think like very when who which were had these them more""".split()
)
# Other languages' commonest words, less those that English has too.
_OTHER_LATIN = frozenset(
    """le la les des du et est une un que qui dans pas je nous vous il elle sont ce sur avec au
    el los las es y en una por para con del se su muy pero más porque de lo al yo
    der das und ist nicht ich ein eine zu mit sie wir den dem auf für sind auch weil
    di che è non gli della sono anche perché não uma um os com em são mais eu você
    het een van niet ik zijn op dat voor och att är det som jag inte og ikke jeg på
    bir ve bu için çok değil yang dan ini itu tidak untuk saya dengan nie się że jest w z na
    și este în nu của và là không tôi ang ng mga ako sa ja ei että ya wa kwa ni""".split()
)
_PERSIAN_OR_URDU = re.compile(
    r"\b(?:است|از|را|در|برا[یي]|بود|شد|شده|[کك]ه|[کك]رد|ها[یي]|خ[یي]ل[یي]|هست|هستم|ن[یي]ست|این|اور)\b"
    r"|[ٹڈڑںےہژ\u200c]"
)
# Dialects borrow these letters too, but do not type them beside the Persian ya and kaf.
_PERSIAN_LETTER, _PERSIAN_TYPING = re.compile("[پچگ]"), re.compile("[یک]")
_ARABIC_SIGN = re.compile(r"\b(?:[وبف]?ال\w\w|ف[يی]\b|عل[ىی]\b|إ)|ة")


def detect_language(text: str) -> str:
    """A key of `NAMES`, or `UNKNOWN` for another script. No letters at all count as English."""
    return _detect(_sample(text))


def is_foreign(text: str, lang: str) -> bool:
    """Whether a text seems not to be in `lang`, by its script or else by its commonest words."""
    sample = _sample(text)
    if lang not in NAMES or not any(map(str.isalpha, sample)):
        return False
    if _detect(sample) != lang:
        return True
    return _is_not_english(sample) if lang == "en" else lang == "ar" and _is_not_arabic(sample)


def _detect(sample: str) -> str:
    if sample.isascii():
        return "en"
    if not _NOT_ARABIC.search(sample) and _SCRIPTS["ar"][0].search(sample):
        return "ar"
    amounts = {lang: _count(run, sample) * weight for lang, (run, weight) in _SCRIPTS.items()}
    lang = max(amounts, key=amounts.__getitem__)
    if lang == "en" and amounts["ar"] and _has_arabic_grammar(sample):
        return "ar"
    is_japanese = lang == "zh" and _count(_KANA, sample) > amounts["zh"] / 10
    return UNKNOWN if is_japanese else lang


def _has_arabic_grammar(sample: str) -> bool:
    """Latin terms may hold most of the letters, but bring few of English's small words."""
    arabic = sum(1 for word in sample.split() if _SCRIPTS["ar"][0].search(word))
    latin = _latin_words(sample)
    return arabic >= max(2, len(latin) / 5, 3 * sum(map(_ENGLISH.__contains__, latin)))


def _is_not_english(sample: str) -> bool:
    """Weak writers misspell long words, and still use English's short ones."""
    words = _latin_words(sample)
    english = sum(map(_ENGLISH.__contains__, words))
    others = [word for word in words if word in _OTHER_LATIN or not word.isascii()]
    if len(set(others)) >= 2 and len(others) > max(1.5 * english, len(words) / 8):
        return True
    return len(words) >= 40 and english < 0.06 * len(words)


def _is_not_arabic(sample: str) -> bool:
    sample = sample[: 2 * _WINDOW]
    clues = len(_PERSIAN_OR_URDU.findall(sample))
    if _PERSIAN_TYPING.search(sample):
        clues += 1 + len(_PERSIAN_LETTER.findall(sample))
    return clues >= 2 and clues > len(_ARABIC_SIGN.findall(sample))


def _latin_words(sample: str) -> list[str]:
    return _SCRIPTS["en"][0].findall(sample.lower())


def count_words(text: str) -> int:
    """Words as a word processor counts them: in Chinese, each character is one."""
    return sum(1 for word in _WORD.findall(text) if _LETTER_OR_DIGIT.search(word))


def _count(run: re.Pattern[str], text: str) -> int:
    return sum(map(len, run.findall(text)))


def _sample(text: str) -> str:
    """Stretches from all over the text, since a book may open in another language."""
    step = max(_WINDOW, len(text) // 20)
    return _ADDRESS.sub("", "".join(text[at : at + _WINDOW] for at in range(0, len(text), step)))
