"""Whether a file's words have a space or a dot between their segments."""

from collections.abc import Sequence

VOWEL_LETTERS = "aeiouyæøœɐɑɒɔɘəǝɚɛεɜɝɞɤɨɪɯɵɶʉʊʌʏ"
_SAMPLE = 5_000  # pieces


def find_separator(texts: Sequence[str]) -> str:
    """The space or dot that parts most words into single segments, not syllables or words."""
    import regex  # here, so that reading tableaux does not wait for it

    has_two_letters = regex.compile(r"(?>\X)\X").match
    has_vowel = regex.compile(f"[{VOWEL_LETTERS}]").search
    has_consonant = regex.compile(rf"[^\P{{Ll}}{VOWEL_LETTERS}jw]").search
    words = [text for text in texts if has_two_letters(text[:12])]
    for separator in " .":
        parted = [word for word in words if separator in word]
        if not parted or 2 * len(parted) < len(words):
            continue
        pieces = separator.join(parted[:_SAMPLE]).split(separator)[:_SAMPLE]
        letters = len(regex.findall(r"[\p{Ll}\p{Lu}\p{Lo}]", "".join(pieces)))
        with_vowel = list(filter(has_vowel, pieces))
        syllables = len(list(filter(has_consonant, with_vowel)))
        if separator == " " and letters <= 2.5 * len(pieces) and 2 * syllables < len(pieces):
            return separator
        if separator == "." and 10 * syllables < len(with_vowel) < 0.8 * len(pieces):
            return separator
    return ""
