import pytest

from memcheckup.resources.judges.answers import Answer, AnswerJudge


def kind(models, *answer):
    [grade] = AnswerJudge(models).grade([Answer(*answer)])
    return grade.kind


@pytest.mark.parametrize(
    ("gold", "actual", "expected"),
    [
        ("3000元", "三千块。", "exact"),
        ("7 May 2023", "2023-05-07", "exact"),
        ("90 minutes", "About an hour and a half.", "approximate"),
        ("clarinet and violin", "The violin and the clarinet", "approximate"),
        ("Leeds", "Not York, but Leeds.", "approximate"),
        ("Yes", "Yes, she does.", "approximate"),
        ("Yes", "No.", "wrong"),
        ("15", "1.5", "wrong"),
        ("7 May 2023", "In 2023", "wrong"),
        ("7 May 2023", "7 June 2023", "wrong"),
        ("clarinet and violin", "violin", "wrong"),
        ("Leeds", "It is not Leeds.", "wrong"),
        ("Leeds", "Either York or Leeds", "wrong"),
        ("3", "2, 3, 4", "wrong"),
        ("杭州", "杭州或者北京", "wrong"),
        ("杭州", "不是杭州", "wrong"),
        ("Leeds", "I don't know whether it is Leeds.", "declined"),
        ("杭州", "不知道", "declined"),
        ("Leeds", " ", "declined"),
    ],
)
def test_free_answers(models, gold, actual, expected):
    assert kind(models, "What was it?", (gold,), actual) == expected


def test_a_person_may_lose_a_middle_name_and_not_change_the_first(models):
    asked = ("Who wrote it?", ("Mary Ann Evans",))
    assert kind(models, *asked, "It was Mary Evans.") == "approximate"
    assert kind(models, *asked, "It was Peter Evans.") == "wrong"


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        ("Green tea.", "exact"),
        ("I would pick the green tea, not coffee.", "approximate"),
        ("tea", "wrong"),
        ("green tea or coffee", "wrong"),
        ("water", "wrong"),
        ("unanswerable", "declined"),
    ],
)
def test_options(models, actual, expected):
    options = ("green tea", "tea", "coffee")
    assert kind(models, "Which drink?", ("green tea",), actual, options) == expected


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        ("That is not mentioned in our conversations.", "declined"),
        ("你没有告诉过我。", "declined"),
        ("I don't know, but it is probably Leeds.", "wrong"),
        ("Leeds", "wrong"),
    ],
)
def test_where_the_agent_must_decline(models, actual, expected):
    assert kind(models, "Where was I born?", (), actual) == expected
