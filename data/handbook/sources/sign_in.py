"""Telling a page that asks to sign in, and answers 200, from one that is about signing in."""

import re

from bs4 import BeautifulSoup

from data.handbook.excerpts import tokens_in

SHORT = 150  # Tokens of prose, which is about 60 words.

_WORDS = re.compile(
    r"(?i)\b(sign|log)[ -]?(in|on)\b|\bsso\b|authenticat|session (has )?expired|登入|登錄|登录"
)
_DEMAND = re.compile(r"(?i)(sign|log) ?in to (see|view|access|read) this (page|site)|請先登入\s")
_PATH = re.compile(r"(?i)/(wp-)?((sign|log)[-_]?(in|on)|sso|saml2?|o?auth2?|authorize)([/.;]|$)")
_NOT_PROSE = ["head", "script", "style", "nav", "header", "footer", "aside", "a", "button", "label"]


def is_a_sign_in_page(page: BeautifulSoup, *, led_to: str) -> bool:
    """`led_to` is the path that a redirect ended at, if there was one. No one sign is enough:
    a real page may have a box for signing in, or be named after it."""
    if page.select_one("input[name=SAMLRequest]"):
        return True
    headings = " ".join(each.get_text() for each in page.select("title, h1"))
    is_short, is_named_so = _is_short(page), bool(_WORDS.search(headings))
    if is_short and _DEMAND.search(page.get_text(" ")):
        return True
    if not (is_short or is_named_so or led_to):
        return False
    # A site's header or side may have these on every page.
    controls = [
        each
        for each in page.select("input[type=password i], a, button, input[type=submit i]")
        if not each.find_parent(["nav", "header", "footer", "aside"])
    ]
    asks_for_a_password = any(str(each.get("type")).lower() == "password" for each in controls)
    offers_it = any(_WORDS.search(f"{each.get_text()} {each.get('value')}") for each in controls)
    if _PATH.search(led_to):
        return is_short or is_named_so or asks_for_a_password
    if asks_for_a_password:
        return is_short or is_named_so
    return is_short and is_named_so and (offers_it or bool(page.select_one("form input")))


def _is_short(page: BeautifulSoup) -> bool:
    tokens = 0
    for text in page.strings:
        if text.strip() and not text.find_parent(_NOT_PROSE):
            tokens += tokens_in(" ".join(text.split()))
        if tokens >= SHORT:
            return False
    return True
