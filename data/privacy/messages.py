"""What the queues and the list of sent messages in `bot/slack/` hold about people.

Nothing that waits is erased by age, as the clock may have jumped. Its queue gives up by itself.
"""

from data.home.records import Records
from data.privacy.register import KEPT, Person, personal_table

DAY = 86_400
OWN_EXPORT = "my-hrbot-data.json"  # The name of the file that a person gets of their own data.
EDITS_ANSWERED_FOR = 30 * DAY  # A later edit of a mention is ignored, so its key can go.
REDRAWN_FOR = 90 * DAY  # After its text is erased, and after its leave is over.

_SHOWS_SOMETHING_LIVE = """SELECT post_id FROM post_cards WHERE CASE
    WHEN kind IN ('leave', 'stand_in') THEN EXISTS (SELECT 1 FROM leave WHERE id = subject_id
        AND (status = 'pending' OR "end" >= date(?1, 'unixepoch')))
    WHEN kind = 'request' THEN subject_id IN (SELECT id FROM requests WHERE status = 'waiting')
    WHEN kind = 'delegation'
        THEN subject_id IN (SELECT id FROM delegations WHERE status = 'confirmed')
    WHEN kind = 'away_post'
        THEN subject_id IN (SELECT id FROM away_posts WHERE status != 'stopped')
    ELSE kind IN ('case', 'reply')
        OR (kind GLOB 'person*' AND subject_id IN (SELECT id FROM look_ups)) END"""


def first_shown_to(kind: str, id_column: str) -> str:
    """SQL for the Slack account that a row's card first went to: a draft's author's."""
    return f"""(SELECT posts.account FROM posts JOIN post_cards ON posts.id = post_id
                WHERE kind = '{kind}' AND subject_id = {id_column} ORDER BY posts.id)"""


def is_yet_to_be_redrawn(records: Records, kind: str, subject_id: int, viewer_id: str) -> bool:
    """Whether the copy of a card that someone has is out of date."""
    sql = """SELECT 1 FROM post_cards JOIN posts ON posts.id = post_cards.post_id
             JOIN outbox ON outbox.lane = 'post:' || posts.id
             WHERE kind = ? AND subject_id = ? AND viewer = ?"""
    return bool(records.value(sql, kind, subject_id, viewer_id))


def unqueue_cards(records: Records, kind: str, subject_id: int) -> None:
    """Drop the waiting messages that show a card."""
    posts = "SELECT post_id FROM post_cards WHERE kind = ?1 AND subject_id = ?2"
    # The plain copy of a card that Slack refused is tied to it only by its lane.
    records.run(
        f"""DELETE FROM outbox WHERE post_id IN ({posts})
            OR (simplified AND post_id IS NULL
                AND lane IN (SELECT lane FROM posts WHERE id IN ({posts})))""",
        kind,
        subject_id,
    )


def unsent_cards(records: Records, kind: str) -> list[int]:
    """The IDs of the cards of one kind whose messages still wait."""
    sql = """SELECT subject_id FROM outbox CROSS JOIN post_cards USING (post_id)
             WHERE kind = ? AND method = 'chat.postMessage'"""
    return [row["subject_id"] for row in records.rows(sql, kind)]


def unqueue_home_tabs(records: Records) -> None:
    """And windows. Each is drawn afresh when it is next opened."""
    records.run("DELETE FROM outbox WHERE method GLOB 'views.*'")


def drop_posts_of_deleted(records: Records, kind: str, table: str) -> None:
    sql = f"""DELETE FROM posts WHERE id IN (SELECT post_id FROM post_cards
              WHERE kind = ? AND subject_id NOT IN (SELECT id FROM {table}))"""
    records.run(sql, kind)


def erase_answers(records: Records, person: Person) -> None:
    """Those that are kept with their cards, and a copy of their data that has yet to be sent."""
    records.run("UPDATE posts SET answer = NULL WHERE viewer = ?", person.employee_id)
    sql = """DELETE FROM outbox WHERE method = 'files.upload' AND channel = ?
             AND json_extract(payload, '$.filename') = ?"""
    records.run(sql, person.slack_user_id, OWN_EXPORT)


def _expire_posts(records: Records) -> None:
    since = records.conversations_kept_since
    records.run("UPDATE posts SET answer = NULL WHERE answer NOT NULL AND created_at < ?", since)
    records.run(
        f"""DELETE FROM posts WHERE created_at < ?1
            AND NOT EXISTS ({_SHOWS_SOMETHING_LIVE} AND post_id = posts.id)
            AND id NOT IN (SELECT post_id FROM outbox WHERE post_id NOT NULL)""",
        since - REDRAWN_FOR,
    )


def _forget_posts(records: Records, person: Person) -> None:
    sql = """DELETE FROM outbox
             WHERE post_id IN (SELECT id FROM posts WHERE viewer = ? AND (answer NOT NULL
                 OR id IN (SELECT post_id FROM post_cards WHERE kind = 'poor_answer_offer')))"""
    records.run(sql, person.employee_id)
    erase_answers(records, person)


def _purge_outbox(records: Records, person: Person) -> None:
    sql = "DELETE FROM outbox WHERE asker = ?1 OR ?2 IN (channel, fallback)"
    records.run(sql, person.employee_id, person.slack_user_id)


def _expire_inbox(records: Records) -> None:
    """Slack stops sending an event again long before a day is over."""
    sql = "DELETE FROM inbox WHERE outcome NOT NULL AND received_at < ?"
    records.run(sql, records.clock.now() - DAY)


def _forget_inbox(records: Records, person: Person) -> None:
    records.run(
        """UPDATE inbox SET payload = NULL, has_signs = 0, lane = '', outcome = 'forgotten'
           WHERE slack_user_id = ? AND outcome IS NULL
           AND (kind = 'message' OR has_signs
                OR json_extract(payload, '$.action_id') IN ('case_write', 'case_reply'))""",
        person.slack_user_id,
    )


def _expire_mentions(records: Records) -> None:
    records.run("DELETE FROM mentions WHERE at < ?", records.clock.now() - 2 * EDITS_ANSWERED_FOR)


def _expire_undelivered(records: Records) -> None:
    records.run("DELETE FROM undelivered WHERE at < ?", records.conversations_kept_since)


# Slack has their copy of all this, so none of it is exported.
personal_table(
    "posts",
    about="viewer",
    others=["account"],
    export={},
    expire=_expire_posts,
    forget=_forget_posts,
)
personal_table("outbox", about="asker", export={}, expire=KEPT, purge=_purge_outbox)
personal_table(
    "inbox", about="slack_user_id", export={}, expire=_expire_inbox, forget=_forget_inbox
)
personal_table("undelivered", about="channel", export={}, expire=_expire_undelivered, forget=KEPT)
personal_table("mentions", about=None, expire=_expire_mentions)
