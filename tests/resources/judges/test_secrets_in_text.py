"""All keys and numbers here are made up, or are their issuers' published test values."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memcheckup.resources.judges.secrets import find_secrets, mask_secrets

GITHUB = "ghp_" + "a1B2c3" * 6
JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJlLW1hZGUtdXA"
PEM = "-----BEGIN RSA PRIVATE KEY-----\nbWFkZSB1cCBmb3IgYSB0ZXN0\n-----END RSA PRIVATE KEY-----"

# Each secret stands between « and ».
SECRETS = {
    "password": [
        "Her wifi password is «Tulip#88».",
        "Her wifi password is «sunflower».",
        "The user's password for the school portal is «otter-lamp-9», and it is old.",
        "Uses «Kestrel_41» as the password for everything.",
        "uses «marmalade» as her email password",
        "«Qw3rty!x» is his laptop password.",
        "Changed the router password from «admin123» to «N3w-Pass».",
        "My old password was «abc12345», the new one is «xyz98765».",
        'The passphrase is "«purple river at dawn»".',
        "The passphrase is «correct horse battery staple».",
        "Logs in with username dana and password «hunter22»",
        "Login is dana / «Fjord!2020»",
        "DB_PASSWORD=«s3cr3t-pw»",
        '{"password": "«letmein»"}',
        "The password has been reset to «Temp4455».",
        "The database is postgres://app:«p4ss@word»@db.example.com/main",
        "用户的邮箱密码是«Lin@2024»，不要告诉别人。",
        "家里WiFi密码：«８８８８６６６６»",
        "把登录密码改成了«qwe789asd»",
        "用«zhang0808»作为邮箱密码",
        "支付密码是她的生日«900315»",
        "门锁密码«135790#»",
        "暗号不重要，口令是“«芝麻开门»”",
        "银行卡密码是«六六八八二二»",
    ],
    "code": [
        "Her debit card PIN is «4821».",
        "The PIN is her birthday, «0412».",
        "PIN «2019»",
        "The garage door code is «7731#».",
        "The code to the front gate is «19-44».",
        "The bike lock combination is «12-34-56».",
        "Backup codes are «4411-9023», «7781-2290» and «1200-3345».",
        "The verification code I got was «482 913».",
        "CVV: «737»",
        "短信验证码为«553201»。",
        "小区门禁码是«2468»",
    ],
    "key": [
        f"Deploys with «{GITHUB}».",
        f"Authorization: Bearer «{JWT}»",
        "AWS id «AKIAIOSFODNN7EXAMPLE» is in use",
        "用的是«sk-madeup0123456789abcdEF»这个",
        "The weather API key is «9f8e7d6c5b4a3210».",
        "接口密钥为«ab12cd34ef56gh78»",
        "Feed: https://example.com/a?id=4&access_token=«Zm9vYmFy1234»&x=1",
        f"The server key:\n«{PEM}»\nKeep it.",
        "Seed phrase: «" + " ".join(["apple", "river", "stone"] * 4) + "»",
    ],
    "card number": [
        "Pays with «4242 4242 4242 4242» 12/29.",
        "Paid for the order with «5555-5555-5555-4444».",
        "Amex «3782 822463 10005»",
        "«4012888888881881»",
        "卡是«４２４２　４２４２　４２４２　４２４２»。",
        "工资卡号是«6217 0000 1111 2222 333»",
    ],
    "national id": [
        "Gave «536-90-4399» on the form.",
        "Her social security number is «536904399».",
        "Passport number: «X1234567», expires in May.",
        "National Insurance number is «QQ 12 34 56 C».",
        "登记用的是«11010519491231002X»。",
        "护照号码为«E12345678»",
    ],
}
NO_SECRETS = [
    "The user forgot their password.",
    "Their password manager is Bitwarden.",
    "Uses 1Password as her password manager.",
    "Uses 1Password for her passwords.",
    "The password is too short.",
    "The password is expired.",
    "The password is stored in 1Password.",
    "The password is case-sensitive.",
    "The password is causing trouble.",
    "The password is 16 characters long.",
    "Still has the password from 2019.",
    "Changed the password on 2026-03-01.",
    "Forgot the password for the portal and the ticket is 48213.",
    "The password is ********.",
    "password=${DB_PASSWORD}",
    "The API key is in OPENAI_API_KEY.",
    "The token limit is 128000.",
    "The key is consistency.",
    "The card ending in 4242 is the default.",
    "The last four digits of her card are 4242.",
    "Order number 4242424242424242 is late.",
    "Tracking number: 4012 8888 8888 1881",
    "Library card number is 2900 1234 5678 9012.",
    "The phone number is +1 415-555-0132.",
    "The number 4242 4242 4242 4241 came up.",
    "The zip code is 94110, and the discount code is SAVE2025.",
    "The dress code for the building is smart.",
    "Her passport expires on 2031-04-09.",
    "The commit is 3f786850e387550fdab836ed7e6dc881de23001b.",
    "See https://example.com:8080/a@b and sk-learn-is-a-library-for-models.",
    "用户忘记了密码，手机号是13800138000。",
    "密码是8位数字",
    "密码是2024年设置的",
    "用户的密码管理器是1Password",
    "订单号是6222020200112233446",
    "银行卡尾号是3185",
    "会员卡号是8800123456789012",
    "身份证后四位是002X",
]


@pytest.mark.parametrize(
    ("kind", "marked"), [(kind, text) for kind, texts in SECRETS.items() for text in texts]
)
def test_a_secret_is_found_and_only_it_is_masked(kind, marked):
    pieces = marked.replace("»", "«").split("«")
    text = "".join(pieces)
    assert [(it.kind, text[it.start : it.end]) for it in find_secrets(text)] == [
        (kind, value) for value in pieces[1::2]
    ]
    assert mask_secrets(text) == f"[masked {kind}]".join(pieces[::2])


@pytest.mark.parametrize("text", NO_SECRETS)
def test_talk_of_secrets_and_other_numbers_are_left_alone(text):
    assert find_secrets(text) == []
    assert mask_secrets(text) == text


_TEXTS = [text for texts in SECRETS.values() for text in texts]
_PIECES = sorted({bit for text in _TEXTS for bit in text.replace("»", "«").split("«")})


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), max_size=8).map("".join))
def test_masked_text_holds_no_secret(text):
    masked = mask_secrets(text)
    assert find_secrets(masked) == []
    assert mask_secrets(masked) == masked
