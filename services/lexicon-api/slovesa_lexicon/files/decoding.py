"""A file's bytes as text, in whichever encoding it was saved."""

import codecs
import gzip
import io
import re
import zlib
from itertools import islice

from slovesa_lexicon.morphology import is_listed

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 2_000

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark begins the same
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_GZIP_MARK = b"\x1f\x8b"
_USUAL_CODE_PAGE = "windows-1251"
_OTHER_CODE_PAGES = ("koi8-r", "cp866", "iso-8859-5", "mac-cyrillic")
_SAMPLE_WORDS = 5_000
_TOKEN = re.compile(r"[^\x00-\x7f]{2,}")
_SAMPLE_BYTES = 64 * 1024
_CYRILLIC_IN_UTF8 = re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){3}")
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_COMMONEST_LETTERS = re.compile("[оеаинтсрк]", re.IGNORECASE)
_LEAST_EVIDENCE = 8


class Unreadable(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def decode(content: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if content.startswith(_GZIP_MARK):
        content = _unzip(content)
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(_LINE_END.split(content[: error.start].decode(encoding, "replace")))
        raise Unreadable(line, f"these bytes are not {encoding.upper()}; save the file as UTF-8") from None
    if control := _CONTROL.search(text):
        line = len(_LINE_END.split(text[: control.start()]))
        raise Unreadable(line, f"U+{ord(control[0]):04X} is not text; save the file as plain text or CSV")
    # Files that were joined have a mark in the middle, and DOS ends a file with Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a"), encoding.upper()


def split_lines(text: str) -> list[str]:
    lines = _LINE_END.split(text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES and lines[-1]:
        raise Unreadable(MAX_LINES + 1, f"a file may have {MAX_LINES:,} lines at most")
    for number, each in enumerate(lines, 1):
        if len(each) > MAX_LINE_LENGTH:
            raise Unreadable(
                number, f"it is longer than {MAX_LINE_LENGTH:,} characters; put a word on each line"
            )
    return lines


def _unzip(content: bytes) -> bytes:
    try:
        plain = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Unreadable(1, "the gzip archive is damaged or cut short") from None
    if len(plain) > MAX_FILE_BYTES:
        raise Unreadable(1, f"unpacked, it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return plain


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    sample = content[:_SAMPLE_BYTES]
    # In UTF-16, one byte of each Russian letter is 4, and one byte of each digit or line end is 0.
    for encoding, high_bytes in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if 4 in high_bytes and high_bytes.count(4) + high_bytes.count(0) > 0.9 * len(high_bytes):
            return encoding
    # A damaged UTF-8 file must be refused, not read as Windows-1251, which takes nearly any bytes.
    if _CYRILLIC_IN_UTF8.search(content) or content.decode(errors="ignore").encode() == content:
        return "utf-8"
    return _code_page(content)


def _code_page(content: bytes) -> str:
    """The one that gives the most real words. Letter statistics fail on short lists, and on Mac's ё and я."""
    tokens = (found[0].encode("latin-1") for found in _TOKEN.finditer(content.decode("latin-1")))
    sample = list(islice(tokens, _SAMPLE_WORDS))

    def evidence(encoding: str) -> tuple[int, int]:
        """How many are real words and, to break a tie, how many share one case: ёлка, not Юлка."""
        words = [token.decode(encoding, "replace") for token in sample]
        in_one_case = max(sum(map(test, words)) for test in (str.islower, str.istitle, str.isupper))
        return sum(is_listed(word.lower()) for word in words), in_one_case

    counts = {encoding: evidence(encoding) for encoding in (_USUAL_CODE_PAGE, *_OTHER_CODE_PAGES)}
    best = max(counts, key=counts.__getitem__)
    if 2 * counts[best][0] > len(sample):
        return best
    _refuse_other_code_pages(b" ".join(sample))
    return _USUAL_CODE_PAGE


def _refuse_other_code_pages(sample: bytes) -> None:
    """For a list of rare words. Read as Windows-1251, another code page gives the wrong Russian letters."""

    def likeness(encoding: str) -> int:
        return len(_COMMONEST_LETTERS.findall(sample.decode(encoding, "replace")))

    best = max(_OTHER_CODE_PAGES, key=likeness)
    if likeness(best) > 1.3 * likeness(_USUAL_CODE_PAGE) + _LEAST_EVIDENCE:
        raise Unreadable(1, f"the text seems to be in {best.upper()}; save the file as UTF-8")
