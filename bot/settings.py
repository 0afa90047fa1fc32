"""Settings, from the environment or .env."""

import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from data.home.records import Clock
from data.language.words import SetupError

_URL = r"^https?://\S+$"
_HANDBOOK_TOKENS = {"anthropic": 80_000, "openai": 2000, "offline": 0}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        allow_inf_nan=False,
    )

    hrbot_home: Path = Field(
        Path("hrbot-home"), description="The folder with company.toml and hrbot.db."
    )
    slack_bot_token: SecretStr | None = Field(None, description="The bot's token, `xoxb-…`.")
    slack_app_token: SecretStr | None = Field(
        None, description="An app-level token with `connections:write`, `xapp-…`."
    )
    slack_api_url: str = Field(
        "https://slack.com/api/", pattern=_URL, description="Slack's Web API."
    )
    hrbot_admins: str = Field(
        "",
        description="Slack IDs, comma-separated, that act as HR even with no employee record.",
    )
    hrbot_trust_unconfirmed_emails: bool = Field(
        False,
        description="Match people by address even where Slack says that it is unconfirmed, "
        "as it may for a whole workspace with single sign-on.",
    )
    hrbot_provider: Literal["anthropic", "openai", "offline"] = Field(
        "anthropic", description="`anthropic`, `openai` (Chat Completions) or `offline` (no model)."
    )
    hrbot_model: str = Field("claude-haiku-5-5", description="The model's name at the provider.")
    anthropic_api_key: SecretStr | None = Field(None, description="The key for Claude.")
    anthropic_base_url: str = Field(
        "https://api.anthropic.com", pattern=_URL, description="Where the Messages API is."
    )
    openai_api_key: SecretStr | None = Field(
        None, description="The key for Chat Completions. Your own server may need none."
    )
    openai_base_url: str | None = Field(
        None,
        pattern=_URL,
        description="Where Chat Completions is, such as `http://localhost:8000/v1`.",
    )
    hrbot_strict_tools: bool = Field(
        False,
        description="Have the service enforce the tools' schemas, for as many as it allows. "
        "hrbot checks every call either way.",
    )
    hrbot_effort: str | None = Field(
        None,
        description="The provider's effort setting, such as `low` or `none`. Unset sends none.",
    )
    hrbot_max_tokens: int = Field(
        8192, ge=1, description="The most tokens in one reply of the model, thinking included."
    )
    hrbot_citations: bool = Field(
        True,
        description="Turn off to give Claude numbered passages, not `search_result` blocks.",
    )
    hrbot_handbook_tokens: int | None = Field(
        None,
        ge=0,
        description="How much of the handbook goes with each question: by default 80,000 for "
        "`anthropic` and 2,000 for `openai`. With 0, the model has to search.",
    )
    hrbot_second_reading: bool | None = Field(
        None,
        description="Have the model check each answer in a second, short call. By default `true` "
        "for `anthropic` and `false` for the others.",
    )
    hrbot_second_reading_seconds: float = Field(
        5, gt=0, le=3600, description="How long an answer waits for that check."
    )
    hrbot_max_tool_rounds: int = Field(
        6, ge=1, le=50, description="Rounds of tool calls for one answer."
    )
    hrbot_deadline: float = Field(
        60, gt=0, le=3600, description="Seconds for one answer, retries included."
    )
    hrbot_price_in: float | None = Field(
        None,
        ge=0,
        description="Dollars for a million input tokens, if hrbot does not know the model.",
    )
    hrbot_price_out: float | None = Field(
        None, ge=0, description="Dollars for a million output tokens."
    )
    hrbot_semantic: bool = Field(
        False, description="Search by meaning too. Needs the `semantic` extra."
    )
    hrbot_semantic_model: str = Field(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="Its model: a name on Hugging Face, or a folder.",
    )
    hrbot_hr_system: Literal["odoo", "bamboohr"] | None = Field(
        None, description="`odoo` or `bamboohr`, for a live link to the HR system."
    )
    hrbot_hr_url: str | None = Field(
        None,
        pattern=_URL,
        description="Its base address, such as `https://example.bamboohr.com`.",
    )
    hrbot_hr_key: SecretStr | None = Field(None, description="An API key for it.")
    hrbot_hr_write_back: bool = Field(
        False, description="Enter approved leave there, and its later changes. Odoo only."
    )
    hrbot_notion_token: SecretStr | None = Field(
        None, description="An internal connection's token, to read a handbook in Notion."
    )
    hrbot_notion_url: str = Field(
        "https://api.notion.com/v1", pattern=_URL, description="Notion's API."
    )
    hrbot_google_key_file: Path | None = Field(
        None, description="A service account's JSON key, to read a handbook in Google Drive."
    )
    hrbot_drive_url: str = Field(
        "https://www.googleapis.com/drive/v3", pattern=_URL, description="Google Drive's API."
    )
    hrbot_workers: int = Field(
        256, ge=1, le=4096, description="Messages that are worked on at once."
    )
    hrbot_shutdown_seconds: float = Field(
        25, ge=0, description="How long SIGTERM waits for work in hand."
    )
    hrbot_health_port: int | None = Field(
        None, ge=1, le=65535, description="Serve `/health` on this port."
    )
    hrbot_health_host: str = Field(
        "127.0.0.1", description="The address that `/health` listens on."
    )
    hrbot_today: date | None = Field(None, description="Pins today's date, for demos and tests.")

    @field_validator("hrbot_admins")
    @classmethod
    def _are_member_ids(cls, value: str) -> str:
        for each in _items(value):
            if not re.fullmatch(r"[UW][A-Z0-9_]+", each):
                raise ValueError(
                    f'"{each}" is not a member ID. In their Slack profile, choose Copy member ID'
                )
        return value

    @property
    def admins(self) -> frozenset[str]:
        return frozenset(_items(self.hrbot_admins))

    @property
    def clock(self) -> Clock:
        return Clock(self.hrbot_today)

    @property
    def handbook_tokens(self) -> int:
        if self.hrbot_handbook_tokens is None:
            return _HANDBOOK_TOKENS[self.hrbot_provider]
        return self.hrbot_handbook_tokens

    @property
    def has_a_second_reading(self) -> bool:
        if self.hrbot_second_reading is None:
            return self.hrbot_provider == "anthropic"
        return self.hrbot_second_reading

    def secret(self, name: str, prefix: str = "") -> str:
        value: SecretStr | None = getattr(self, name.lower())
        if value is None:
            raise SetupError(f"{name} is not set: add it to .env or to the environment.")
        secret = value.get_secret_value().strip()
        if not (secret.startswith(prefix) and secret.isascii() and secret.isprintable()):
            should = f"start with {prefix}" if prefix else "be plain characters on one line"
            raise SetupError(f"{name} should {should}: check that the right one was pasted.")
        return secret


