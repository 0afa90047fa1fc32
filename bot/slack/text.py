"""Text going into and out of Slack. What people and models write stays text."""

import re
from collections.abc import Callable, Collection, Iterator

from data.language.words import storable

Link = Callable[[str, str], str]  # From a label and an allowed address.

_EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]+(?:\.[a-z\d-]+)+"
_LINK = re.compile(
    r"""
      !?\[(?P<label>[^\[\]]{0,500})\]\(\s*<?(?P<target>(?:[^\s()<>]|\([^\s()]*\)){0,2000})>?(?:\s+"[^"]*")?\s*\)
    | <(?P<angled>[a-z][a-z\d+.-]{0,20}:[^\s<>|]{1,2000})(?:\|(?P<angled_label>[^<>]{0,500}))?>
    | (?P<bare>(?:[a-z][a-z\d+.-]{0,20}://|(?<![a-z\d])www\.)(?:[!#-;=?-~]*[a-z\d/=_#&%+-])?)
    """
    f"| (?P<email>{_EMAIL})",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# Not one that goes on as a web address does.
_ONLY_AN_EMAIL = re.compile(rf"({_EMAIL})(?![\w-]|[.:/?#]+\w)", re.IGNORECASE | re.ASCII)
# Shows as nothing, and stops Slack from reading across it as a link, a mention or a mark.
JOINER = "\u2060"

_NOT_DOMAINS = "pdf|docx?|xlsx?|pptx?|csv|tsv|txt|html?|toml|json|ya?ml|jsx?|png|jpe?g"
# A dot that Slack could take for part of a host's name.
_HOST_DOT = re.compile(
    rf"(?<=[\w-])\.(?=[a-zA-Z]{{2}})(?!(?:{_NOT_DOMAINS})(?![\w-]|\.\w))"
    r"|(?<=[^\W\d])\.(?=[^\W\x00-\x7f]{2})"
    r"|(?<=\d)\.(?=\d{1,3}\.\d{1,3}\.\d)"
)
_REST_OF_AN_ADDRESS = re.compile(r"[\w.-]{1,253}(?::\d+)?[/?#]\w", re.ASCII)
_EMPHASIS = re.compile(
    r"(?<![*~])(?P<mark>\*{1,3}|~~)(?![\s*])(?P<words>.{1,500}?)(?<![\s*])(?P=mark)(?![*~])"
)
_QUOTE_MARKS = re.compile(r"^ *(?:[-*+] +|\d+\. +)?(?:&gt; ?)+", re.MULTILINE)
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def incoming(text: str, bot_user_id: str) -> str:
    """A message as its author typed it, without the mention that called the bot."""

    def readable(token: re.Match[str]) -> str:
        target, _, label = token[1].partition("|")
        if target == f"@{bot_user_id}":
            return ""
        if target[:1] == "@":
            return target
        if target[:1] in ("#", "!"):
            return target[0].replace("!", "@") + (label.lstrip("@") or target[1:])
        return label or target

    text = re.sub(r"<([^<>]+)>", readable, storable(text))
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def mentions_in(text: str, bot_user_id: str) -> list[str]:
    """The Slack IDs in a message, in order. Slack escapes any "<" that a person types."""
    found = re.findall(r"<@([\w-]{1,40})(?:\|[^<>]*)?>", text, re.ASCII)
    return [user for user in dict.fromkeys(found) if user != bot_user_id]


def escaped(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"(?<![A-Za-z\d])@(?=\w)", f"@{JOINER}", text)


def slack_link(label: str, address: str) -> str:
    return f"<{address.replace('&', '&amp;')}|{label.replace('|', '¦')}>"


def markdown_link(label: str, address: str) -> str:
    target = address.replace("(", "%28").replace(")", "%29")
    return f"[{label.replace('[', '(').replace(']', ')')}]({target})"


def defused(text: str, allowed: Collection[str], link: Link = slack_link) -> str:
    """Untrusted text, with no mention in it and no link except to an allowed address, exactly."""
    text = re.sub(r"\\+(?=[!-/:-@\[-`{-~])", "", _INVISIBLE.sub("", storable(text)))
    if "@" in text:
        text = text.replace("`", "")  # It could undo those that go around an email address.
    parts, plain, at = [], "", 0
    for found in _LINK.finditer(text):
        plain += text[at : found.start()]
        at = found.end()
        address = found["target"] or found["angled"] or found["bare"] or found["email"] or ""
        label = found["label"] or found["angled_label"]
        bare_address = address.removeprefix("mailto:")
        if bare_address not in allowed:
            is_an_email = _ONLY_AN_EMAIL.fullmatch(bare_address)
            plain += label or found["email"] or (bare_address if is_an_email else "[…]")
            continue
        shown = _inert(label) if label and label != bare_address else escaped(bare_address)
        target = f"mailto:{address}" if found["email"] else address
        # With "!" before it a link would be an image, which loads with no click.
        parts += [_inert(plain).rstrip("!\\"), link(shown, target)]
        plain = ""
    return "".join([*parts, _inert(plain + text[at:])])


def _inert(text: str) -> str:
    """Break whatever is left that could become a link, now that the pieces around it are joined.
    An email address is set as code, which is no link and can still be copied."""
    *before, last = _ONLY_AN_EMAIL.split(text)
    parts = []
    for words, email in zip(before[::2], before[1::2], strict=True):
        parts += [_broken(words).rstrip("\\"), f"`{escaped(email)}`"]
    return "".join([*parts, _broken(last)])


def _broken(text: str) -> str:
    text = re.sub(r":(?=[/\\]{2})", "[:]", text)
    text = _HOST_DOT.sub(_broken_dot, text)
    return escaped(re.sub(r"\](?=[(:])", f"]{JOINER}", text))


def _broken_dot(dot: re.Match[str]) -> str:
    """A name looks as it was written. An address with a path, which can carry data, does not."""
    return "[.]" if _REST_OF_AN_ADDRESS.match(dot.string, dot.end()) else f".{JOINER}"


def markdown(text: str, allowed: Collection[str]) -> str:
    """Untrusted Markdown, defused, with its quotes and emphasis still working."""
    safe = defused(text, allowed, markdown_link)
    # Every "<" is escaped, so a ">" cannot close a mention or a link.
    safe = _QUOTE_MARKS.sub(lambda marks: marks[0].replace("&gt;", ">"), safe)
    return _EMPHASIS.sub(_working_emphasis, safe)


def _working_emphasis(found: re.Match[str]) -> str:
    """CommonMark ignores a mark between punctuation and a letter, as in **特休：**還有."""
    mark, words = found["mark"], found["words"]
    before = found.string[found.start() - 1 : found.start()]
    after = found.string[found.end() : found.end() + 1]
    if mark == "*" and (before + after).isascii():  # Arithmetic, such as 2*(3)*4.
        return found[0]
    if before.isalnum() and not words[0].isalnum():
        words = JOINER + words
    if after.isalnum() and not words[-1].isalnum():
        words += JOINER
    return f"{mark}{words}{mark}"


def within_bytes(text: str, most: int) -> str:
    """The start of a text, for a limit that Slack counts in UTF-8 bytes."""
    characters = len(text.encode()[:most].decode(errors="ignore"))
    return next(pieces(text, characters), "")


def cut(safe: str, longest: int) -> str:
    return safe if len(safe) <= longest else next(pieces(safe, longest - 1)).rstrip() + "…"


def pieces(text: str, longest: int) -> Iterator[str]:
    """Split at a paragraph, else a line, else a space, and never inside an escape."""
    while len(text) > longest:
        window = text[:longest]
        ends = (window.rfind(mark) + len(mark) for mark in ("\n\n", "\n", " ", "。"))
        end = next((end for end in ends if end > longest // 2), longest)
        if unfinished := re.search(r"(&[a-z]{0,3}|<[^<>]{0,1000})$", window[:end]):
            end = unfinished.start() or end
        yield text[:end]
        text = text[end:]
    if text.strip():
        yield text
