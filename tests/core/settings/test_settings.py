import pytest

from memcheckup.errors import InputError
from memcheckup.files import read_text
from memcheckup.settings import load_settings
from memcheckup.settings.secrets import masked, redactor


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "checkup.toml").write_bytes(text.encode(encoding))
    return load_settings(tmp_path / "checkup.toml")


def test_defaults_and_paths(tmp_path):
    settings = load(tmp_path, "")
    assert (settings.k, settings.token_budget, settings.suite) == (5, 1000, "builtin:core")
    online = settings.online
    assert (online.control, online.canary_share, online.timezone) == ("control", 0.05, "UTC")
    assert settings.path(settings.store) == tmp_path / ".memcheckup"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030"])
def test_files_as_editors_save_them(tmp_path, encoding):
    text = '# 记忆体检\r\nsuite = "套件.yaml"\r\n[versions."新版"]\r\nsystem = "builtin:flat"\r\n'
    settings = load(tmp_path, text, encoding)
    assert (settings.suite, list(settings.versions)) == ("套件.yaml", ["新版"])


def test_western_text_is_not_taken_for_chinese_and_damage_is_refused(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes("Zoë's café in Málaga".encode("cp1252"))
    assert read_text(path) == "Zoë's café in Málaga"
    path.write_bytes("我住在杭州，喜欢喝茶\n".encode() + b"\xff")
    with pytest.raises(InputError, match="line 2"):
        read_text(path)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "k = 5\ntoken_budgte = 9",
            "line 2: unknown key 'token_budgte'. Did you mean 'token_budget'",
        ),
        ('k = 5\n[versions.v1]\nsytem = "x"', "line 3: unknown key 'sytem'. Did you mean 'system'"),
        ("k = 5\n[versions.v1]", "line 2: 'versions.v1.system' is missing"),
        ("\nk = 0", "line 2: k: should be greater than or equal to 1"),
        ("k = true", "line 1: k: should be a valid integer"),
        ("k = 5\nsuite = “a”", "line 2: this is not valid TOML"),
        ("[online]\ncanary_share = 5", "line 2: online.canary_share: should be less than 1"),
        ('[online]\ntimezone = "Beijing"', "line 2: online.timezone: should be an IANA"),
        ('[versions."../x"]\nsystem = "x"', "line 1: .*a version name is"),
        ('[versions."a|b"]\nsystem = "x"', "line 1: .*a version name is"),
        ('[versions.a]\nsystem = "x"\n[versions.A]\nsystem = "x"', "letter case"),
        ('[versions.v1.2]\nsystem = "x"', r'write \[versions."v1.2"\]'),
        ('[versions.v1]\nsystem = "x"\nk = 3', "line 3: .*above the first"),
        ('\nstore = "${NO_SUCH_VARIABLE}"', "line 2: the environment variable NO_SUCH_VARIABLE"),
    ],
)
def test_faults_name_the_line_and_the_cure(tmp_path, text, words):
    with pytest.raises(InputError, match=words) as refusal:
        load(tmp_path, text)
    assert "checkup.toml" in str(refusal.value)


def test_variables_are_read_but_credentials_only_on_use(tmp_path, monkeypatch):
    monkeypatch.setenv("PLACE", "elsewhere")
    settings = load(tmp_path, 'store = "${PLACE}/s"\n[alerts]\nurls = ["${UNSET_HOOK}"]')
    assert (settings.store, settings.alerts.urls) == ("elsewhere/s", ("${UNSET_HOOK}",))


def test_secrets_are_masked_and_redacted(monkeypatch):
    monkeypatch.setenv("FROM_ENV", "env-secret")
    options = {
        "llm": {"api_key": "sk-literal", "max_tokens": 9},
        "db": "postgresql://me:hunter22@db/x",
        "other": "${FROM_ENV}",
    }
    assert masked(options) == {
        "llm": {"api_key": "***", "max_tokens": 9},
        "db": "postgresql://me:***@db/x",
        "other": "${FROM_ENV}",
    }
    assert redactor(options)("sk-literal, hunter22, env-secret, db") == "***, ***, ***, db"


def test_secrets_in_urls_and_in_the_environment_are_redacted(monkeypatch):
    monkeypatch.setenv("DB", "postgresql://me:hunter22@db/x")
    monkeypatch.setenv("SOME_VENDOR_API_KEY", "sk-from-env")
    options = {"db": "${DB}", "url": "https://host/v1?n=5&api_key=abcdef123"}
    assert masked(options)["url"] == "https://host/v1?n=5&api_key=***"
    assert redactor(options)("hunter22 sk-from-env abcdef123 host") == "*** *** *** host"
