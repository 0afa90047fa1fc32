"""Search by meaning, for the `semantic` extra: a multilingual model over short windows of text."""

import threading
from functools import cache
from typing import Any

from data.home.folder import Home
from data.home.records import Records
from data.language.words import SetupError

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WINDOW, STRIDE = 80, 40  # Tokens. The model was trained on sentences, and blurs whole passages.
BATCH = 64


class SemanticIndex:
    def __init__(self, model: str = MODEL) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError:
            raise SetupError(
                "HRBOT_SEMANTIC is on, but its extra is not installed. "
                "In hrbot's folder, run: pip install '.[semantic]'"
            ) from None
        try:
            self._model = SentenceTransformer(model, device="cpu")
        except (OSError, ValueError):
            raise SetupError(
                f"The model {model} could not be loaded. Allow its download from Hugging Face, "
                "or set HRBOT_SEMANTIC_MODEL to a folder that holds it."
            ) from None
        self._prefix = f"{model}:"  # Another model's vectors are no use to this one.
        self._lock = threading.Lock()  # The tokenizer cannot be shared between threads.
        self._loaded: tuple[object, list[tuple[int, int]], Any, Any] = (None, [], None, None)

    def catch_up(self, home: Home) -> int:
        """Give a vector to each passage that lacks one, and say how many did."""
        with home.read() as records:
            missing = records.rows(
                """SELECT DISTINCT ?1 || digest, title, text FROM passages
                   WHERE ?1 || digest NOT IN (SELECT digest FROM vectors)""",
                self._prefix,
            )
        for start in range(0, len(missing), BATCH):
            rows = [
                (digest, self._encode(self._windows(title, text)).tobytes())
                for digest, title, text in missing[start : start + BATCH]
            ]
            with home.write() as records:
                records.db.conn.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
        with home.write() as records:
            sql = "DELETE FROM vectors WHERE digest NOT IN (SELECT ? || digest FROM passages)"
            records.run(sql, self._prefix)
        return len(missing)

    def cosines(self, records: Records, question: str, document_ids: list[int]) -> dict[int, float]:
        """For each passage of these documents, how near its nearest window is to the question."""
        import numpy

        asked = self._encode([question[:1000]])[0]
        _, passages, windows, starts = self._vectors(records, len(asked))
        if not passages:
            return {}
        nearest = numpy.maximum.reduceat(windows @ asked, starts).tolist()
        wanted = set(document_ids)
        return {i: c for (i, d), c in zip(passages, nearest, strict=True) if d in wanted}

    def _vectors(
        self, records: Records, width: int
    ) -> tuple[object, list[tuple[int, int]], Any, Any]:
        import numpy

        version = records.rows(
            """SELECT (SELECT count(*) FROM vectors), (SELECT max(rowid) FROM vectors),
                      (SELECT json_group_array(id) FROM documents)"""
        )
        loaded = self._loaded
        if loaded[0] != version:
            rows = records.rows(
                """SELECT p.id, p.document_id, v.windows
                   FROM passages p JOIN vectors v ON v.digest = ? || p.digest""",
                self._prefix,
            )
            windows = numpy.frombuffer(b"".join(row["windows"] for row in rows), "float32").reshape(
                -1, width
            )
            starts = numpy.cumsum([0, *(len(row["windows"]) // (4 * width) for row in rows[:-1])])
            passages = [(row["id"], row["document_id"]) for row in rows]
            loaded = self._loaded = (version, passages, windows, starts)
        return loaded

    def _windows(self, title: str, text: str) -> list[str]:
        with self._lock:
            spans = self._model.tokenizer(
                text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
            )["offset_mapping"] or [(0, len(text))]
        heading = " › ".join(title.split(" › ")[-2:])
        return [
            f"{heading}: {text[spans[i][0] : spans[i : i + WINDOW][-1][1]]}"
            for i in range(0, max(len(spans) - WINDOW + STRIDE, 1), STRIDE)
        ]

    def _encode(self, texts: list[str]) -> Any:
        with self._lock:
            vectors = self._model.encode(texts, normalize_embeddings=True, show_progress_bar=False)
        return vectors.astype("float32")


load = cache(SemanticIndex)
