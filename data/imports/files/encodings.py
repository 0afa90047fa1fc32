"""Asking how a table was saved, where its text cannot be read or looks wrong."""

from pathlib import Path

from data import guards
from data.imports.questions import Answer, Question, Unsettled
from data.language.words import Refusal, Text


def read_text(path: Path, encoding: str | None) -> tuple[str, str]:
    try:
        return guards.read_text(path, encoding)
    except Refusal as refusal:
        question = Question(asks=Text("How was it saved?"), typed=("encoding", "NAME"))
        raise Unsettled(refusal.text, question) from None


def garbled(text: str) -> Unsettled:
    answers = (
        Answer(label=Text("Traditional Chinese Windows"), option="encoding", value="cp950"),
        Answer(label=Text("Simplified Chinese Windows"), option="encoding", value="gb18030"),
    )
    question = Question(asks=Text("How was it saved?"), answers=answers, typed=("encoding", "NAME"))
    return Unsettled(Text('"{text}" looks garbled.', text=text), question)
