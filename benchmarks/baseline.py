"""The same two model calls in a Bolt app with its defaults, to compare `hrbot serve` with."""

import os

import anthropic
from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_sdk import WebClient

TOOL = {"name": "get_leave_balance", "input_schema": {"type": "object", "properties": {}}}


def main() -> None:
    app = App(client=WebClient(os.environ["SLACK_BOT_TOKEN"], os.environ["SLACK_API_URL"]))
    claude = anthropic.Anthropic()

    @app.event("message")
    def answer(event, say):
        messages = [{"role": "user", "content": event["text"]}]
        request = {"model": "claude-haiku-5-5", "max_tokens": 8192, "tools": [TOOL]}
        first = claude.messages.create(messages=messages, **request)
        result = {"type": "tool_result", "tool_use_id": first.content[-1].id, "content": "9 days"}
        messages += [
            {"role": "assistant", "content": first.content},
            {"role": "user", "content": [result]},
        ]
        second = claude.messages.create(messages=messages, **request)
        say(second.content[-1].text, thread_ts=event["ts"])

    SocketModeHandler(app).start()


if __name__ == "__main__":
    main()
