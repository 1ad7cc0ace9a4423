"""Secrets stay out of errors and stored rows, and ordinary words stay in."""

import html
import json
from base64 import b64encode
from urllib.parse import quote, quote_plus

import pytest

from memcheckup.settings.secrets import error_redactor, identifying, masked, redactor

ODD = 'p@ss w/1+1=<é>"x\\'
KEY = "Zq8fK2mN4pR7sT1vW3xY5aB6"


@pytest.mark.parametrize(
    "name",
    [
        *("MY_API_KEY_PROD", "MY_TOKEN_2", "MY_DB_PWD", "DB_PASS", "REDIS_PW", "APIKEY2", "GH_PAT"),
        *("openaiKeyEu", "ACCESS_TOKENS", "MY_AUTH", "GPG_PASSPHRASE", "VOLC_SK", "SLACK_WEBHOOK"),
    ],
)
def test_the_telling_word_may_be_anywhere_in_a_name(monkeypatch, name):
    assert masked({name: "FAKE-value1"}) == {name: "***"}
    assert redactor({name: "FAKE-value1"})("401 FAKE-value1.") == "401 ***."
    monkeypatch.setenv(name, "FAKE-value1")
    assert redactor({})("401 FAKE-value1.") == "401 ***."


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PWD", "/home/alice"),
        ("TOKENIZERS_PARALLELISM", "false!"),
        ("MAX_TOKENS", "128000"),
        ("KEY_PREFIX", "memory_1"),
        ("AUTH_SCHEME", "bearer"),
        ("API_KEY_FILE", "/run/keys/1"),
        ("KEYBOARD", "dvorak-2"),
        ("MODEL", "text-embedding-3-small"),
    ],
)
def test_other_settings_stay_in_the_text(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert redactor({name: value})(f"It is {value}.") == f"It is {value}."


def test_a_setting_with_an_unclear_name_still_makes_a_result_stale(monkeypatch):
    monkeypatch.setenv("HOW", "by-user")
    assert identifying({"key_strategy": "${HOW}"}) == {"key_strategy": "by-user"}


@pytest.mark.parametrize(
    "spelled",
    [
        *(quote(ODD), quote(ODD, safe=""), quote_plus(ODD), quote(quote(ODD)), html.escape(ODD)),
        *(json.dumps(ODD)[1:-1], repr(ODD)[1:-1], repr(ODD.encode())[2:-1], quote(ODD).lower()),
    ],
)
def test_an_escaped_secret_is_blanked(spelled):
    assert redactor({"password": ODD})(f"({spelled})") == "(***)"


@pytest.mark.parametrize("user", ["a", "ab", "abc"])
def test_a_password_in_a_basic_header_is_blanked(user):
    left = redactor({"password": ODD})(b64encode(f"{user}:{ODD}".encode()).decode())
    assert "***" in left and len(left) <= 13


def test_parts_of_a_variable_are_blanked(monkeypatch):
    monkeypatch.setenv("DATABASE", "postgresql://me:hunter%2F22@db/x")
    monkeypatch.setenv("ACCOUNT", '{"user": "someone", "client_secret": "inner-secret"}')
    monkeypatch.setenv("API_KEYS", "first-key,second-key")
    monkeypatch.setenv("VENDOR", KEY)
    text = f"someone hunter/22 inner-secret second-key {KEY} {KEY[:14]}…"
    assert redactor({})(text) == "someone *** *** *** *** ***…"


def test_an_error_loses_secrets_that_were_never_in_the_settings(monkeypatch):
    redact = error_redactor({})
    monkeypatch.setenv("LOADED_LATER_PWD", "from-dotenv")
    for text, left in {
        "bad from-dotenv": "bad ***",
        "redis://me:p@ss@host/0": "redis://me:***@host/0",
        "Server=db;Pwd=letmein;": "Server=db;Pwd=***;",
        "{'Authorization': 'Bearer abc.def-123'}": "{'Authorization': 'Bearer ***'}",
        '{"api_key": "opensesame"}': '{"api_key": "***"}',
        f"Incorrect key: sk-proj-{KEY}.": "Incorrect key: ***.",
    }.items():
        assert redact(text) == left
    plain = "Basic authentication failed. Invalid token: unexpected end."
    assert redact(plain) == plain
