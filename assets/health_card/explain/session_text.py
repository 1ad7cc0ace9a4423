"""A live session's story in a terminal."""

from memcheckup.assets.health_card.explain.lines import Line, Lines, item, quoted, section
from memcheckup.assets.health_card.explain.session import SessionStory, Trouble
from memcheckup.assets.online.incidents.history import Message
from memcheckup.display import wording
from memcheckup.lang import N_, _, translate

_CAUSES = {
    "missing": N_("The memory was missing"),
    "outdated": N_("The memory was outdated"),
    "ignored": N_("The memory was ignored"),
    "cannot tell": N_("Cannot tell whether memory was at fault"),
}


def lines(story: SessionStory) -> Lines:
    name = story.own_session_id or story.session
    yield Line(
        0, _("Session {name} in {version}", name=name, version=story.version), "bold underline"
    )
    yield item(1, _("User"), story.own_user_id or story.user, "dim")
    yield from section(_("Said earlier"), (n for it in story.earlier for n in _message(it, story)))
    yield from section(_("The session"), (n for it in story.messages for n in _message(it, story)))
    yield from section(_("What went wrong"), (n for it in story.troubles for n in _trouble(it)))
    yield from (item(0, _("Note"), translate(note), "yellow") for note in story.notes)
    if not story.troubles:
        yield Line(0, _("Nothing in it counts against an online metric."))


def _message(message: Message, story: SessionStory) -> Lines:
    retrieved = [
        item(2, _("retrieved, though retired") if it.retired else _("retrieved"), quoted(it.text))
        for it in message.retrieved or ()
    ]
    if message.retrieved == ():
        retrieved = [item(2, _("retrieved"), _("nothing"), "yellow")]
    marked = any(trouble.key == message.key and trouble.cause for trouble in story.troubles)
    head = wording.noted(_(message.role), wording.moment(message.time))
    yield item(1, head, quoted(message.text), "yellow" if marked else "")
    yield from retrieved


def _trouble(trouble: Trouble) -> Lines:
    yield Line(1, translate(trouble.problem), "bold red")
    if trouble.value:
        yield item(2, _("Expected"), quoted(trouble.value))
    if trouble.cause:
        yield item(2, translate(_CAUSES[trouble.cause]), translate(trouble.reason))
