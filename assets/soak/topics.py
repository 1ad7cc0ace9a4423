"""The topics of which a store's entropy is taken.

They are written down and not fitted to a store or a timeline, so a topic means the same at every
checkpoint, for every system and at every length. Raise `run.REVISION` with any change.
"""

import re
from collections.abc import Sequence

from memcheckup.resources.models.local import Models

TOPICS = {
    "greetings": "Hello, good morning, goodbye, see you tomorrow",
    "acknowledgements": "Okay, thanks, got it, I will remember that",
    "identity": "A person's name, age, birthday and where they come from",
    "family": "Parents, brothers, sisters and other relatives",
    "children": "Children, babies and bringing them up",
    "partners": "A wife, a husband, dating and weddings",
    "friends": "Friends, neighbours and meeting people",
    "pets": "Pets, dogs, cats and the vet",
    "home": "Where someone lives, the address, rent and moving house",
    "housework": "Cleaning, laundry, tidying and household chores",
    "furniture": "Furniture, appliances, decorating and repairs",
    "gardening": "Gardening, plants and flowers",
    "jobs": "A job, an employer, colleagues and a career",
    "office": "Meetings, projects, deadlines and emails",
    "study": "School, courses, teachers and exams",
    "languages": "Learning languages, words and translation",
    "money": "Money, budgets, banks, bills and insurance",
    "shopping": "Shopping, shops, orders and deliveries",
    "clothes": "Clothes, shoes, haircuts and colours",
    "cooking": "Cooking, recipes, ingredients and snacks",
    "restaurants": "Restaurants, lunch, dinner and favourite dishes",
    "drinks": "Coffee, tea, wine and other drinks",
    "diet": "Diets, allergies and food to avoid",
    "health": "Doctors, dentists, illness and medicine",
    "sleep": "Sleep, tiredness and waking up",
    "mood": "Feelings, stress, boredom and happiness",
    "exercise": "Exercise, the gym, running and swimming",
    "sport": "Sports teams, matches and scores",
    "travel": "Holidays, flights, hotels and trips abroad",
    "commuting": "Buses, trains, traffic and the commute",
    "vehicles": "Cars, bicycles, driving and parking",
    "weather": "The weather, rain, sunshine and the seasons",
    "nature": "Parks, walks, mountains and wild animals",
    "music": "Music, songs, concerts and instruments",
    "screen": "Films, television series and videos",
    "books": "Books, reading and writing",
    "games": "Video games, board games and puzzles",
    "crafts": "Art, photography, crafts and museums",
    "devices": "Phones, computers, apps and the internet",
    "accounts": "Passwords, codes, memberships and account numbers",
    "plans": "Appointments, dates, reminders and weekly routines",
    "celebrations": "Parties, festivals and presents",
    "news": "News, politics and the law",
    "science": "Science, space, mathematics and how things work",
    "history": "History, geography and culture",
    "community": "Volunteering, clubs, charity and religion",
    "jokes": "Jokes, riddles and funny stories",
    "manner": "Tone, politeness, and the length and format of a text",
}


# A speaker's label or a date before a line would otherwise decide the topic of a short turn.
_LABEL = re.compile(
    r"^(?:\[[\d\-/ :T]+\] ?)?(?:user|assistant|human|ai|用户|助手) ?[:：] *", re.I | re.M
)


def nearest(models: Models, texts: Sequence[str]) -> list[str]:
    """Each text's topic."""
    names, vectors = list(TOPICS), models.embed([_LABEL.sub("", text) for text in texts])
    cosines = vectors @ models.embed(list(TOPICS.values())).T
    return [names[at] for at in cosines.argmax(axis=1)]