class NamedAdmins:
    """HRBOT_ADMINS as it is now, so that taking someone out of .env needs no restart."""

    def __init__(self, settings: Settings) -> None:
        self._named = settings.admins
        self._file = Path(".env").absolute()
        self._saved_at = self._file_time()

    def __call__(self) -> frozenset[str]:
        if (saved_at := self._file_time()) != self._saved_at:
            with suppress(UnicodeDecodeError, OSError):  # The last good ones stay.
                self._named = _Admins(_env_file=self._file).admins
            self._saved_at = saved_at
        return self._named

    def _file_time(self) -> int | None:
        try:
            return self._file.stat().st_mtime_ns
        except OSError:
            return None


class _Admins(BaseSettings):
    """Read alone and unchecked, so that no other mistake in .env keeps someone in."""

    model_config = Settings.model_config
    hrbot_admins: str = ""

    @property
    def admins(self) -> frozenset[str]:
        return frozenset(_items(self.hrbot_admins))


def _items(written: str) -> list[str]:
    return written.replace(",", " ").split()


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise SetupError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except ValidationError as error:
        faults = [
            f"{str(e['loc'][0]).upper()} is wrong: "
            + (
                "it should start with http:// or https://" if "pattern" in e["type"] else e["msg"]
            ).removeprefix("Value error, ")
            for e in error.errors()
        ]
        raise SetupError(".\n".join(faults) + ".") from None
