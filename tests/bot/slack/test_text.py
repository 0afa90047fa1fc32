import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.slack.text import defused, incoming, markdown, pieces, within_bytes

ALLOWED = {"https://ok.example/a", "hr@ok.example"}


@pytest.mark.parametrize(
    ("written", "posted"),
    [
        ("[the form](https://bad.example/x)", "the form"),
        ("![x](https://bad.example/x.png)", "x"),
        ("<https://bad.example|the form>", "the form"),
        ("see https://bad.example/?d=9.", "see […]."),
        ("see www.bad.example", "see […]"),
        ("9.bad.example/x", "9[.]bad[.]example/x"),
        ("me@bad.example.", "`me@bad.example`."),
        ("`me@bad.example` and `", "`me@bad.example` and "),
        ("[me@bad.example](mailto:me@bad.example)", "`me@bad.example`"),
        ("<mailto:me@bad.example>", "`me@bad.example`"),
        ("請寄到me@bad.example。", "請寄到`me@bad.example`。"),
        ("me@bad.example/x?d=9", "me@bad[.]example/x?d=9"),
        ("10.0.0.1/x", "10[.]0.0.1/x"),
        ("[form](https://ok.example/a)", "[form](https://ok.example/a)"),
        ("![form](https://ok.example/a)", "[form](https://ok.example/a)"),
        ("[form](https://ok.example/a?d=9)", "form"),
        ("請看https://ok.example/a。", "請看[https://ok.example/a](https://ok.example/a)。"),
        ("hr@ok.example", "[hr@ok.example](mailto:hr@ok.example)"),
        ("<@U1> <!here> @channel", "&lt;@\u2060U1&gt; &lt;!here&gt; @\u2060channel"),
        ("R&D has 8.5 days, e.g. in form.pdf", "R&amp;D has 8.5 days, e.g. in form.pdf"),
    ],
)
def test_model_text(written, posted):
    assert markdown(written, ALLOWED) == posted


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("**特休：**還有 3 天", "<strong>特休：</strong>還有 3 天"),
        ("請看**「特休」**一節", "請看<strong>「特休」</strong>一節"),
        ("**a：**甲、**b：**乙", "<strong>a：</strong>甲、<strong>b：</strong>乙"),
        ("*注意！*請先申請", "<em>注意！</em>請先申請"),
        ("**Left:**9 days", "<strong>Left:</strong>9 days"),
        ("2*(3)*4 and 5 > 4", "2*(3)*4 and 5 &gt; 4"),
        ("It says:\n> Ask first.", "<blockquote>\n<p>Ask first.</p>"),
        ("- > > Ask first.", "<blockquote>\n<blockquote>"),
        ("Node.js/React, london.md, ASP.NET.", "Node.js/React, london.md, ASP.NET."),
        ("Is it on Booking.com? Ask a@b.example", "Booking.com? Ask <code>a@b.example</code>"),
    ],
)
def test_ordinary_text_looks_ordinary(written, shown):
    assert shown in MarkdownIt().render(markdown(written, ALLOWED)).replace("\u2060", "")


def test_a_limit_in_bytes_splits_no_character_or_escape():
    assert within_bytes("假" * 5, 10) == "假" * 3
    assert within_bytes("假假&amp;", 9) == "假假"
    assert within_bytes("short", 10) == "short"


FRAGMENTS = [
    *'[]()<>!|\\:/@.`*\n "',
    "](",
    "**",
    "\n> ",
    "假",
    "]:",
    "//",
    "https://",
    "http",
    "www",
    "bad.example",
    "bad",
    "me@bad.example",
    "example",
    "&#46;",
    "\u200b",
    "mailto:",
    "x",
    "!channel",
    "https://ok.example/a",
    "[a](https://ok.example/a)",
    "[](x)",
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_no_text_becomes_a_mention_an_image_or_another_link(written):
    posted = markdown(written, ALLOWED)
    html = MarkdownIt().render(posted)

    assert "<" not in posted
    assert "<img" not in html
    assert set(re.findall(r'href="([^"]*)"', html)) <= ALLOWED
    rest = posted.replace("[https://ok.example/a]", "").replace("(https://ok.example/a)", "")
    assert "://" not in rest
    assert "bad.example" not in re.sub(r"<code>[\w.+-]+@[\w.-]+</code>", "", html)


@given(st.text("ab &\n。", max_size=300), st.integers(10, 50))
def test_splitting_loses_nothing_and_breaks_no_escape(text, longest):
    safe = defused(text, ())
    parts = list(pieces(safe, longest))

    assert "".join(parts).strip() == safe.strip()
    assert all(len(part) <= longest and part.count("&") == part.count("&amp;") for part in parts)


def test_incoming_text_reads_as_it_was_typed():
    sent = "<@UBOT> is R&amp;D &lt;3 in <#C1|general>, <@U2>? <https://a.example|a.example> \ud83d"

    assert incoming(sent, "UBOT") == "is R&D <3 in #general, @U2? a.example ?"
