"""How the bot is being used, with nobody named."""

import json
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from data.home.records import Records
from data.language.terms import normal
from data.language.words import HAN, Text
from data.support import cases
from data.support.anonymity import ADDRESS_OR_NUMBER

MOST_SEARCHES = 15


@dataclass(frozen=True, kw_only=True)
class Report:
    days: int
    questions: int
    answered: int
    helpful: int
    unhelpful: int
    median_seconds: float | None
    p95_seconds: float | None
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    dollars: float | None  # None when some tokens have no known price.
    # Answers that had a second reading, by its first verdict. "none" is none in time.
    readings: dict[str, int]
    reading_dollars: float | None  # Part of `dollars`.
    open_cases: int
    missed_searches: dict[str, int]
    unlisted_misses: int  # Private questions that found nothing, whose askers kept the topic back.

    def lines(self) -> list[Text]:
        share = f"{self.answered / self.questions:.0%}" if self.questions else "-"
        lines = [
            Text("Questions in the last {days} days: {n}", days=self.days, n=self.questions),
            Text("Answered: {n} ({share})", n=self.answered, share=share),
            Text(
                "Feedback: {up} helpful, {down} not helpful", up=self.helpful, down=self.unhelpful
            ),
            Text(
                "Time to answer: median {median} s, 95th percentile {slow} s",
                median=self.median_seconds if self.questions else "-",
                slow=self.p95_seconds if self.questions else "-",
            ),
            Text(
                "Tokens: {read} in ({cached} cached), {written} out. Cost: {cost}",
                read=self.input_tokens,
                cached=self.cached_tokens,
                written=self.output_tokens,
                cost=_cost(self.dollars),
            ),
            Text(
                "Second readings: {n} ({wrong} found wrong, {doubted} unsupported, {silent} with "
                "no verdict). Their part of the cost: {cost}",
                n=sum(self.readings.values()),
                wrong=self.readings.get("contradicted", 0),
                doubted=self.readings.get("unsupported", 0),
                silent=self.readings.get("none", 0),
                cost=_cost(self.reading_dollars),
            ),
            Text("Open cases: {n}", n=self.open_cases),
        ]
        if self.missed_searches:
            lines.append(Text("Handbook searches that found nothing useful:"))
            lines += [Text("{n} × {query}", n=n, query=q) for q, n in self.missed_searches.items()]
        if self.unlisted_misses:
            lines.append(self.unlisted_line)
        return lines

    @property
    def unlisted_line(self) -> Text:
        return Text(
            "Private questions with no answer, whose topics were not shared: {n}",
            n=self.unlisted_misses,
        )


def report(records: Records, days: int = 30) -> Report:
    since = records.clock.now() - days * 86_400
    [sums] = records.rows(
        """SELECT count(*) AS questions, total(outcome = 'answered') AS answered,
                  total(feedback = 1) AS helpful, total(feedback = -1) AS unhelpful,
                  total(input_tokens) AS input, total(cached_tokens) AS cached,
                  total(output_tokens) AS output, total(microdollars) AS microdollars,
                  total(microdollars IS NULL) AS unpriced,
                  total(reading_microdollars) AS reading_microdollars,
                  total(reading_microdollars IS NULL) AS unpriced_readings
           FROM turns WHERE at >= ?""",
        since,
    )

    def seconds(share: float) -> float | None:
        sql = "SELECT round(seconds, 2) FROM turns WHERE at >= ? ORDER BY seconds LIMIT 1 OFFSET ?"
        found: float | None = records.value(sql, since, int(sums["questions"] * share))
        return found

    verdicts = records.rows(
        "SELECT verdict, count(*) AS n FROM turns WHERE at >= ? AND verdict NOT NULL GROUP BY 1",
        since,
    )
    misses = records.rows(
        """SELECT missed_searches, may_be_listed FROM turns
           WHERE at >= ? AND missed_searches IS NOT NULL""",
        since,
    )
    listed = [json.loads(row["missed_searches"]) for row in misses if row["may_be_listed"]]
    missed = Counter(query for queries in listed for query in queries)
    return Report(
        days=days,
        questions=sums["questions"],
        answered=int(sums["answered"]),
        helpful=int(sums["helpful"]),
        unhelpful=int(sums["unhelpful"]),
        median_seconds=seconds(0.5),
        p95_seconds=seconds(0.95),
        input_tokens=int(sums["input"]),
        cached_tokens=int(sums["cached"]),
        output_tokens=int(sums["output"]),
        dollars=None if sums["unpriced"] else sums["microdollars"] / 1e6,
        readings={row["verdict"]: row["n"] for row in verdicts},
        reading_dollars=None if sums["unpriced_readings"] else sums["reading_microdollars"] / 1e6,
        open_cases=len(cases.unclosed(records)),
        missed_searches=_commonest(records, missed),
        unlisted_misses=len(misses) - len(listed),
    )


def mark_answered(records: Records, topic: str) -> None:
    """Take a topic off the list. It comes back if someone again finds nothing on it."""
    sql = "SELECT id, missed_searches FROM turns WHERE may_be_listed AND missed_searches NOT NULL"
    misses = {row["id"]: json.loads(row["missed_searches"]) for row in records.rows(sql)}
    topics = _topics(records, {query for queries in misses.values() for query in queries})
    for turn_id, queries in misses.items():
        if any(topics[query] == topic for query in queries):  # The others reword that question.
            records.update("turns", turn_id, {"missed_searches": None})


def _cost(dollars: float | None) -> object:
    return Text("unknown") if dollars is None else f"${dollars:.4f}"


def _commonest(records: Records, searches: Counter[str]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for query, topic in _topics(records, searches).items():
        counts[topic] += searches[query]
    return dict(counts.most_common(MOST_SEARCHES))


def _topics(records: Records, searches: Collection[str]) -> dict[str, str]:
    """Each search as HR may read it: without names, addresses or long numbers."""
    if not searches:
        return {}
    names: set[str] = set()
    for employee_id, name in records.rows("SELECT employee_id, name FROM employees"):
        names.update(re.findall(r"[^\W\d]{2,}", normal(name)))
        if len(employee_id) > 2:
            names.add(employee_id.casefold())
        if re.fullmatch(f"[{HAN}]{{3}}", name):
            names.add(normal(name[1:]))  # The given name.

    def hidden(run: re.Match[str]) -> str:
        text = run[0]
        if re.match(f"[{HAN}]", text):  # No spaces show where a name begins.
            for size in (4, 3, 2):
                for part in {text[i : i + size] for i in range(len(text))}:
                    if normal(part) in names:
                        text = text.replace(part, "…")
        return "…" if normal(text) in names else text

    def cleaned(query: str) -> str:
        query = ADDRESS_OR_NUMBER.sub("…", " ".join(query.casefold().split()))
        return re.sub(f"[{HAN}]+|[^\\W{HAN}]+", hidden, query)[:120]

    return {query: cleaned(query) for query in searches}
