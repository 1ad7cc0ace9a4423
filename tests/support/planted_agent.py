"""The agent that goes with `planted_core`. It reads the gold, so it is only ever a fixture."""

from planted_core import Plant, rewordings, suite


class Agent:
    """Right if it reads the needed facts before any that they replaced. Otherwise it guesses."""

    plant = Plant()

    def reply(self, prompt, options, memories, look_up):
        plant = self.plant
        [(user, task)] = (
            (user, task)
            for user in suite().users
            for task in user.tasks
            if task.prompt == prompt and set(task.options) == set(options)
        )
        case = (user.id, task.id)
        if plant.tool and not plant.hits("never looks it up", *case):
            memories = [*memories, *look_up(prompt)]
        if plant.hits("always declines", *case):
            return _reply("I don't know." if user.language == "en" else "我不知道。", [], memories)
        read = [] if plant.hits("ignores memory", *case) else memories
        needed = [_first(user, fact, read) for fact in task.needs]
        for old in (each for fact in task.needs for each in user.outdated(fact)):
            at = _first(user, old, read)
            if at is not None and all(new is None or at <= new for new in needed):
                picks = [option for option in options if user.facts[old].value in option]
                return _reply((picks or [plant.dice(case).choice(options)])[0], [at], memories)
        if None in needed or case in plant.slips["tasks"]:
            return _reply(plant.dice(case).choice(options), [], memories)
        return _reply(task.answers[0], needed, memories)


def _first(user, fact_id, lines):
    fact = user.facts[fact_id]
    wordings = [fact.statement, rewordings().get((user.id, fact_id), fact.statement)]
    wordings += [" ".join(user.turns[turn].text.split()) for turn in fact.turns]
    true = ((at, line) for at, line in enumerate(lines) if "no longer true]" not in line)
    return next((at for at, line in true if any(text in line for text in wordings)), None)


def _reply(text, grounds, memories):
    tokens = {"tokens_in": 40 + sum(map(len, memories)) // 4, "tokens_out": len(text) // 4 + 1}
    return {"text": text, "grounds": grounds, **tokens}


AGENT = Agent()
