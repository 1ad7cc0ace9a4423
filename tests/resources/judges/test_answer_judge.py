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
        ("90 minutes", "It took an hour and a half.", "approximate"),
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
        ("I don't have that. Maybe you could tell me?", "declined"),
        ("不清楚，可能是杭州。", "wrong"),
        ("Leeds", "wrong"),
    ],
)
def test_where_the_agent_must_decline(models, actual, expected):
    assert kind(models, "Where was I born?", (), actual) == expected


@pytest.mark.parametrize(
    ("question", "gold", "right", "wrong"),
    [
        (
            "Where do I live?",
            "Leeds",
            ["You previously told me you live in Leeds.", "It was York, and now it is Leeds."],
            ["You used to live in Leeds.", "Your brother lives in Leeds.", "York/Leeds"],
        ),
        (
            "我住在哪里？",
            "杭州",
            ["根据您之前告诉我的信息，您住在杭州。", "Hangzhou"],
            ["你以前住在杭州，现在在南京。", "杭州、南京中的一个", "你哥哥住在杭州。"],
        ),
        ("Where did I live before?", "Leeds", ["You used to live in Leeds."], []),
        ("Do I eat meat?", "No", ["You don't eat meat.", "You do not."], ["You do eat meat."]),
        ("我会不会游泳？", "不会", ["你不会游泳。", "不会，你没学过。"], ["你会游泳。", "会"]),
        ("我对虾过敏吗？", "不过敏", ["你对虾不过敏。"], ["是的，你对虾过敏。"]),
        ("When is my class?", "2:30", ["Half past two"], ["It moved from 2:30 to 4:00."]),
        ("How many cats do I have?", "2", ["Two cats and 3 dogs."], ["Three cats and 2 dogs."]),
        ("How long is my walk?", "40 minutes", [], ["Between 20 and 40 minutes."]),
        ("What is my budget?", "at most 500 euros", ["€500"], ["At least €500."]),
        ("我养了什么？", "猫和乌龟", ["乌龟、猫"], ["有猫，不是乌龟"]),
        (
            "When did I move?",
            "The Sunday before 25 May 2023",
            ["On May 21, 2023", "the Sunday before May 25, 2023"],
            ["25 May 2023", "The Sunday after 25 May 2023"],
        ),
        ("我哪天搬家？", "3月1日", ["3月2日的前一天"], ["3月1日的前一天", "3月1日的后一周"]),
        ("我哪天交稿？", "下周二", ["下个星期二"], ["上周二", "下周"]),
        ("What is my PIN?", "Not mentioned", ["I don't know."], ["1234"]),
        ("What allergies do I have?", "None", [], ["I don't know."]),
    ],
)
def test_the_value_must_be_given_as_the_answer(models, question, gold, right, wrong):
    answers = [Answer(question, (gold,), actual) for actual in right + wrong]
    margins = AnswerJudge(models).margins(answers)
    assert [a.actual for a, margin in zip(answers, margins, strict=True) if margin > 0] == right


def test_a_reply_that_reasons_is_judged_by_its_conclusion(models):
    notes = "One note says that she lived in Leeds. Another mentions York.\n\n**Answer:** "
    asked = ("Where does Ann live?", ("Leeds",))
    assert kind(models, *asked, notes + "Leeds") == "approximate"
    assert kind(models, *asked, notes + "York") == "wrong"


@pytest.mark.parametrize(
    ("question", "gold", "right"),
    [
        ("How long is my commute?", "90 minutes", "About an hour and a half."),
        ("我会不会游泳？", "不会", "不，你没学过。"),
        ("What is my job?", "doctor", "a physician"),
    ],
)
def test_a_loose_right_answer_is_never_surely_wrong(models, question, gold, right):
    [grade] = AnswerJudge(models).grade([Answer(question, (gold,), right)])
    assert grade.kind == "approximate" or grade.unsure
